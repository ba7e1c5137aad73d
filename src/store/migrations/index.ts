import type { Database } from 'better-sqlite3';
import { toFormat2 } from './format-2.ts';

/** A step that reshapes a tracked table must also rewrite its rows in `changes`, or they could not be undone. */
type Migration = (db: Database) => void;

/** What takes format 1 to 2, 2 to 3, and so on. `schema.sql` is always the newest format. */
export const MIGRATIONS: Migration[] = [toFormat2];

/** Brings the database to the newest format, all or nothing. `backUp` runs first, while nobody else can write. */
export function migrate(db: Database, migrations: Migration[], backUp: () => void): void {
  // SQLite alters a table by rebuilding it, and dropping the old one must not cascade.
  db.pragma('foreign_keys = OFF');
  try {
    db.transaction(() => {
      const steps = migrations.slice(Number(db.pragma('user_version', { simple: true })) - 1);
      if (steps.length > 0) backUp();
      for (const step of steps) step(db);
      if ((db.pragma('foreign_key_check') as unknown[]).length > 0)
        throw new Error('The migration left rows without their parents.');
      db.pragma(`user_version = ${migrations.length + 1}`);
    }).immediate();
  } finally {
    db.pragma('foreign_keys = ON');
  }
}
