-- What the OAuth provider keeps: clients, sign-ins under way, grants, codes and tokens, each under the hash of its id.
-- Only clients and sign-ins under way belong to no connection.
CREATE TABLE oauth_records (
  hash TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  issuer TEXT NOT NULL,
  connectionId INTEGER REFERENCES connections ON DELETE CASCADE,
  consumedAt INTEGER,
  expiresAt INTEGER NOT NULL,
  payload TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX oauth_records_by_connection ON oauth_records (connectionId, kind);
CREATE INDEX oauth_records_by_expiry ON oauth_records (expiresAt);
