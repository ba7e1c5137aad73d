import { EventEmitter } from 'node:events';
import Database from 'better-sqlite3';

const LOCK_RETRY_MS = 20;
const LOCK_TIMEOUT_MS = 5000;
const DEFER_MS = 1000;
const UNAVAILABLE = /^SQLITE_(BUSY|LOCKED|FULL|IOERR|READONLY|CANTOPEN|NOMEM)/;

interface Job {
  work: () => unknown;
  resolve: (value: unknown) => void;
  reject: (error: unknown) => void;
  /** When it stops waiting for another process's lock. */
  deadline: number;
}

/** Whether an error is the disk's or another process's doing, and so may pass. */
export function isUnavailable(error: unknown): boolean {
  return error instanceof Database.SqliteError && UNAVAILABLE.test(error.code);
}

/**
 * Runs the writes that arrive in one turn of the event loop in one transaction, so that they share one wait for
 * the disk. The transaction opens and closes within that turn: no read ever sees it open.
 */
export class Commits extends EventEmitter<{ commit: [notices: unknown[]] }> {
  /** What the open transaction has to tell. Listeners get it only once that is on disk. */
  readonly notices: unknown[] = [];
  readonly #db: Database.Database;
  readonly #exec: (sql: string) => void;
  #jobs: Job[] = [];
  #scheduled = false;
  #holdsReadLock = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(db: Database.Database, exec: (sql: string) => void) {
    super();
    // Each open wait or stream listens.
    this.setMaxListeners(0);
    this.#db = db;
    this.#exec = exec;
  }

  /** Settles once `work` is on disk. `work` must undo its own writes if it throws. */
  queue<T>(work: () => T, when: 'now' | 'later', timeoutMs = LOCK_TIMEOUT_MS): Promise<T> {
    if (when === 'now') this.#schedule();
    else this.#timer ??= setTimeout(() => this.#schedule(), DEFER_MS).unref();
    return new Promise<T>((resolve, reject) => {
      this.#jobs.push({ work, resolve: resolve as Job['resolve'], reject, deadline: performance.now() + timeoutMs });
    });
  }

  /** Lets all reads until the end of this turn, or the next commit, share one lock. Taking it costs more than most do. */
  holdReadLock(): void {
    if (this.#db.inTransaction) return;
    this.#exec('BEGIN');
    this.#holdsReadLock = true;
    setImmediate(() => this.#releaseReadLock());
  }

  /** Moves the write-ahead log into the database and empties it, unless another process or the disk forbids. */
  checkpoint(): void {
    this.#releaseReadLock();
    try {
      this.#db.pragma('wal_checkpoint(TRUNCATE)');
    } catch (error) {
      if (!isUnavailable(error)) throw error;
    }
  }

  get idle(): boolean {
    return this.#jobs.length === 0;
  }

  #releaseReadLock(): void {
    if (this.#holdsReadLock && this.#db.inTransaction) this.#exec('COMMIT');
    this.#holdsReadLock = false;
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => this.#commit());
  }

  #commit(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#scheduled = false;
    const jobs = this.#jobs;
    this.#jobs = [];
    try {
      this.#releaseReadLock();
      this.#exec('BEGIN IMMEDIATE');
      const answers = jobs.map((job) => this.#run(job));
      this.#exec('COMMIT');
      for (const answer of answers) answer();
    } catch (error) {
      this.notices.length = 0;
      if (this.#db.inTransaction) this.#exec('ROLLBACK');
      else if (error instanceof Database.SqliteError && error.code.startsWith('SQLITE_BUSY')) {
        this.#retry(jobs, error);
        return;
      }
      for (const job of jobs) job.reject(error);
    }
    if (this.notices.length > 0) this.emit('commit', this.notices.splice(0));
  }

  #run(job: Job): () => void {
    try {
      const value = job.work();
      return () => job.resolve(value);
    } catch (error) {
      // A full disk makes SQLite roll back the whole transaction, the other jobs' writes included.
      if (!this.#db.inTransaction) throw error;
      return () => job.reject(error);
    }
  }

  // SQLite's own wait for a lock would block the event loop, and with it every read.
  #retry(jobs: Job[], error: unknown): void {
    for (const job of jobs) {
      if (performance.now() > job.deadline) job.reject(error);
      else this.#jobs.push(job);
    }
    if (!this.idle) setTimeout(() => this.#schedule(), LOCK_RETRY_MS);
  }
}
