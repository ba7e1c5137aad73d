-- Instants are milliseconds since 1970, days are YYYY-MM-DD, times are HH:MM, and lists are JSON.
-- Columns that only say who did something (addedBy, activity.memberId) have no foreign key: a member who
-- leaves stays as a named stub.

CREATE TABLE settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Rooms and members

CREATE TABLE rooms (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  code TEXT NOT NULL UNIQUE,
  pinSalt TEXT NOT NULL,
  name TEXT NOT NULL,
  emoji TEXT,
  accent TEXT NOT NULL,
  timezone TEXT NOT NULL,
  currency TEXT NOT NULL,
  features TEXT NOT NULL
) STRICT;

CREATE TABLE members (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  name TEXT NOT NULL,
  foldedName TEXT NOT NULL,
  handle TEXT NOT NULL,
  role TEXT NOT NULL CHECK (role IN ('guest', 'member', 'admin')),
  timezone TEXT,
  aiOnly INTEGER NOT NULL DEFAULT 0,
  invitedBy INTEGER,
  addedAt INTEGER NOT NULL,
  removed INTEGER NOT NULL DEFAULT 0,
  UNIQUE (roomId, handle)
) STRICT;
CREATE UNIQUE INDEX members_by_name ON members (roomId, foldedName) WHERE NOT removed;

-- What a member sets for themselves, outside any action.
CREATE TABLE accounts (
  memberId INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE,
  signedInAt INTEGER,
  browserAgents INTEGER NOT NULL DEFAULT 1,
  disabledActions TEXT NOT NULL DEFAULT '[]'
) STRICT;

-- Credentials

CREATE TABLE connections (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  kind TEXT NOT NULL CHECK (kind IN ('key', 'ai_pin', 'ai_session', 'oauth', 'browser')),
  name TEXT NOT NULL,
  keyHash TEXT UNIQUE,
  scopes TEXT, -- NULL is every scope
  autonomy TEXT NOT NULL,
  autoApprove TEXT NOT NULL,
  rate INTEGER NOT NULL,
  createdAt INTEGER NOT NULL,
  expiresAt INTEGER,
  revokedAt INTEGER,
  lastUsedAt INTEGER,
  flaggedAt INTEGER, -- when it was last handed text that gives orders
  flaggedText TEXT
) STRICT;
CREATE INDEX connections_by_member ON connections (memberId);

-- A member's own PIN has no connection; an AI PIN has one.
CREATE TABLE pins (
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  hash TEXT NOT NULL,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  connectionId INTEGER UNIQUE REFERENCES connections ON DELETE CASCADE,
  PRIMARY KEY (roomId, hash)
) STRICT;
CREATE INDEX pins_by_member ON pins (memberId);

-- An ended session keeps its row, without data, so that a request still under way cannot save it again.
CREATE TABLE sessions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  hash TEXT NOT NULL UNIQUE,
  memberId INTEGER REFERENCES members ON DELETE CASCADE,
  data TEXT,
  seenAt INTEGER NOT NULL,
  expiresAt INTEGER NOT NULL
) STRICT;
CREATE INDEX sessions_by_member ON sessions (memberId);

-- Limits that must survive a restart.
CREATE TABLE counters (
  key TEXT PRIMARY KEY,
  count INTEGER NOT NULL,
  resetAt INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Activity and approvals

CREATE TABLE activity (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  memberId INTEGER NOT NULL,
  connectionId INTEGER,
  action TEXT NOT NULL,
  isRead INTEGER NOT NULL,
  outcome TEXT NOT NULL, -- a reply's status, or its error code
  summary TEXT,
  at INTEGER NOT NULL,
  duration REAL NOT NULL,
  shared INTEGER NOT NULL, -- whether admins may see it
  needs TEXT, -- the actions and the role that it took, which an undo takes again
  changeSet TEXT,
  cannotUndo TEXT,
  undoneAt INTEGER
) STRICT;
CREATE INDEX activity_by_room ON activity (roomId, isRead, connectionId IS NULL);
CREATE INDEX activity_by_connection ON activity (connectionId, isRead) WHERE connectionId IS NOT NULL;

-- What an activity did to each thing, in people's words.
CREATE TABLE history (
  activityId INTEGER NOT NULL REFERENCES activity ON DELETE CASCADE,
  thing TEXT NOT NULL,
  thingId INTEGER NOT NULL,
  title TEXT NOT NULL,
  verb TEXT NOT NULL,
  fields TEXT NOT NULL
) STRICT;
CREATE INDEX history_by_activity ON history (activityId);
CREATE INDEX history_by_thing ON history (thing, thingId);

CREATE TABLE approvals (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  memberId INTEGER NOT NULL,
  connectionId INTEGER NOT NULL REFERENCES connections ON DELETE CASCADE,
  action TEXT NOT NULL,
  input TEXT, -- prepared; dropped once decided
  inputHash TEXT NOT NULL,
  reason TEXT,
  flaggedText TEXT,
  shared INTEGER NOT NULL,
  preview TEXT NOT NULL,
  status TEXT NOT NULL,
  createdAt INTEGER NOT NULL,
  expiresAt INTEGER NOT NULL,
  decidedBy INTEGER,
  note TEXT,
  reply TEXT
) STRICT;
CREATE INDEX approvals_by_room ON approvals (roomId, status, expiresAt);
CREATE INDEX approvals_by_connection ON approvals (connectionId, status, inputHash);

-- What a retry is answered with: a reply, or the approval that it waits for.
CREATE TABLE retries (
  connectionId INTEGER NOT NULL REFERENCES connections ON DELETE CASCADE,
  key TEXT NOT NULL,
  inputHash TEXT NOT NULL,
  reply TEXT,
  approvalId INTEGER,
  expiresAt INTEGER NOT NULL,
  UNIQUE (connectionId, key)
) STRICT;

-- Each member's inbox, and the outbox for push.
CREATE TABLE notifications (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  fromMemberId INTEGER,
  text TEXT NOT NULL,
  url TEXT NOT NULL,
  at INTEGER NOT NULL,
  readAt INTEGER,
  queued INTEGER NOT NULL DEFAULT 1 -- not yet handed to the member's devices
) STRICT;
CREATE INDEX notifications_by_member ON notifications (memberId, readAt);
CREATE INDEX notifications_queued ON notifications (id) WHERE queued;

CREATE TABLE feedback (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  category TEXT NOT NULL,
  text TEXT NOT NULL,
  via TEXT,
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX feedback_by_member ON feedback (memberId);
