-- Web Push

-- A browser that takes push, for as long as the sign-in that turned it on lasts.
CREATE TABLE push_devices (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
  sessionId INTEGER NOT NULL UNIQUE REFERENCES sessions ON DELETE CASCADE,
  endpoint TEXT NOT NULL UNIQUE,
  p256dh TEXT NOT NULL,
  auth TEXT NOT NULL,
  userAgent TEXT NOT NULL,
  createdAt INTEGER NOT NULL
) STRICT;
CREATE INDEX push_devices_by_member ON push_devices (memberId);

CREATE TABLE push_outbox (
  deviceId INTEGER NOT NULL REFERENCES push_devices ON DELETE CASCADE,
  notificationId INTEGER NOT NULL REFERENCES notifications ON DELETE CASCADE,
  failures INTEGER NOT NULL DEFAULT 0,
  sendAt INTEGER NOT NULL,
  PRIMARY KEY (deviceId, notificationId)
) STRICT, WITHOUT ROWID;
CREATE INDEX push_outbox_by_notification ON push_outbox (notificationId);
CREATE INDEX push_outbox_by_time ON push_outbox (sendAt);
