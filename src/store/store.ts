import type { Database } from 'better-sqlite3';
import { memoize } from '../lib/memoize.ts';
import { Capture, type Row, type Value } from './capture.ts';
import { Commits } from './commits.ts';
import { openDatabase } from './open.ts';
import { Query } from './query.ts';

const STATEMENT_CACHE_SIZE = 1000;

/** How long a page that only shows things waits for another process's lock, in milliseconds. */
export const READ_TIMEOUT_MS = 300;

/** Positional values, or one object of named ones. */
type Parameters = (Value | Record<string, Value>)[];

/** Column values to write. Booleans are stored as 0 and 1; an undefined column is left alone. */
export type Columns = Record<string, Value | boolean | undefined>;

export class Store {
  readonly db: Database;
  readonly capture: Capture;
  readonly commits: Commits;
  readonly #statement = memoize((sql) => this.db.prepare(sql), STATEMENT_CACHE_SIZE);
  readonly #plucking = memoize((sql) => this.db.prepare(sql).pluck(), STATEMENT_CACHE_SIZE);
  readonly #query = memoize((sql) => new Query(this.db.prepare(sql)), STATEMENT_CACHE_SIZE);

  constructor(folder: string) {
    this.db = openDatabase(folder);
    this.capture = new Capture(this.db);
    this.commits = new Commits(this.db, (sql) => this.run(sql));
  }

  /** Starts recording writes to these tables. From here on a lock is waited for by the commit queue, not SQLite. */
  track(tables: string[]): void {
    for (const table of tables) this.capture.track(table);
    this.db.pragma('busy_timeout = 5');
  }

  get<T>(sql: string, ...parameters: Parameters): T | undefined {
    return this.#query(sql).get(parameters) as T | undefined;
  }

  all<T>(sql: string, ...parameters: Parameters): T[] {
    return this.#query(sql).all(parameters) as T[];
  }

  /** The first column of the first row. */
  value<T extends Value>(sql: string, ...parameters: Parameters): T | undefined {
    return this.#plucking(sql).get(...parameters) as T | undefined;
  }

  /** The first column of every row. */
  values<T extends Value>(sql: string, ...parameters: Parameters): T[] {
    return this.#plucking(sql).all(...parameters) as T[];
  }

  /** The same, one at a time. No other statement may write until the loop over them has ended. */
  iterate<T extends Value>(sql: string, ...parameters: Parameters): Iterable<T> {
    return this.#plucking(sql).iterate(...parameters) as Iterable<T>;
  }

  count(sql: string, ...parameters: Parameters): number {
    return this.value<number>(sql, ...parameters) ?? 0;
  }

  /** Returns how many rows were written. */
  run(sql: string, ...parameters: Parameters): number {
    return this.#statement(sql).run(...parameters).changes;
  }

  /** Returns the new row's id. */
  insert(table: string, columns: Columns): number {
    const { names, values } = given(columns);
    const sql = `INSERT INTO ${table} ("${names.join('","')}") VALUES (?${',?'.repeat(names.length - 1)})`;
    return Number(this.#statement(sql).run(values).lastInsertRowid);
  }

  /** Updates the row with this id, or the rows that match these columns. */
  update(table: string, where: number | Row, columns: Columns): void {
    const { names, values } = given(columns);
    if (names.length === 0) return;
    const key = typeof where === 'number' ? { id: where } : where;
    const assignments = names.map((name) => `"${name}" = ?`).join();
    this.run(`UPDATE ${table} SET ${assignments} WHERE ${matching(key)}`, ...values, ...Object.values(key));
  }

  find<T = Row>(table: string, where: Row): T | undefined {
    return this.get<T>(`SELECT * FROM ${table} WHERE ${matching(where)}`, ...Object.values(where));
  }

  has(table: string, where: Row): boolean {
    return this.value(`SELECT 1 FROM ${table} WHERE ${matching(where)}`, ...Object.values(where)) !== undefined;
  }

  delete(table: string, where: Row): number {
    return this.run(`DELETE FROM ${table} WHERE ${matching(where)}`, ...Object.values(where));
  }

  /** Deletes the rows with these keys, which all have the same columns, in one statement. */
  deleteAll(table: string, keys: Row[]): void {
    const names = Object.keys(keys[0] ?? {});
    const values = names.map((_, index) => `value ->> ${index}`);
    const sql = `DELETE FROM ${table} WHERE ("${names.join('","')}") IN (SELECT ${values} FROM json_each(?))`;
    this.run(sql, JSON.stringify(keys.map(Object.values)));
  }

  /** Runs `work` all or nothing in the next commit, and settles once that is on disk. */
  write<T>(work: () => T, timeoutMs?: number): Promise<T> {
    return this.commits.queue(() => this.savepoint(work), 'now', timeoutMs);
  }

  /** Like `write`, but waits up to a second for another write to share its commit. Order is kept. */
  writeLater(work: () => unknown): Promise<unknown> {
    return this.commits.queue(() => this.savepoint(work), 'later');
  }

  /** Settles once every queued write has been tried, or has waited a moment for a lock. */
  async flush(): Promise<void> {
    if (!this.commits.idle) await Promise.allSettled([this.write(() => undefined, READ_TIMEOUT_MS)]);
  }

  /** Within a write: runs `work`, and takes back what it wrote if it throws or if `keep` says no. */
  savepoint<T>(work: () => T, keep: (result: T) => boolean = () => true): T {
    const forget = this.capture.mark();
    const noticed = this.commits.notices.length;
    let kept = false;
    this.run('SAVEPOINT work');
    try {
      const result = work();
      kept = keep(result);
      return result;
    } finally {
      if (this.db.inTransaction) {
        if (!kept) this.run('ROLLBACK TO work');
        this.run('RELEASE work');
      }
      if (!kept) {
        forget();
        this.commits.notices.length = noticed;
      }
    }
  }

  /** After an erasure: empties the write-ahead log, which still holds the erased rows, once this commit is done. */
  truncateLog(): void {
    setImmediate(() => {
      if (this.db.open) this.commits.checkpoint();
    });
  }

  async close(): Promise<void> {
    while (!this.commits.idle) await this.flush();
    this.db.close();
  }
}

function given(columns: Columns): { names: string[]; values: Value[] } {
  const names: string[] = [];
  const values: Value[] = [];
  for (const name in columns) {
    const value = columns[name];
    if (value === undefined) continue;
    names.push(name);
    values.push(typeof value === 'boolean' ? Number(value) : value);
  }
  return { names, values };
}

function matching(where: Row): string {
  return Object.keys(where)
    .map((name) => `"${name}" IS ?`)
    .join(' AND ');
}
