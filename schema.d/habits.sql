-- Habits. A day is a number of days since 1970-01-01, in the member's zone at the time.
CREATE TABLE habits (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  name TEXT NOT NULL,
  foldedName TEXT NOT NULL,
  aliases TEXT NOT NULL DEFAULT '[]',
  icon TEXT,
  kind TEXT NOT NULL CHECK (kind IN ('check', 'count', 'alcohol', 'caffeine')),
  schedule TEXT NOT NULL CHECK (schedule IN ('daily', 'n_per_week', 'every_n_days')),
  timesPerWeek INTEGER,
  intervalDays INTEGER,
  timesPerDay INTEGER,
  dailyLimit INTEGER,
  createdDay INTEGER NOT NULL,
  -- The first day that does not count, while the habit is archived.
  archivedDay INTEGER,
  -- Earlier spells in the archive, as a JSON list of [first day, last day].
  pauses TEXT NOT NULL DEFAULT '[]',
  viaAi TEXT,
  UNIQUE (memberId, foldedName)
) STRICT;

CREATE TABLE checkins (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  habitId INTEGER NOT NULL REFERENCES habits ON DELETE CASCADE,
  day INTEGER NOT NULL,
  -- Times done, drinks or milligrams. Null is "some, amount unknown".
  amount REAL,
  -- Whether that met the habit's goal as it then was.
  met INTEGER NOT NULL,
  needsDetail INTEGER NOT NULL DEFAULT 0,
  note TEXT,
  viaAi TEXT,
  UNIQUE (habitId, day)
) STRICT;
CREATE INDEX checkins_by_member ON checkins (memberId, day);
-- Streaks are read from this index alone.
CREATE INDEX checkins_for_streaks ON checkins (habitId, day, met, amount);
