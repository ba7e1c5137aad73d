import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { packageFile } from '../lib/paths.ts';
import { backupsFolder, using } from './backup.ts';
import { addFunctions } from './functions.ts';
import { MIGRATIONS, migrate } from './migrations/index.ts';

export function databaseFile(folder: string): string {
  return join(folder, 'ourlist.db');
}

/** Opens the data folder's database, making both if need be. A file in a newer format is refused untouched. */
export function openDatabase(folder: string, migrations = MIGRATIONS): Database.Database {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = databaseFile(folder);
  const db = new Database(file);
  const version = (): number => db.pragma('user_version', { simple: true }) as number;
  const found = version();
  const newest = migrations.length + 1;
  if (found > newest) {
    db.close();
    throw new Error(`${file} is in format ${found}, and this Ourlist reads up to ${newest}. Upgrade Ourlist.`);
  }
  chmodSync(file, 0o600);
  // The pages that an everyday change touches then fit in the 64 KB of journal that SQLite keeps off the disk.
  db.pragma('page_size = 2048');
  db.pragma('journal_mode = WAL');
  // NORMAL, this build's default, can lose acknowledged writes in a power cut.
  db.pragma('synchronous = FULL');
  db.pragma('secure_delete = ON');
  // A savepoint's journal in memory is walked whole after each statement, which makes a large change quadratic.
  db.pragma('temp_store = FILE');
  // Without it, REPLACE fires no delete trigger and its before image is lost.
  db.pragma('recursive_triggers = ON');
  addFunctions(db);
  if (found === 0) {
    db.transaction(() => {
      if (version() !== 0) return;
      db.exec(readFileSync(packageFile('schema.sql'), 'utf8'));
      db.pragma(`user_version = ${newest}`);
    }).immediate();
  } else if (found < newest) {
    migrate(db, migrations, () => backUpBefore(folder, newest));
  }
  return db;
}

/**
 * The copy gets its name only once it is whole. That name holds the time of the data, so a start that fails again and
 * again replaces its copy and does not fill the disk.
 */
function backUpBefore(folder: string, format: number): void {
  const file = databaseFile(folder);
  const name = join(backupsFolder(folder), `before-format-${format}`);
  const partial = `${name}.partial`;
  try {
    writeFileSync(partial, '', { mode: 0o600 });
    // The connection that migrates is in a transaction, where VACUUM cannot run.
    using(new Database(file), (reader) => reader.prepare('VACUUM INTO ?').run(partial));
    renameSync(partial, `${name}-${statSync(file).mtime.getTime()}.db`);
  } finally {
    rmSync(partial, { force: true });
  }
}
