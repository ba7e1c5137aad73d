import type { Database } from 'better-sqlite3';

// The table is rebuilt, since SQLite cannot change a CHECK. It keeps its counter, so that no id is given out again.
const SCHEMA = `
CREATE TABLE newHabits (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  name TEXT NOT NULL,
  foldedName TEXT NOT NULL,
  aliases TEXT NOT NULL DEFAULT '[]',
  icon TEXT,
  kind TEXT NOT NULL CHECK (kind IN ('check', 'count', 'alcohol', 'caffeine')),
  schedule TEXT NOT NULL CHECK (schedule IN ('daily', 'n_per_week', 'every_n_days', 'on_days')),
  timesPerWeek INTEGER,
  intervalDays INTEGER,
  timesPerDay INTEGER,
  dailyLimit INTEGER,
  createdDay INTEGER NOT NULL,
  archivedDay INTEGER,
  pauses TEXT NOT NULL DEFAULT '[]',
  viaAi TEXT,
  daysMask INTEGER,
  remindTime TEXT,
  UNIQUE (memberId, foldedName)
) STRICT;
UPDATE sqlite_sequence SET name = 'newHabits' WHERE name = 'habits';
INSERT INTO newHabits SELECT *, NULL, NULL FROM habits;
DROP TABLE habits;
ALTER TABLE newHabits RENAME TO habits;
CREATE INDEX habits_to_remind ON habits (remindTime) WHERE remindTime IS NOT NULL;

CREATE TABLE habitReminders (
  habitId INTEGER PRIMARY KEY,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  handledAt TEXT NOT NULL
) STRICT;
CREATE INDEX habitReminders_by_member ON habitReminders (memberId);

CREATE INDEX checkins_to_refine ON checkins (memberId, day DESC, habitId) WHERE needsDetail;
`;

export function addHabitWeekdaysAndReminders(db: Database): void {
  db.exec(SCHEMA);
}
