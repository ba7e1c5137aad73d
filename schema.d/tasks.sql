-- Tasks

CREATE TABLE tasks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'done', 'cancelled')),
  title TEXT NOT NULL,
  likeness TEXT NOT NULL, -- the same for any two titles that could be doubles
  listId INTEGER REFERENCES labels ON DELETE SET NULL,
  due TEXT,
  time TEXT,
  myDay TEXT,
  remindAt INTEGER,
  remindLocal TEXT, -- the reminder's wall clock and zone, as YYYY-MM-DDTHH:MM[Zone]
  repeat TEXT,
  repeatFrom TEXT, -- the day from which the repeat counts
  nextId INTEGER, -- the task that completing this one made, which may be gone
  untouched INTEGER NOT NULL DEFAULT 0, -- made by a repeat, and not changed since
  postponed INTEGER NOT NULL DEFAULT 0,
  advances INTEGER NOT NULL DEFAULT 0,
  doneOn TEXT,
  doneAt INTEGER,
  minutesSpent INTEGER,
  minutesSource TEXT,
  fromMessageId INTEGER,
  viaAi TEXT,
  searchText TEXT NOT NULL,
  steps TEXT NOT NULL DEFAULT '[]',
  notes TEXT
) STRICT;
CREATE INDEX tasks_by_due ON tasks (memberId, status, ifnull(due, '~'), ifnull(time, '~'));
CREATE INDEX tasks_by_list ON tasks (listId, status);
CREATE INDEX tasks_by_likeness ON tasks (memberId, likeness, status, doneAt);
CREATE INDEX tasks_in_my_day ON tasks (memberId, myDay) WHERE myDay IS NOT NULL;
CREATE INDEX tasks_done ON tasks (memberId, doneOn, doneAt, listId, minutesSource, minutesSpent) WHERE doneOn IS NOT NULL;
CREATE INDEX tasks_by_minutes ON tasks (memberId, minutesSpent, listId) WHERE minutesSource != 'calculated';
CREATE INDEX tasks_to_remind ON tasks (remindAt) WHERE status = 'open' AND remindAt IS NOT NULL;

CREATE TABLE task_projects (
  taskId INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
  labelId INTEGER NOT NULL REFERENCES labels ON DELETE CASCADE,
  PRIMARY KEY (taskId, labelId)
) STRICT, WITHOUT ROWID;
CREATE INDEX task_projects_by_label ON task_projects (labelId);

-- One day's share of a longer job.
CREATE TABLE task_advances (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  taskId INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  doneOn TEXT NOT NULL,
  minutesSpent INTEGER NOT NULL,
  minutesSource TEXT NOT NULL
) STRICT;
CREATE INDEX task_advances_by_task ON task_advances (taskId);
CREATE INDEX task_advances_by_member ON task_advances (memberId, doneOn);

-- Reminders that are not to be sent again. A row outlives its task, which an undo may bring back.
CREATE TABLE spent_reminders (
  taskId INTEGER NOT NULL,
  remindAt INTEGER NOT NULL,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  PRIMARY KEY (taskId, remindAt)
) STRICT, WITHOUT ROWID;
CREATE INDEX spent_reminders_by_member ON spent_reminders (memberId);
