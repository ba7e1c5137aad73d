-- A member's own lists and projects.
CREATE TABLE labels (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  kind TEXT NOT NULL CHECK (kind IN ('list', 'project')),
  name TEXT NOT NULL,
  foldedName TEXT NOT NULL,
  color TEXT NOT NULL,
  viaAi TEXT,
  UNIQUE (memberId, kind, foldedName)
) STRICT;
