import session, { type SessionData } from 'express-session';
import type { Services } from '../engine/context.ts';
import { HOUR } from '../lib/time/durations.ts';
import { hashToken } from './secrets.ts';

type Done = (error?: unknown) => void;

/** How long a response waits for another process's lock, before it ends with its session still to be saved. */
const LOCK_WAIT_MS = 100;

const required = new WeakSet<SessionData>();

/** Has the session's next save wait for the disk, and fail if that does. */
export function requireSave(data: SessionData): void {
  required.add(data);
}

/** Keeps cookie sessions in SQLite, under the hash of their id. */
export class SessionStore extends session.Store {
  readonly #services: Services;

  constructor(services: Services) {
    super();
    this.#services = services;
  }

  override get(id: string, done: (error: unknown, data?: SessionData | null) => void): void {
    const { store, clock } = this.#services;
    const data = store.value<string>(
      'SELECT data FROM sessions WHERE hash = ? AND expiresAt > ?',
      hashToken(id),
      clock(),
    );
    done(null, data ? JSON.parse(data) : null);
  }

  override set(id: string, data: SessionData, done: Done): void {
    const { store, clock, log } = this.#services;
    const row = {
      hash: hashToken(id),
      memberId: data.signIn?.memberId ?? null,
      data: JSON.stringify(data),
      now: clock(),
      expiresAt: this.#expiry(data),
    };
    const sql = `
      INSERT INTO sessions (hash, memberId, data, seenAt, expiresAt) SELECT :hash, :memberId, :data, :now, :expiresAt
      WHERE :memberId IS NULL OR EXISTS (SELECT 1 FROM members WHERE id = :memberId AND NOT removed)
      ON CONFLICT DO UPDATE SET data = :data, seenAt = :now, expiresAt = :expiresAt WHERE data IS NOT NULL`;
    const saving = store.write(() => store.run(sql, row));
    if (required.delete(data)) return void saving.then(() => done(), done);
    // This save comes as a response ends. Its last byte waits for `done`, and an error would cut the connection.
    saving.catch((error: unknown) => log.warn({ err: error }, 'A session could not be saved'));
    void Promise.allSettled([store.write(() => undefined, LOCK_WAIT_MS)]).then(() => done());
  }

  override destroy(id: string, done: Done): void {
    const { store } = this.#services;
    store.write(() => endSessions(this.#services, 'hash = ?', hashToken(id))).then(() => done(), done);
  }

  /** A page view extends the session, but writes at most once an hour and never waits for the disk. */
  override touch(id: string, data: SessionData, done: Done): void {
    const { store, clock, log } = this.#services;
    const hash = hashToken(id);
    if (store.value('SELECT 1 FROM sessions WHERE hash = ? AND seenAt < ?', hash, clock() - HOUR)) {
      store
        .writeLater(() => store.update('sessions', { hash }, { seenAt: clock(), expiresAt: this.#expiry(data) }))
        .catch((error: unknown) => log.warn({ err: error }, 'A session could not be extended'));
    }
    done();
  }

  #expiry({ signIn, cookie }: SessionData): number {
    return signIn?.endsAt ?? this.#services.clock() + (cookie.originalMaxAge ?? HOUR);
  }
}

/** Within a write: signs out the sessions that match a condition. */
export function endSessions({ store, clock }: Services, where: string, ...values: (string | number | null)[]): void {
  store.run(`UPDATE sessions SET data = NULL, expiresAt = ? WHERE ${where}`, clock() + HOUR, ...values);
}
