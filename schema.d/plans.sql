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

-- How often a member has changed their contact code, which is derived from this.
CREATE TABLE contact_codes (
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

CREATE TABLE chat_groups (
  id INTEGER PRIMARY KEY AUTOINCREMENT REFERENCES chats ON DELETE CASCADE,
  name TEXT NOT NULL,
  addedBy INTEGER NOT NULL,
  via TEXT
) STRICT;

CREATE TABLE group_members (
  groupId INTEGER NOT NULL REFERENCES chat_groups ON DELETE CASCADE,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  addedAt INTEGER NOT NULL,
  PRIMARY KEY (groupId, memberId)
) STRICT;
CREATE INDEX group_members_by_member ON group_members (memberId);

-- A line of a chat: text, or the card of a commitment, which only that commitment's participants see.
CREATE TABLE messages (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  chatId INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
  addedBy INTEGER NOT NULL,
  text TEXT,
  commitmentId INTEGER REFERENCES commitments ON DELETE CASCADE,
  via TEXT,
  at INTEGER NOT NULL,
  CHECK ((text IS NULL) != (commitmentId IS NULL))
) STRICT;
CREATE INDEX messages_by_chat ON messages (chatId);
CREATE INDEX messages_by_commitment ON messages (commitmentId) WHERE commitmentId IS NOT NULL;

CREATE TABLE read_markers (
  chatId INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  messageId INTEGER NOT NULL,
  PRIMARY KEY (chatId, memberId)
) STRICT, WITHOUT ROWID;
CREATE INDEX read_markers_by_member ON read_markers (memberId);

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
  groupId INTEGER REFERENCES chat_groups ON DELETE SET NULL,
  fromMessageId INTEGER REFERENCES messages ON DELETE SET NULL,
  cancelled INTEGER NOT NULL DEFAULT 0,
  addedBy INTEGER NOT NULL,
  via TEXT
) STRICT;
CREATE INDEX commitments_by_room ON commitments (roomId, coalesce(ends, starts));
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

-- A participant's own project on a commitment, which the others never see.
CREATE TABLE commitment_tags (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  commitmentId INTEGER NOT NULL REFERENCES commitments ON DELETE CASCADE,
  labelId INTEGER NOT NULL REFERENCES labels ON DELETE CASCADE,
  UNIQUE (commitmentId, labelId)
) STRICT;
CREATE INDEX commitment_tags_by_member ON commitment_tags (memberId);
CREATE INDEX commitment_tags_by_label ON commitment_tags (labelId);
