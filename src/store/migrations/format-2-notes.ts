export const NOTES = `
CREATE TABLE notes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  addedBy INTEGER NOT NULL,
  private INTEGER NOT NULL DEFAULT 0,
  pinned INTEGER NOT NULL DEFAULT 0,
  title TEXT NOT NULL,
  foldedTitle TEXT NOT NULL,
  viaAi TEXT,
  links TEXT NOT NULL, -- the folded titles that the text links to, as a JSON list
  searchText TEXT NOT NULL,
  text TEXT NOT NULL
) STRICT;
CREATE INDEX notes_by_room ON notes (roomId, foldedTitle);
CREATE INDEX notes_in_order ON notes (roomId, pinned DESC, foldedTitle, id, private, addedBy);

-- A link by a title that its target no longer has. It outlasts both notes, whose deletion can be undone.
CREATE TABLE renamedLinks (
  noteId INTEGER NOT NULL,
  name TEXT NOT NULL,
  targetId INTEGER NOT NULL,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  PRIMARY KEY (noteId, name, targetId)
) STRICT, WITHOUT ROWID;
CREATE INDEX renamedLinks_by_target ON renamedLinks (targetId);
CREATE INDEX renamedLinks_by_room ON renamedLinks (roomId);
`;
