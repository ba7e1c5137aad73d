-- Format 2. A change here needs a step in src/store/migrations/index.ts.
--
-- Instants are milliseconds since 1970, days are YYYY-MM-DD, times are HH:MM, and lists are JSON.
-- Columns that only say who did something (addedBy, activity.memberId) have no foreign key: a member who
-- leaves stays as a named stub. Each feature's index.ts lists its `untracked` tables, which have no history or undo.

CREATE TABLE settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Rooms and members

CREATE TABLE rooms (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  code TEXT NOT NULL UNIQUE,
  pinSalt TEXT NOT NULL,
  name TEXT NOT NULL,
  emoji TEXT,
  accent TEXT NOT NULL,
  timezone TEXT NOT NULL,
  currency TEXT NOT NULL,
  features TEXT NOT NULL,
  viaAi TEXT,
  home TEXT,
  homeLat REAL,
  homeLon REAL
) STRICT;

CREATE TABLE members (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  name TEXT NOT NULL,
  foldedName TEXT NOT NULL,
  handle TEXT NOT NULL,
  role TEXT NOT NULL CHECK (role IN ('guest', 'member', 'admin')),
  timezone TEXT,
  aiOnly INTEGER NOT NULL DEFAULT 0,
  invitedBy INTEGER,
  addedAt INTEGER NOT NULL,
  removed INTEGER NOT NULL DEFAULT 0,
  viaAi TEXT,
  child INTEGER NOT NULL DEFAULT 0, -- does not sign in
  shareBusy INTEGER, -- NULL until they have been asked
  remindBefore TEXT, -- a list of minutes before a timed event; NULL is the default
  UNIQUE (roomId, handle)
) STRICT;
CREATE UNIQUE INDEX members_by_name ON members (roomId, foldedName) WHERE NOT removed;

-- What a member sets for themselves, outside any action.
CREATE TABLE accounts (
  memberId INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE,
  signedInAt INTEGER,
  browserAgents INTEGER NOT NULL DEFAULT 1,
  disabledActions TEXT NOT NULL DEFAULT '[]'
) STRICT;

-- When a member last looked at Today, and when the visit before this one ended.
CREATE TABLE visits (
  memberId INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE,
  seenAt INTEGER NOT NULL,
  previousAt INTEGER NOT NULL
) STRICT;

CREATE TABLE feedback (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  category TEXT NOT NULL,
  text TEXT NOT NULL,
  via TEXT,
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX feedback_by_member ON feedback (memberId);

-- Credentials

CREATE TABLE connections (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  kind TEXT NOT NULL CHECK (kind IN ('key', 'ai_pin', 'ai_session', 'oauth', 'browser')),
  name TEXT NOT NULL,
  keyHash TEXT UNIQUE,
  scopes TEXT, -- NULL is every scope
  autonomy TEXT NOT NULL,
  autoApprove TEXT NOT NULL,
  rate INTEGER NOT NULL,
  createdAt INTEGER NOT NULL,
  expiresAt INTEGER,
  revokedAt INTEGER,
  lastUsedAt INTEGER,
  flaggedAt INTEGER, -- when it was last handed text that looks like prompt injection
  flaggedText TEXT,
  outsideAt INTEGER, -- when it was last handed text from outside the household
  tokenReusedAt INTEGER, -- when an app last sent a refresh token that it had already used
  storedBytes INTEGER NOT NULL DEFAULT 0, -- what it has used of its daily allowance, which starts afresh at storedUntil
  storedUntil INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX connections_by_member ON connections (memberId);

-- A member's own PIN has no connection; an AI PIN has one.
CREATE TABLE pins (
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  hash TEXT NOT NULL,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  connectionId INTEGER UNIQUE REFERENCES connections ON DELETE CASCADE,
  temporary INTEGER NOT NULL DEFAULT 0, -- 0 if its owner chose it; else 1 for a first PIN, 2 for a reset
  exposed INTEGER NOT NULL DEFAULT 0, -- given away by "That PIN is taken"
  PRIMARY KEY (roomId, hash)
) STRICT;
CREATE INDEX pins_by_member ON pins (memberId);

-- An ended session keeps its row, without data, so that a request still under way cannot save it again.
CREATE TABLE sessions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  hash TEXT NOT NULL UNIQUE,
  memberId INTEGER REFERENCES members ON DELETE CASCADE,
  data TEXT,
  seenAt INTEGER NOT NULL,
  expiresAt INTEGER NOT NULL
) STRICT;
CREATE INDEX sessions_by_member ON sessions (memberId);

-- A link with which one newcomer can join. Using or revoking it deletes it.
CREATE TABLE invitations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  hash TEXT NOT NULL UNIQUE,
  role TEXT NOT NULL CHECK (role IN ('guest', 'member', 'admin')),
  createdAt INTEGER NOT NULL,
  expiresAt INTEGER NOT NULL,
  childId INTEGER -- the child whom it makes a member
) STRICT;
CREATE INDEX invitations_by_member ON invitations (memberId);

