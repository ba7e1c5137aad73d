-- "What agents did" reads ranges of these, so that nobody's page scans what they may not see.
CREATE INDEX activity_of_agents ON activity (memberId, shared) WHERE connectionId IS NOT NULL AND isRead = 0;
CREATE INDEX activity_for_admins ON activity (connectionId, isRead, shared)
  WHERE connectionId IS NOT NULL AND isRead = 0 AND shared = 1;

-- A link with which one newcomer can join. Using or revoking it deletes it.
CREATE TABLE invitations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  hash TEXT NOT NULL UNIQUE,
  role TEXT NOT NULL CHECK (role IN ('guest', 'member')),
  createdAt INTEGER NOT NULL,
  expiresAt INTEGER NOT NULL
) STRICT;
CREATE INDEX invitations_by_member ON invitations (memberId);
