import type { Database } from 'better-sqlite3';

export type Value = string | number | null;
export type Row = Record<string, Value>;

/** One write to one row. `before` is null for an insert, and `after` for a delete. */
export interface RowChange<R = Row> {
  table: string;
  before: R | null;
  after: R | null;
}

export type ChangeSet = RowChange[];

interface TableShape {
  columns: string[];
  key: string[];
  /** The columns of its unique indexes. */
  unique: string[];
  parents: { column: string; table: string }[];
}

/** Records every write to the tracked tables, cascades included, through temporary triggers. */
export class Capture {
  readonly #db: Database;
  readonly #shapes = new Map<string, TableShape>();
  #target: ChangeSet | 'ignored' | undefined;

  constructor(db: Database) {
    this.#db = db;
    db.function('capture', { varargs: true }, (...args: unknown[]) => this.#capture(args as Value[]));
  }

  track(table: string): void {
    const info = this.#db.pragma(`table_info(${table})`) as { name: string; pk: number }[];
    const keys = this.#db.pragma(`foreign_key_list(${table})`) as { from: string; table: string }[];
    const unique = this.#db
      .prepare<[string], string>(
        'SELECT c.name FROM pragma_index_list(?) i, pragma_index_info(i.name) c WHERE i."unique"',
      )
      .pluck()
      .all(table);
    const columns = info.map((column) => column.name);
    this.#shapes.set(table, {
      columns,
      key: info.filter((column) => column.pk).map((column) => column.name),
      unique,
      parents: keys.map((key) => ({ column: key.from, table: key.table })),
    });
    const image = (row: string): string => columns.map((column) => `${row}."${column}"`).join();
    const images = { INSERT: image('NEW'), UPDATE: `${image('OLD')},${image('NEW')}`, DELETE: image('OLD') };
    for (const [verb, values] of Object.entries(images)) {
      this.#db.exec(`CREATE TEMP TRIGGER capture_${table}_${verb} AFTER ${verb} ON ${table}
        BEGIN SELECT capture('${table}', '${verb}', ${values}); END`);
    }
  }

  shape(table: string): TableShape {
    const shape = this.#shapes.get(table);
    if (!shape) throw new Error(`The table ${table} is not tracked.`);
    return shape;
  }

  /** Runs `work`, appending what it writes to `changeSet`. */
  into<T>(changeSet: ChangeSet, work: () => T): T {
    return this.#withTarget(changeSet, work);
  }

  /** Runs `work` unrecorded: for making a room, and for erasure, which must leave no copy of a row behind. */
  ignoring<T>(work: () => T): T {
    return this.#withTarget('ignored', work);
  }

  /** Returns a function that forgets whatever was captured after this call. */
  mark(): () => void {
    const target = this.#target;
    const length = target?.length ?? 0;
    return () => {
      if (Array.isArray(target)) target.length = length;
    };
  }

  #withTarget<T>(target: ChangeSet | 'ignored', work: () => T): T {
    const outer = this.#target;
    this.#target = target;
    try {
      return work();
    } finally {
      this.#target = outer;
    }
  }

  #capture(args: Value[]): null {
    const [table, verb] = args as [string, string];
    if (this.#target === 'ignored') return null;
    if (!this.#target) throw new Error(`The tracked table ${table} was written outside an action.`);
    const { columns } = this.shape(table);
    const image = (start: number): Row => {
      const row: Row = {};
      let index = start;
      for (const column of columns) row[column] = args[index++] ?? null;
      return row;
    };
    this.#target.push({
      table,
      before: verb === 'INSERT' ? null : image(2),
      after: verb === 'DELETE' ? null : image(args.length - columns.length),
    });
    return null;
  }
}