-- What the OAuth provider keeps: clients, sign-ins under way, grants, codes and tokens, each under the hash of its id.
-- Only clients and sign-ins under way belong to no connection.
CREATE TABLE oauthRecords (
  hash TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  issuer TEXT NOT NULL,
  connectionId INTEGER REFERENCES connections ON DELETE CASCADE,
  consumedAt INTEGER,
  expiresAt INTEGER NOT NULL,
  payload TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX oauthRecords_by_connection ON oauthRecords (connectionId, kind);
CREATE INDEX oauthRecords_by_expiry ON oauthRecords (expiresAt);

-- An email address (issuer 'email') or an account at an OpenID Connect provider, with which a member can sign in.
CREATE TABLE identities (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  issuer TEXT NOT NULL,
  subject TEXT NOT NULL,
  label TEXT NOT NULL,
  addedAt INTEGER NOT NULL,
  UNIQUE (issuer, subject, memberId)
) STRICT;
CREATE INDEX identities_by_member ON identities (memberId);

-- A WebAuthn credential.
CREATE TABLE passkeys (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  credentialId TEXT NOT NULL UNIQUE,
  rpId TEXT NOT NULL, -- the host name at which it works
  publicKey TEXT NOT NULL,
  counter INTEGER NOT NULL,
  transports TEXT NOT NULL,
  userAgent TEXT NOT NULL,
  addedAt INTEGER NOT NULL,
  usedAt INTEGER
) STRICT;
CREATE INDEX passkeys_by_member ON passkeys (memberId);

-- The code with which a member can replace a forgotten PIN. Using it deletes it.
CREATE TABLE recoveryCodes (
  memberId INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE,
  hash TEXT NOT NULL UNIQUE,
  createdAt INTEGER NOT NULL
) STRICT;

-- A link that was mailed. Using it deletes it. A newcomer's has no member.
CREATE TABLE mailedLinks (
  hash TEXT PRIMARY KEY,
  purpose TEXT NOT NULL CHECK (purpose IN ('sign_in', 'attach')),
  memberId INTEGER REFERENCES members ON DELETE CASCADE,
  address TEXT NOT NULL,
  expiresAt INTEGER NOT NULL
) STRICT;
CREATE INDEX mailedLinks_by_member ON mailedLinks (memberId);

-- The secret address of a member's calendar feed.
CREATE TABLE calendarFeeds (
  memberId INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE,
  hash TEXT NOT NULL UNIQUE,
  createdAt INTEGER NOT NULL
) STRICT;

-- Limits that must survive a restart.
CREATE TABLE counters (
  key TEXT PRIMARY KEY,
  count INTEGER NOT NULL,
  resetAt INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Activity and approvals

CREATE TABLE activity (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  roomId INTEGER NOT NULL, -- no cascade: a room's log goes through activityToErase
  memberId INTEGER NOT NULL,
  connectionId INTEGER,
  action TEXT NOT NULL,
  isRead INTEGER NOT NULL,
  outcome TEXT NOT NULL, -- a reply's status, or its error code
  summary TEXT,
  at INTEGER NOT NULL,
  duration REAL NOT NULL,
  shared INTEGER NOT NULL, -- whether admins may see it
  needs TEXT, -- the actions and the role that it took, which an undo takes again
  cannotUndo TEXT,
  undoneAt INTEGER, -- set while all of it is undone
  reversible INTEGER NOT NULL DEFAULT 0,
  approved INTEGER NOT NULL DEFAULT 0,
  undoes TEXT, -- the activities that it reversed
  mixed INTEGER NOT NULL DEFAULT 0 -- shared only in part
) STRICT;
CREATE INDEX activity_by_room ON activity (roomId, isRead, connectionId IS NULL);
CREATE INDEX activity_done ON activity (roomId) WHERE isRead = 0 AND outcome = 'done';
CREATE INDEX activity_by_connection ON activity (connectionId, isRead) WHERE connectionId IS NOT NULL;
-- "What agents did" reads ranges of these, so that nobody's page scans what they may not see.
CREATE INDEX activity_of_agents ON activity (memberId, shared) WHERE connectionId IS NOT NULL AND isRead = 0;
CREATE INDEX activity_for_admins ON activity (connectionId, isRead, shared)
  WHERE connectionId IS NOT NULL AND isRead = 0 AND shared = 1;

-- What is left of an erasure whose log was too long for one commit.
CREATE TABLE activityToErase (id INTEGER PRIMARY KEY) STRICT;

-- What an activity did to each thing, the riskiest first. See src/engine/changes.
CREATE TABLE changes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  activityId INTEGER NOT NULL REFERENCES activity ON DELETE CASCADE,
  thing TEXT NOT NULL, -- its table
  thingId INTEGER NOT NULL,
  verb TEXT NOT NULL CHECK (verb IN ('added', 'changed', 'removed', 'kept')), -- kept: asked for as it already was
  audience TEXT, -- the members who could see the thing; NULL is the household
  reversible INTEGER NOT NULL,
  undone INTEGER NOT NULL DEFAULT 0,
  reverses TEXT, -- only from an undo: the ordinary changes that it undid, or made stand again
  stands INTEGER AS (NOT undone AND reverses IS NULL),
  untracked TEXT, -- the action's own account of what leaves no rows, such as a PIN
  rows TEXT NOT NULL
) STRICT;
CREATE INDEX changes_by_activity ON changes (activityId);
CREATE INDEX changes_by_thing ON changes (thing, thingId, stands);

-- The things from which an agent has taken something without approval, for the hourly limit.
CREATE TABLE takenThings (
  agentId INTEGER NOT NULL, -- a connection's id, or minus a member's for all their AI sessions
  thing TEXT NOT NULL, -- its table and id
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  at INTEGER NOT NULL,
  PRIMARY KEY (agentId, thing)
) STRICT, WITHOUT ROWID;
CREATE INDEX takenThings_by_member ON takenThings (memberId);

CREATE TABLE approvals (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  memberId INTEGER NOT NULL,
  connectionId INTEGER NOT NULL REFERENCES connections ON DELETE CASCADE,
  action TEXT NOT NULL,
  input TEXT, -- prepared; dropped once decided
  inputHash TEXT NOT NULL,
  reason TEXT,
  flaggedText TEXT,
  shared INTEGER NOT NULL,
  preview TEXT NOT NULL,
  status TEXT NOT NULL,
  createdAt INTEGER NOT NULL,
  expiresAt INTEGER NOT NULL,
  decidedBy INTEGER,
  note TEXT,
  reply TEXT,
  hold TEXT NOT NULL DEFAULT 'policy' -- why it waits
) STRICT;
CREATE INDEX approvals_by_room ON approvals (roomId, status, expiresAt);
CREATE INDEX approvals_by_connection ON approvals (connectionId, status, inputHash);

-- What a retry is answered with: a reply, or the approval that it waits for.
CREATE TABLE idempotencyKeys (
  connectionId INTEGER NOT NULL REFERENCES connections ON DELETE CASCADE,
  key TEXT NOT NULL,
  inputHash TEXT NOT NULL,
  reply TEXT,
  approvalId INTEGER,
  expiresAt INTEGER NOT NULL,
  UNIQUE (connectionId, key)
) STRICT;

-- Each member's inbox, and the outbox for push.
CREATE TABLE notifications (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  fromMemberId INTEGER,
  text TEXT NOT NULL,
  url TEXT NOT NULL,
  at INTEGER NOT NULL,
  readAt INTEGER,
  queued INTEGER NOT NULL DEFAULT 1 -- not yet handed to the member's devices
) STRICT;
CREATE INDEX notifications_by_member ON notifications (memberId, readAt);
CREATE INDEX notifications_queued ON notifications (id) WHERE queued;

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
  visited INTEGER NOT NULL DEFAULT 0,
  visitedOn TEXT,
  addedBy INTEGER NOT NULL,
  viaAi TEXT,
  changedBy INTEGER,
  changedViaAi TEXT,
  foldedText TEXT, -- the place and the details
  details TEXT,
  year INTEGER,
  runtime INTEGER,
  addedAt INTEGER, -- NULL only if format 1 had deleted it
  changedAt INTEGER
) STRICT;
-- Holds every column that a filter reads, so that counting and paging never touch the long rows.
CREATE INDEX entries_by_room ON entries (
  roomId, id, kind, visited, indoor, duration, budget, addedBy, plannedDate, plannedTime,
  ruleFrom, ruleTo, ruleYearly, ruleDays, ruleStart, ruleEnd, runtime, placeLat, placeLon, placeName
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

-- How many entries a room has of each kind and state, so that the usual lists need not count them.
CREATE TABLE entryCounts (
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  kind TEXT NOT NULL,
  visited INTEGER NOT NULL,
  count INTEGER NOT NULL,
  PRIMARY KEY (roomId, kind, visited)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER count_added_entry AFTER INSERT ON entries BEGIN
  INSERT INTO entryCounts VALUES (NEW.roomId, NEW.kind, NEW.visited, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER count_removed_entry AFTER DELETE ON entries BEGIN
  UPDATE entryCounts SET count = count - 1 WHERE (roomId, kind, visited) = (OLD.roomId, OLD.kind, OLD.visited);
END;
CREATE TRIGGER count_changed_entry AFTER UPDATE OF kind, visited ON entries BEGIN
  UPDATE entryCounts SET count = count - 1 WHERE (roomId, kind, visited) = (OLD.roomId, OLD.kind, OLD.visited);
  INSERT INTO entryCounts VALUES (NEW.roomId, NEW.kind, NEW.visited, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;

-- Habits. Here a day is a number of days since 1970-01-01, in the member's zone at the time.

CREATE TABLE habits (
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
  -- The first day that does not count, while the habit is archived.
  archivedDay INTEGER,
  -- Earlier spells in the archive, as a JSON list of [first day, last day].
  pauses TEXT NOT NULL DEFAULT '[]',
  viaAi TEXT,
  daysMask INTEGER, -- the weekdays of on_days; bit 0 is Monday
  remindTime TEXT,
  UNIQUE (memberId, foldedName)
) STRICT;
CREATE INDEX habits_to_remind ON habits (remindTime) WHERE remindTime IS NOT NULL;

-- How far each habit's reminders have been sent. A row outlives its habit, which an undo may bring back.
CREATE TABLE habitReminders (
  habitId INTEGER PRIMARY KEY,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  handledAt TEXT NOT NULL -- the member's wall clock, up to which no reminder is owed
) STRICT;
CREATE INDEX habitReminders_by_member ON habitReminders (memberId);

CREATE TABLE checkins (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  habitId INTEGER NOT NULL REFERENCES habits ON DELETE CASCADE,
  day INTEGER NOT NULL,
  -- Times done, drinks or milligrams. Null is "some, amount unknown" with needsDetail, and otherwise only a note.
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
CREATE INDEX checkins_to_refine ON checkins (memberId, day DESC, habitId) WHERE needsDetail;

-- Tasks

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

CREATE TABLE tasks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'done', 'cancelled')),
  title TEXT NOT NULL,
  duplicateKey TEXT NOT NULL, -- the same for any two titles that could be duplicates
  listId INTEGER REFERENCES labels ON DELETE SET NULL,
  due TEXT,
  time TEXT,
  myDay TEXT,
  remindAt INTEGER,
  remindLocal TEXT, -- the reminder's wall clock, as YYYY-MM-DDTHH:MM, with [Zone] if it does not follow its member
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
  notes TEXT,
  stepsMade INTEGER NOT NULL DEFAULT 0 -- so that no step gets the number of one that was removed
) STRICT;
-- A search reads a member's tasks in the order of their ids, which the longer indexes do not give.
CREATE INDEX tasks_by_member ON tasks (memberId);
CREATE INDEX tasks_by_next ON tasks (nextId) WHERE nextId IS NOT NULL;
CREATE INDEX tasks_by_due ON tasks (memberId, status, ifnull(due, '~'), ifnull(time, '~'));
CREATE INDEX tasks_by_list ON tasks (listId, status);
CREATE INDEX tasks_by_duplicate_key ON tasks (memberId, duplicateKey, status, doneAt);
CREATE INDEX tasks_in_my_day ON tasks (memberId, myDay) WHERE myDay IS NOT NULL;
CREATE INDEX tasks_done ON tasks (memberId, doneOn, doneAt, listId, minutesSource, minutesSpent) WHERE doneOn IS NOT NULL;
CREATE INDEX tasks_by_minutes ON tasks (memberId, minutesSpent, listId) WHERE minutesSource != 'calculated';
CREATE INDEX tasks_to_remind ON tasks (remindAt) WHERE status = 'open' AND remindAt IS NOT NULL;

CREATE TABLE taskSteps (
  taskId INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
  number INTEGER NOT NULL,
  position INTEGER NOT NULL,
  title TEXT NOT NULL,
  done INTEGER NOT NULL,
  PRIMARY KEY (taskId, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE taskProjects (
  taskId INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
  labelId INTEGER NOT NULL REFERENCES labels ON DELETE CASCADE,
  PRIMARY KEY (taskId, labelId)
) STRICT, WITHOUT ROWID;
CREATE INDEX taskProjects_by_label ON taskProjects (labelId);

-- One day's share of a longer job.
CREATE TABLE taskAdvances (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  taskId INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  doneOn TEXT NOT NULL,
  minutesSpent INTEGER NOT NULL,
  minutesSource TEXT NOT NULL
) STRICT;
CREATE INDEX taskAdvances_by_task ON taskAdvances (taskId);
CREATE INDEX taskAdvances_by_member ON taskAdvances (memberId, doneOn);

-- Reminders that are not to be sent again. A row outlives its task, which an undo may bring back.
CREATE TABLE spentReminders (
  taskId INTEGER NOT NULL,
  remindAt INTEGER NOT NULL,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  PRIMARY KEY (taskId, remindAt)
) STRICT, WITHOUT ROWID;
CREATE INDEX spentReminders_by_member ON spentReminders (memberId);

-- Plans

-- Two people who became contacts by a contact code. The other ways of being contacts need no row.
CREATE TABLE contacts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  firstId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  secondId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  addedAt INTEGER NOT NULL,
  UNIQUE (firstId, secondId),
  CHECK (firstId < secondId)
) STRICT;
CREATE INDEX contacts_by_second ON contacts (secondId);

-- How often a member has changed their contact code. The code is derived from that number and the room's salt.
CREATE TABLE contactCodes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL UNIQUE REFERENCES members ON DELETE CASCADE,
  changes INTEGER NOT NULL
) STRICT;

-- A direct chat names its two people. A group's chat names none, and shares its id with the group.
CREATE TABLE chats (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  firstId INTEGER REFERENCES members ON DELETE CASCADE,
  secondId INTEGER REFERENCES members ON DELETE CASCADE,
  createdAt INTEGER NOT NULL,
  UNIQUE (firstId, secondId),
  CHECK (firstId < secondId)
) STRICT;
CREATE INDEX chats_by_room ON chats (roomId);
CREATE INDEX chats_by_second ON chats (secondId);

CREATE TABLE chatGroups (
  id INTEGER PRIMARY KEY AUTOINCREMENT REFERENCES chats ON DELETE CASCADE,
  name TEXT NOT NULL,
  addedBy INTEGER NOT NULL,
  via TEXT
) STRICT;

CREATE TABLE groupMembers (
  groupId INTEGER NOT NULL REFERENCES chatGroups ON DELETE CASCADE,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  addedAt INTEGER NOT NULL,
  PRIMARY KEY (groupId, memberId)
) STRICT;
CREATE INDEX groupMembers_by_member ON groupMembers (memberId);

-- A line of a chat: text, or the card of a commitment, which only that commitment's participants see.
CREATE TABLE messages (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  chatId INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
  addedBy INTEGER NOT NULL,
  text TEXT,
  commitmentId INTEGER REFERENCES commitments ON DELETE CASCADE,
  via TEXT,
  at INTEGER NOT NULL,
  aboutId INTEGER, -- who joined or left the group; the text is then 'joined' or 'left'
  CHECK ((text IS NULL) != (commitmentId IS NULL))
) STRICT;
CREATE INDEX messages_by_chat ON messages (chatId);
CREATE INDEX messages_about_members ON messages (chatId, aboutId) WHERE aboutId IS NOT NULL;
CREATE INDEX messages_by_commitment ON messages (commitmentId) WHERE commitmentId IS NOT NULL;

CREATE TABLE readMarkers (
  chatId INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  messageId INTEGER NOT NULL,
  PRIMARY KEY (chatId, memberId)
) STRICT, WITHOUT ROWID;
CREATE INDEX readMarkers_by_member ON readMarkers (memberId);

-- Events and requests. `starts` (a request's due) and `ends` are a day, or YYYY-MM-DDTHH:MMZ.
CREATE TABLE commitments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  kind TEXT NOT NULL CHECK (kind IN ('event', 'request')),
  title TEXT NOT NULL,
  starts TEXT,
  ends TEXT,
  place TEXT,
  notes TEXT,
  doerId INTEGER, -- NULL is everyone
  groupId INTEGER REFERENCES chatGroups ON DELETE SET NULL,
  fromMessageId INTEGER REFERENCES messages ON DELETE SET NULL,
  cancelled INTEGER NOT NULL DEFAULT 0,
  addedBy INTEGER NOT NULL,
  via TEXT,
  household INTEGER NOT NULL DEFAULT 0, -- the household sees it, and the participants are whom it is for
  zone TEXT,
  time TEXT, -- a series' wall-clock time in that zone
  rule TEXT, -- an RRULE without its end; starts and ends are then the first occurrence
  until TEXT,
  repeat TEXT, -- the rule as it was given, unless it was imported
  reminds INTEGER NOT NULL DEFAULT 0, -- whether people's usual reminders apply
  uid TEXT, -- its UID in the calendar that it was imported from
  source TEXT, -- that calendar
  splitFrom INTEGER, -- the series that it carries on,
  splitOn TEXT -- and from which of its days
) STRICT;
CREATE INDEX commitments_by_room ON commitments (roomId, coalesce(ends, starts), starts);
CREATE INDEX commitments_by_split ON commitments (splitFrom, splitOn) WHERE splitFrom IS NOT NULL;
CREATE INDEX commitments_in_series ON commitments (roomId, until) WHERE rule IS NOT NULL;
CREATE INDEX commitments_by_uid ON commitments (roomId, uid) WHERE uid IS NOT NULL;
CREATE INDEX commitments_by_group ON commitments (groupId) WHERE groupId IS NOT NULL;
CREATE INDEX commitments_by_message ON commitments (fromMessageId) WHERE fromMessageId IS NOT NULL;

-- Everyone in a commitment, including the one who made it.
CREATE TABLE participants (
  commitmentId INTEGER NOT NULL REFERENCES commitments ON DELETE CASCADE,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  answer TEXT NOT NULL CHECK (answer IN ('pending', 'confirmed', 'declined', 'accepted', 'completed')),
  via TEXT,
  PRIMARY KEY (commitmentId, memberId)
) STRICT;
CREATE INDEX participants_by_member ON participants (memberId, answer, commitmentId);

-- How the occurrence that a series' rule puts on `day` differs. NULL is as the series, and '' is none.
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

-- A member's own reminders for an event, in place of their usual ones.
CREATE TABLE eventReminders (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  commitmentId INTEGER NOT NULL REFERENCES commitments ON DELETE CASCADE,
  minutes TEXT NOT NULL,
  UNIQUE (commitmentId, memberId)
) STRICT;
CREATE INDEX eventReminders_by_member ON eventReminders (memberId);

-- Up to when an event's reminders have been sent, and when to look at it again.
CREATE TABLE reminderChecks (
  commitmentId INTEGER PRIMARY KEY REFERENCES commitments ON DELETE CASCADE,
  doneUntil INTEGER NOT NULL,
  nextAt INTEGER NOT NULL
) STRICT;
CREATE INDEX reminderChecks_by_time ON reminderChecks (nextAt);
CREATE TRIGGER recheck_reminders AFTER UPDATE OF remindBefore, timezone, role, child ON members BEGIN
  UPDATE reminderChecks SET nextAt = 0 WHERE commitmentId IN (SELECT id FROM commitments WHERE roomId = NEW.roomId);
END;

-- Another calendar that a member follows, for themselves or the household.
CREATE TABLE subscriptions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  name TEXT NOT NULL,
  household INTEGER NOT NULL DEFAULT 0,
  trusted INTEGER NOT NULL DEFAULT 0,
  viaAi TEXT
) STRICT;
CREATE INDEX subscriptions_by_room ON subscriptions (roomId);
CREATE INDEX subscriptions_by_member ON subscriptions (memberId);

-- A subscription's address is a secret, and so in no history. It is kept for a while after a removal, for undo.
CREATE TABLE subscriptionAddresses (
  subscriptionId INTEGER PRIMARY KEY,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  address TEXT NOT NULL,
  unusedSince INTEGER
) STRICT;
CREATE INDEX subscriptionAddresses_by_member ON subscriptionAddresses (memberId);

CREATE TABLE subscriptionFetches (
  subscriptionId INTEGER PRIMARY KEY REFERENCES subscriptions ON DELETE CASCADE,
  nextAt INTEGER NOT NULL,
  fetchedAt INTEGER, -- the last fetch that worked
  etag TEXT,
  lastModified TEXT,
  leftOut TEXT,
  failingSince INTEGER,
  problem TEXT
) STRICT;

-- A subscription's events as of its last good fetch. Their times are as in commitments.
CREATE TABLE subscribedEvents (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  subscriptionId INTEGER NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
  uid TEXT NOT NULL,
  digest TEXT NOT NULL,
  firstDay TEXT NOT NULL, -- the days between which all of its occurrences are
  lastDay TEXT NOT NULL,
  starts TEXT NOT NULL,
  ends TEXT,
  zone TEXT,
  time TEXT,
  rule TEXT,
  until TEXT,
  private INTEGER NOT NULL,
  free INTEGER NOT NULL,
  moves TEXT NOT NULL, -- its skipped and moved occurrences
  title TEXT NOT NULL,
  place TEXT,
  notes TEXT,
  texts TEXT NOT NULL -- by original day, an occurrence's own title, place and notes
) STRICT;
CREATE INDEX subscribedEvents_by_day ON subscribedEvents (subscriptionId, lastDay, firstDay);

-- A participant's own project on a commitment, which the others never see.
CREATE TABLE commitmentTags (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  commitmentId INTEGER NOT NULL REFERENCES commitments ON DELETE CASCADE,
  labelId INTEGER NOT NULL REFERENCES labels ON DELETE CASCADE,
  UNIQUE (commitmentId, labelId)
) STRICT;
CREATE INDEX commitmentTags_by_member ON commitmentTags (memberId);
CREATE INDEX commitmentTags_by_label ON commitmentTags (labelId);

-- Web Push

-- A browser that takes push, for as long as the sign-in that turned it on lasts.
CREATE TABLE pushDevices (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  sessionId INTEGER NOT NULL UNIQUE REFERENCES sessions ON DELETE CASCADE,
  endpoint TEXT NOT NULL UNIQUE,
  p256dh TEXT NOT NULL,
  auth TEXT NOT NULL,
  userAgent TEXT NOT NULL,
  createdAt INTEGER NOT NULL
) STRICT;
CREATE INDEX pushDevices_by_member ON pushDevices (memberId);

CREATE TABLE pushOutbox (
  deviceId INTEGER NOT NULL REFERENCES pushDevices ON DELETE CASCADE,
  notificationId INTEGER NOT NULL REFERENCES notifications ON DELETE CASCADE,
  failures INTEGER NOT NULL DEFAULT 0,
  sendAt INTEGER NOT NULL,
  PRIMARY KEY (deviceId, notificationId)
) STRICT, WITHOUT ROWID;
CREATE INDEX pushOutbox_by_notification ON pushOutbox (notificationId);
CREATE INDEX pushOutbox_by_time ON pushOutbox (sendAt);

-- Checklists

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

-- Gets a new number whenever a checklist's items change, so that a browser can check its copy without their being read.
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

-- How far each browser's queue of offline changes has been applied, so that none is applied twice.
CREATE TABLE checklistQueues (
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  queue TEXT NOT NULL,
  position INTEGER NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (memberId, queue)
) STRICT, WITHOUT ROWID;

-- The names and sections of items that have left a checklist, for when they are added again.
CREATE TABLE pastItems (
  roomId INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  key TEXT NOT NULL,
  itemId INTEGER NOT NULL,
  text TEXT NOT NULL,
  section TEXT,
  PRIMARY KEY (roomId, key)
) STRICT, WITHOUT ROWID;

-- Chores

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

-- Notes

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
