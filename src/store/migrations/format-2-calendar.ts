import type { Database } from 'better-sqlite3';

const SCHEMA = `
ALTER TABLE members ADD COLUMN child INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN shareBusy INTEGER;
ALTER TABLE members ADD COLUMN remindBefore TEXT;
ALTER TABLE invitations ADD COLUMN childId INTEGER;
ALTER TABLE messages ADD COLUMN aboutId INTEGER;
ALTER TABLE commitments ADD COLUMN household INTEGER NOT NULL DEFAULT 0;
ALTER TABLE commitments ADD COLUMN zone TEXT;
ALTER TABLE commitments ADD COLUMN time TEXT;
ALTER TABLE commitments ADD COLUMN rule TEXT;
ALTER TABLE commitments ADD COLUMN until TEXT;
ALTER TABLE commitments ADD COLUMN repeat TEXT;
ALTER TABLE commitments ADD COLUMN reminds INTEGER NOT NULL DEFAULT 0;
ALTER TABLE commitments ADD COLUMN uid TEXT;
ALTER TABLE commitments ADD COLUMN source TEXT;
ALTER TABLE commitments ADD COLUMN splitFrom INTEGER;
ALTER TABLE commitments ADD COLUMN splitOn TEXT;
CREATE INDEX messages_about_members ON messages (chatId, aboutId) WHERE aboutId IS NOT NULL;
DROP INDEX commitments_by_room;
CREATE INDEX commitments_by_room ON commitments (roomId, coalesce(ends, starts), starts);
CREATE INDEX commitments_by_split ON commitments (splitFrom, splitOn) WHERE splitFrom IS NOT NULL;
CREATE INDEX commitments_in_series ON commitments (roomId, until) WHERE rule IS NOT NULL;
CREATE INDEX commitments_by_uid ON commitments (roomId, uid) WHERE uid IS NOT NULL;

CREATE TABLE eventExceptions (
  commitmentId INTEGER NOT NULL REFERENCES commitments ON DELETE CASCADE,
  day TEXT NOT NULL,
  skipped INTEGER NOT NULL DEFAULT 0,
  starts TEXT,
  ends TEXT,
  title TEXT,
  place TEXT,
  notes TEXT,
  PRIMARY KEY (commitmentId, day)
) STRICT;

CREATE TABLE eventReminders (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  commitmentId INTEGER NOT NULL REFERENCES commitments ON DELETE CASCADE,
  minutes TEXT NOT NULL,
  UNIQUE (commitmentId, memberId)
) STRICT;
CREATE INDEX eventReminders_by_member ON eventReminders (memberId);

CREATE TABLE reminderChecks (
  commitmentId INTEGER PRIMARY KEY REFERENCES commitments ON DELETE CASCADE,
  doneUntil INTEGER NOT NULL,
  nextAt INTEGER NOT NULL
) STRICT;
CREATE INDEX reminderChecks_by_time ON reminderChecks (nextAt);
CREATE TRIGGER recheck_reminders AFTER UPDATE OF remindBefore, timezone, role, child ON members BEGIN
  UPDATE reminderChecks SET nextAt = 0 WHERE commitmentId IN (SELECT id FROM commitments WHERE roomId = NEW.roomId);
END;
`;

export function addCalendar(db: Database): void {
  db.exec(SCHEMA);
}
