import type { Database } from 'better-sqlite3';
import { addCalendar } from './format-2-calendar.ts';
import { addChecklists } from './format-2-checklists.ts';
import { CHORES } from './format-2-chores.ts';
import { switchOnNewFeatures } from './format-2-features.ts';
import { addHabitWeekdaysAndReminders } from './format-2-habits.ts';
import { convertHistory } from './format-2-history.ts';
import { addListFields } from './format-2-list.ts';
import { NOTES } from './format-2-notes.ts';
import { unpinReminders } from './format-2-reminders.ts';
import { SIGN_IN } from './format-2-sign-in.ts';
import { SUBSCRIPTIONS } from './format-2-subscriptions.ts';
import { convertWaitingImports } from './format-2-waiting-imports.ts';

// Formats 1 and 2 are both fixed, so nothing here may come from today's declarations.

const SCHEMA = `
ALTER TABLE pins ADD COLUMN temporary INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pins ADD COLUMN exposed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN viaAi TEXT;
ALTER TABLE members ADD COLUMN viaAi TEXT;
ALTER TABLE connections ADD COLUMN outsideAt INTEGER;
ALTER TABLE connections ADD COLUMN tokenReusedAt INTEGER;
ALTER TABLE connections ADD COLUMN storedBytes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE connections ADD COLUMN storedUntil INTEGER NOT NULL DEFAULT 0;
ALTER TABLE activity ADD COLUMN reversible INTEGER NOT NULL DEFAULT 0;
ALTER TABLE activity ADD COLUMN approved INTEGER NOT NULL DEFAULT 0;
ALTER TABLE activity ADD COLUMN undoes TEXT;
ALTER TABLE activity ADD COLUMN mixed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX activity_done ON activity (roomId) WHERE isRead = 0 AND outcome = 'done';
ALTER TABLE approvals ADD COLUMN hold TEXT NOT NULL DEFAULT 'policy';
ALTER TABLE retries RENAME TO idempotencyKeys;
ALTER TABLE entries DROP COLUMN tickChanges;
ALTER TABLE tasks RENAME COLUMN likeness TO duplicateKey;
CREATE INDEX tasks_by_member ON tasks (memberId);
CREATE INDEX tasks_by_next ON tasks (nextId) WHERE nextId IS NOT NULL;
DROP INDEX tasks_by_likeness;
CREATE INDEX tasks_by_duplicate_key ON tasks (memberId, duplicateKey, status, doneAt);
ALTER TABLE tasks ADD COLUMN stepsMade INTEGER NOT NULL DEFAULT 0;

CREATE TABLE changes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  activityId INTEGER NOT NULL REFERENCES activity ON DELETE CASCADE,
  thing TEXT NOT NULL,
  thingId INTEGER NOT NULL,
  verb TEXT NOT NULL CHECK (verb IN ('added', 'changed', 'removed', 'kept')),
  audience TEXT,
  reversible INTEGER NOT NULL,
  undone INTEGER NOT NULL DEFAULT 0,
  reverses TEXT,
  stands INTEGER AS (NOT undone AND reverses IS NULL),
  untracked TEXT,
  rows TEXT NOT NULL
) STRICT;
CREATE INDEX changes_by_activity ON changes (activityId);
CREATE INDEX changes_by_thing ON changes (thing, thingId, stands);

CREATE TABLE visits (
  memberId INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE,
  seenAt INTEGER NOT NULL,
  previousAt INTEGER NOT NULL
) STRICT;

CREATE TABLE takenThings (
  agentId INTEGER NOT NULL,
  thing TEXT NOT NULL,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  at INTEGER NOT NULL,
  PRIMARY KEY (agentId, thing)
) STRICT, WITHOUT ROWID;
CREATE INDEX takenThings_by_member ON takenThings (memberId);

CREATE TABLE taskSteps (
  taskId INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
  number INTEGER NOT NULL,
  position INTEGER NOT NULL,
  title TEXT NOT NULL,
  done INTEGER NOT NULL,
  PRIMARY KEY (taskId, number)
) STRICT, WITHOUT ROWID;
INSERT INTO taskSteps
  SELECT t.id, s.value ->> 'id', s.key + 1, s.value ->> 'title', s.value ->> 'done' FROM tasks t, json_each(t.steps) s;
UPDATE tasks SET stepsMade = (SELECT max(number) FROM taskSteps WHERE taskId = tasks.id) WHERE steps != '[]';
ALTER TABLE tasks DROP COLUMN steps;

UPDATE activity SET approved = 1 WHERE id IN (SELECT reply ->> 'activityId' FROM approvals WHERE status = 'approved');
UPDATE approvals SET hold = iif(flaggedText IS NULL, 'policy', 'flagged'), preview = json_set(preview,
  '$.needs', json('["pin"]'),
  '$.readScopes', json((SELECT json_group_array(DISTINCT CASE
    WHEN value ->> 'thing' IN ('habit', 'check-in') THEN 'habits:read'
    WHEN value ->> 'thing' IN ('task', 'label', 'project tag') THEN 'tasks:read'
    WHEN value ->> 'thing' IN ('plan', 'message', 'group', 'contact', 'contact code') THEN 'plans:read'
    ELSE 'read' END) FROM json_each(preview, '$.changes'))));
`;

export function toFormat2(db: Database): void {
  db.exec(SCHEMA);
  db.exec(CHORES);
  db.exec(NOTES);
  db.exec(SIGN_IN);
  convertHistory(db);
  convertWaitingImports(db);
  switchOnNewFeatures(db);
  addChecklists(db);
  addHabitWeekdaysAndReminders(db);
  unpinReminders(db);
  db.exec('DROP TABLE history; ALTER TABLE activity DROP COLUMN changeSet;');
  addListFields(db);
  addCalendar(db);
  db.exec(SUBSCRIPTIONS);
}
