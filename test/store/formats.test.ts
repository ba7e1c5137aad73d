import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { using } from '../../src/store/backup.ts';
import { MIGRATIONS } from '../../src/store/migrations.ts';
import { databaseFile, openDatabase } from '../../src/store/open.ts';
import { scratchFolder } from '../support/cli.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

function copyOfData() {
  const folder = scratchFolder();
  writeFileSync(databaseFile(folder), server.store.db.serialize());
  return folder;
}

test('a file in a newer format is refused untouched', () => {
  const folder = copyOfData();
  openDatabase(folder, [...MIGRATIONS, 'SELECT 1']).close();
  const before = readFileSync(databaseFile(folder));
  expect(() => openDatabase(folder)).toThrow('Upgrade Ourlist');
  expect(readFileSync(databaseFile(folder)).equals(before)).toBe(true);
});

test('a migration follows a backup, and marks what it leaves impossible to undo', async () => {
  const agent = await (await server.room()).admin.agent();
  await agent.ok('create_entry', { title: 'Picnic' });
  await agent.ok('create_category', { name: 'Jazz' });
  const folder = copyOfData();

  const migrated = openDatabase(folder, [...MIGRATIONS, 'ALTER TABLE categories ADD COLUMN rank INTEGER']);
  expect(using(migrated, (db) => db.prepare('SELECT action, cannotUndo FROM activity').all())).toEqual([
    { action: 'create_entry', cannotUndo: null },
    { action: 'create_category', cannotUndo: expect.stringContaining('upgrade') },
  ]);
  expect(readdirSync(join(folder, 'backups'))).toEqual([expect.stringMatching(/^before-format-/)]);
});

test('a migration that would orphan rows changes nothing', async () => {
  await server.room();
  const folder = copyOfData();
  expect(() => openDatabase(folder, [...MIGRATIONS, 'DELETE FROM rooms'])).toThrow('without their parents');
  expect(using(openDatabase(folder), (db) => db.prepare('SELECT count(*) FROM rooms').pluck().get())).toBeGreaterThan(
    0,
  );
});
