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

-- A link that was mailed. Using it deletes it. A newcomer's has no member.
CREATE TABLE mailedLinks (
  hash TEXT PRIMARY KEY,
  purpose TEXT NOT NULL CHECK (purpose IN ('sign_in', 'attach')),
  memberId INTEGER REFERENCES members ON DELETE CASCADE,
  address TEXT NOT NULL,
  expiresAt INTEGER NOT NULL
) STRICT;
CREATE INDEX mailedLinks_by_member ON mailedLinks (memberId);
