export const CHORES = `
-- No column for a person is a reference, so that a change can still be undone after they have left.
CREATE TABLE chores (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  title TEXT NOT NULL,
  foldedTitle TEXT NOT NULL,
  duplicateKey TEXT NOT NULL, -- the same for any two titles that could be duplicates
  due TEXT, -- null once it is over
  time TEXT,
  repeat TEXT,
  repeatFrom TEXT, -- the day from which the repeat counts
  skippedOn TEXT, -- the day of the last skip
  skippedTo TEXT, -- the due day that it gave
  turns TEXT, -- members' ids in order, as a JSON list
  turnId INTEGER, -- whom that order has reached
  standInId INTEGER, -- who has this one turn instead
  timesDone INTEGER NOT NULL DEFAULT 0,
  viaAi TEXT,
  notes TEXT
) STRICT;
CREATE INDEX chores_by_due ON chores (roomId, due);
CREATE INDEX chores_by_title ON chores (roomId, foldedTitle);
CREATE INDEX chores_to_remind ON chores (due);

CREATE TABLE choreCompletions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  choreId INTEGER NOT NULL REFERENCES chores ON DELETE CASCADE,
  doerId INTEGER NOT NULL,
  doneOn TEXT NOT NULL,
  due TEXT NOT NULL
) STRICT;
CREATE INDEX choreCompletions_by_chore ON choreCompletions (choreId);
CREATE INDEX choreCompletions_by_doer ON choreCompletions (doerId, doneOn);

-- What a deleted chore leaves in the tally. It counts for nothing while an undo has brought the chore back.
CREATE TABLE pastCompletions (
  choreId INTEGER NOT NULL,
  doerId INTEGER NOT NULL,
  doneOn TEXT NOT NULL,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE
) STRICT;
CREATE INDEX pastCompletions_by_room ON pastCompletions (roomId, choreId);
CREATE INDEX pastCompletions_by_doer ON pastCompletions (doerId, doneOn);

-- Reminders that were sent. They outlast a deleted chore, so that undoing that sends none again.
CREATE TABLE choreReminders (
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  due TEXT NOT NULL,
  choreId INTEGER NOT NULL,
  PRIMARY KEY (memberId, due, choreId)
) STRICT, WITHOUT ROWID;
`;
