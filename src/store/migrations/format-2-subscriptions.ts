export const SUBSCRIPTIONS = `
CREATE TABLE subscriptions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  name TEXT NOT NULL,
  household INTEGER NOT NULL DEFAULT 0,
  trusted INTEGER NOT NULL DEFAULT 0,
  viaAi TEXT
) STRICT;
CREATE INDEX subscriptions_by_room ON subscriptions (roomId);
CREATE INDEX subscriptions_by_member ON subscriptions (memberId);

CREATE TABLE subscriptionAddresses (
  subscriptionId INTEGER PRIMARY KEY,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  address TEXT NOT NULL,
  unusedSince INTEGER
) STRICT;
CREATE INDEX subscriptionAddresses_by_member ON subscriptionAddresses (memberId);

CREATE TABLE subscriptionFetches (
  subscriptionId INTEGER PRIMARY KEY REFERENCES subscriptions ON DELETE CASCADE,
  nextAt INTEGER NOT NULL,
  fetchedAt INTEGER,
  etag TEXT,
  lastModified TEXT,
  leftOut TEXT,
  failingSince INTEGER,
  problem TEXT
) STRICT;

CREATE TABLE subscribedEvents (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  subscriptionId INTEGER NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
  uid TEXT NOT NULL,
  digest TEXT NOT NULL,
  firstDay TEXT NOT NULL,
  lastDay TEXT NOT NULL,
  starts TEXT NOT NULL,
  ends TEXT,
  zone TEXT,
  time TEXT,
  rule TEXT,
  until TEXT,
  private INTEGER NOT NULL,
  free INTEGER NOT NULL,
  moves TEXT NOT NULL,
  title TEXT NOT NULL,
  place TEXT,
  notes TEXT,
  texts TEXT NOT NULL
) STRICT;
CREATE INDEX subscribedEvents_by_day ON subscribedEvents (subscriptionId, lastDay, firstDay);
`;
