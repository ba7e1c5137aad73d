import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';

const KEPT_FOR = 7 * 24 * 60 * 60 * 1000;
const ALL_PAGES = 0x7fffffff;

/** In a backup, the name of a `settings` row that holds one of the data folder's Markdown files. */
export const FILE_SETTING = 'file:';

export function backupsFolder(dataFolder: string): string {
  const folder = join(dataFolder, 'backups');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/**
 * Writes one consistent file. SQLite starts a backup over whenever another process writes, so a command copies all
 * pages in one step, while the server, whose own writes do not disturb it, takes a few at a time between requests.
 */
export async function backUp(
  db: Database.Database,
  dataFolder: string,
  file: string,
  pagesPerStep = ALL_PAGES,
): Promise<void> {
  const partial = `${file}.partial`;
  try {
    writeFileSync(partial, '', { mode: 0o600 });
    await db.backup(partial, { progress: () => pagesPerStep });
    using(new Database(partial), (copy) => {
      copy.pragma('journal_mode = DELETE');
      for (const name of readdirSync(dataFolder).filter((found) => found.endsWith('.md'))) {
        copy
          .prepare('INSERT INTO settings VALUES (?, ?)')
          .run(FILE_SETTING + name, readFileSync(join(dataFolder, name), 'utf8'));
      }
    });
    renameSync(partial, file);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** Drops backups older than a week, and makes today's if there is none. */
export async function keepDailyBackups(db: Database.Database, dataFolder: string, now: number): Promise<void> {
  const folder = backupsFolder(dataFolder);
  for (const name of readdirSync(folder).filter((found) => /^(daily|before-format)-/.test(found))) {
    if (now - statSync(join(folder, name)).mtimeMs > KEPT_FOR) rmSync(join(folder, name));
  }
  const file = join(folder, `daily-${new Date(now).toISOString().slice(0, 10)}.db`);
  if (!existsSync(file)) await backUp(db, dataFolder, file, 200);
}

export function using<T>(db: Database.Database, work: (db: Database.Database) => T): T {
  try {
    return work(db);
  } finally {
    db.close();
  }
}
