import type { Database } from 'better-sqlite3';

const SCHEMA = `
CREATE TABLE checklists (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  name TEXT NOT NULL,
  foldedName TEXT NOT NULL,
  emoji TEXT,
  sections TEXT,
  viaAi TEXT,
  UNIQUE (roomId, foldedName)
) STRICT;

CREATE TABLE checklistItems (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  checklistId INTEGER NOT NULL REFERENCES checklists ON DELETE CASCADE,
  text TEXT NOT NULL,
  note TEXT,
  section TEXT,
  done INTEGER NOT NULL DEFAULT 0,
  key TEXT NOT NULL, -- what all the texts of one item have in common
  searchText TEXT NOT NULL,
  viaAi TEXT
) STRICT;
CREATE INDEX checklistItems_by_checklist ON checklistItems (checklistId, done);
CREATE INDEX checklistItems_by_key ON checklistItems (checklistId, key, done);

CREATE TABLE checklistVersions (
  version INTEGER PRIMARY KEY AUTOINCREMENT,
  checklistId INTEGER NOT NULL UNIQUE REFERENCES checklists ON DELETE CASCADE
) STRICT;
CREATE TRIGGER version_added_item AFTER INSERT ON checklistItems BEGIN
  REPLACE INTO checklistVersions (checklistId) SELECT id FROM checklists WHERE id = NEW.checklistId;
END;
CREATE TRIGGER version_removed_item AFTER DELETE ON checklistItems BEGIN
  REPLACE INTO checklistVersions (checklistId) SELECT id FROM checklists WHERE id = OLD.checklistId;
END;
CREATE TRIGGER version_changed_item AFTER UPDATE ON checklistItems BEGIN
  REPLACE INTO checklistVersions (checklistId) SELECT id FROM checklists WHERE id IN (OLD.checklistId, NEW.checklistId);
END;

CREATE TABLE checklistQueues (
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  queue TEXT NOT NULL,
  position INTEGER NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (memberId, queue)
) STRICT, WITHOUT ROWID;

CREATE TABLE pastItems (
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  key TEXT NOT NULL,
  itemId INTEGER NOT NULL,
  text TEXT NOT NULL,
  section TEXT,
  PRIMARY KEY (roomId, key)
) STRICT, WITHOUT ROWID;

INSERT INTO checklists (roomId, name, foldedName, emoji) SELECT id, 'Shopping', 'shopping', '🛒' FROM rooms;
`;

export function addChecklists(db: Database): void {
  db.exec(SCHEMA);
}
