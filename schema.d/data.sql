-- The secret address of a member's calendar feed.
CREATE TABLE calendar_feeds (
  memberId INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE,
  hash TEXT NOT NULL UNIQUE,
  createdAt INTEGER NOT NULL
) STRICT;
