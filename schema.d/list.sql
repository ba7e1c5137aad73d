-- The list

CREATE TABLE categories (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  name TEXT NOT NULL,
  foldedName TEXT NOT NULL,
  emoji TEXT,
  groupName TEXT,
  hidden INTEGER NOT NULL DEFAULT 0,
  viaAi TEXT,
  UNIQUE (roomId, foldedName)
) STRICT;

CREATE TABLE entries (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  kind TEXT NOT NULL,
  title TEXT NOT NULL,
  foldedTitle TEXT NOT NULL,
  emoji TEXT,
  placeName TEXT,
  placeLat REAL,
  placeLon REAL,
  placeInTitle INTEGER NOT NULL DEFAULT 0,
  indoor INTEGER,
  duration TEXT,
  budget REAL,
  watchType TEXT,
  ruleFrom TEXT,
  ruleTo TEXT,
  ruleYearly INTEGER NOT NULL DEFAULT 0,
  ruleDays INTEGER, -- Monday 1 … Sunday 64
  ruleStart TEXT,
  ruleEnd TEXT,
  plannedDate TEXT,
  plannedTime TEXT,
  subTickMode TEXT NOT NULL DEFAULT 'independent',
  tickChanges INTEGER NOT NULL DEFAULT 0, -- counts the changes to sub events that had a say in `visited`
  visited INTEGER NOT NULL DEFAULT 0,
  visitedOn TEXT,
  addedBy INTEGER NOT NULL,
  viaAi TEXT,
  changedBy INTEGER,
  changedViaAi TEXT,
  foldedText TEXT, -- the place and the details
  details TEXT
) STRICT;
-- Holds every column that a filter reads, so that counting and paging never touch the long rows.
CREATE INDEX entries_by_room ON entries (
  roomId, id, kind, visited, indoor, duration, budget, addedBy, plannedDate, plannedTime,
  ruleFrom, ruleTo, ruleYearly, ruleDays, ruleStart, ruleEnd, placeLat, placeName
);
CREATE INDEX entries_by_title ON entries (roomId, foldedTitle);
CREATE INDEX entries_by_plan ON entries (roomId, plannedDate) WHERE plannedDate IS NOT NULL;

CREATE TABLE entryCategories (
  entryId INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
  categoryId INTEGER NOT NULL REFERENCES categories ON DELETE CASCADE,
  PRIMARY KEY (entryId, categoryId)
) STRICT, WITHOUT ROWID;
CREATE INDEX entryCategories_by_category ON entryCategories (categoryId);

CREATE TABLE ratings (
  entryId INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
  memberId INTEGER NOT NULL,
  roomId INTEGER NOT NULL,
  stars INTEGER NOT NULL,
  viaAi TEXT,
  PRIMARY KEY (entryId, memberId)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_room ON ratings (roomId, entryId, stars);

CREATE TABLE subEvents (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  entryId INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
  roomId INTEGER NOT NULL,
  title TEXT NOT NULL,
  foldedTitle TEXT NOT NULL,
  date TEXT NOT NULL,
  endDate TEXT,
  startTime TEXT,
  endTime TEXT,
  daysMask INTEGER,
  addedBy INTEGER NOT NULL,
  viaAi TEXT
) STRICT;
CREATE INDEX subEvents_by_entry ON subEvents (entryId, date, startTime);
CREATE INDEX subEvents_by_room ON subEvents (roomId, date, endDate, entryId);

CREATE TABLE subEventTicks (
  subEventId INTEGER NOT NULL REFERENCES subEvents ON DELETE CASCADE,
  date TEXT NOT NULL,
  entryId INTEGER NOT NULL,
  PRIMARY KEY (subEventId, date)
) STRICT, WITHOUT ROWID;
