import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import Database from 'better-sqlite3';
import { FILE_SETTING, using } from './backup.ts';
import { databaseFile, openDatabase } from './open.ts';

const DATA_FILE = /^ourlist\.db|\.md$/;

/**
 * Replaces the data with a backup. That is first checked, and given to `settle`, in a folder of its own, so that a
 * failure changes nothing. Returns the folder to which the data that was there has been moved, if there was any.
 */
export async function restore(
  file: string,
  dataFolder: string,
  settle: (folder: string) => Promise<void>,
): Promise<string | undefined> {
  mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
  const staging = mkdtempSync(join(dataFolder, 'restoring-'));
  try {
    copyFileSync(file, databaseFile(staging));
    // In a copy of a data folder, the latest writes are still in the log beside the file.
    if (existsSync(`${file}-wal`)) copyFileSync(`${file}-wal`, `${databaseFile(staging)}-wal`);
    chmodSync(databaseFile(staging), 0o600);
    check(file, databaseFile(staging));
    using(openDatabase(staging), (db) => unpackFiles(db, staging));
    await settle(staging);

    if (isInUse(databaseFile(dataFolder)))
      throw new Error('The data folder is in use. Stop the server, and restore again.');
    const kept = readdirSync(dataFolder).some((name) => DATA_FILE.test(name))
      ? mkdtempSync(join(dataFolder, 'replaced-'))
      : undefined;
    if (kept) moveData(dataFolder, kept);
    moveData(staging, dataFolder);
    return kept;
  } finally {
    rmSync(staging, { recursive: true });
  }
}

function check(file: string, copy: string): void {
  let verdict: unknown;
  try {
    verdict = using(
      new Database(copy),
      (db) => db.prepare('SELECT code, pinSalt FROM rooms') && db.pragma('integrity_check(1)', { simple: true }),
    );
  } catch (error) {
    verdict = (error as Error).message;
  }
  if (verdict !== 'ok') throw new Error(`${file} is not an intact Ourlist backup (${verdict}). Nothing was changed.`);
}

function unpackFiles(db: Database.Database, folder: string): void {
  const sql = "DELETE FROM settings WHERE name LIKE ? || '%.md' RETURNING name, value";
  for (const { name, value } of db.prepare<[string], { name: string; value: string }>(sql).all(FILE_SETTING)) {
    writeFileSync(join(folder, basename(name.slice(FILE_SETTING.length))), value, { mode: 0o600 });
  }
}

function isInUse(file: string): boolean {
  if (!existsSync(file)) return false;
  try {
    using(new Database(file, { timeout: 0 }), (db) =>
      db.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT'),
    );
    return false;
  } catch (error) {
    // Any other error is the damage that the restore is there to mend.
    return error instanceof Database.SqliteError && error.code.startsWith('SQLITE_BUSY');
  }
}

function moveData(from: string, to: string): void {
  for (const name of readdirSync(from).filter((found) => DATA_FILE.test(found)))
    renameSync(join(from, name), join(to, name));
}
