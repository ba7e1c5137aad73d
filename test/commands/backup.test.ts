import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { startOurlist } from '../../scripts/support/child.ts';
import { CookieClient } from '../../scripts/support/cookie-client.ts';
import { DAY } from '../../src/lib/time/durations.ts';
import { keepDailyBackups } from '../../src/store/backup.ts';
import { databaseFile } from '../../src/store/open.ts';
import { ourlist, scratchFolder } from '../support/cli.ts';
import { TestAgent } from '../support/room.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

test('a backup taken under write load restores elsewhere with every write acknowledged before it began', async () => {
  const { admin, code } = await server.room();
  const agent = await admin.agent({ name: 'Claude' });
  const { approvalId } = await agent.call('delete_room', { confirmCode: code });
  writeFileSync(join(server.folder, 'privacy.md'), '# Ours');
  const before = [];
  for (let n = 0; n < 20; n++) before.push(await agent.call('create_entry', { title: `Before ${n}` }));

  const [file, elsewhere] = [join(scratchFolder(), 'backup.db'), join(scratchFolder(), 'data')];
  let writing = true;
  const writers = [1, 2, 3, 4].map(async (writer) => {
    for (let n = 0; writing; n++) await agent.ok('create_entry', { title: `During ${writer} ${n}` });
  });
  expect((await ourlist(server.folder, ['backup', file])).code).toBe(0);
  writing = false;
  await Promise.all(writers);

  expect((await ourlist(elsewhere, ['restore', file])).stdout).toContain('Home, Sam: key "Claude"');
  const restored = await startOurlist(elsewhere);
  onTestFinished(() => restored.stop());
  const again = new TestAgent(restored, agent.key);
  expect((await again.ok('search_entries', { query: 'Before' })).total).toBe(20);
  expect((await again.ok('get_approval', { id: approvalId })).approval.status).toBe('cancelled');
  await again.ok('undo_action', { activityId: before[19].activityId });
  await new CookieClient(restored.url).signIn(code, admin.pin);
  expect(readFileSync(join(elsewhere, 'privacy.md'), 'utf8')).toBe('# Ours');
});

test('a restore refuses a damaged file and a running server, and otherwise keeps what it replaces', async () => {
  const folder = scratchFolder();
  const [good, damaged, data] = ['good.db', 'damaged.db', 'data'].map((name) => join(folder, name));
  await ourlist(server.folder, ['backup', good]);
  writeFileSync(damaged, readFileSync(good).subarray(0, 50_000));
  await ourlist(data, ['room', 'create', '--name', 'Irreplaceable', '--admin', 'Sam', '--pin', 'sam-secret']);

  expect((await ourlist(server.folder, ['backup', good])).stderr).toContain('exists already');
  expect((await ourlist(data, ['restore', damaged])).stderr).toContain('not an intact Ourlist backup');
  const running = await startOurlist(data);
  expect((await ourlist(data, ['restore', good])).stderr).toContain('Stop the server');
  await running.stop();
  expect(readFileSync(databaseFile(data)).includes('Irreplaceable')).toBe(true);

  const kept = /is in (\S+)\. /.exec((await ourlist(data, ['restore', good])).stdout)[1];
  expect(readFileSync(databaseFile(kept)).includes('Irreplaceable')).toBe(true);
  expect(readFileSync(databaseFile(data)).includes('Irreplaceable')).toBe(false);
});

test('a restore from a copy of the data folder keeps the writes that were still in its log', async () => {
  await (await server.room({ name: 'Latest' })).admin.agent({ name: 'Claude' });
  const [copy, data] = [scratchFolder(), scratchFolder()];
  for (const suffix of ['', '-wal']) cpSync(databaseFile(server.folder) + suffix, databaseFile(copy) + suffix);
  expect((await ourlist(data, ['restore', databaseFile(copy)])).stdout).toContain('Latest, Sam: key "Claude"');
});

test('the server makes one backup a day and keeps each for a week', async () => {
  const after = async (days) => {
    await keepDailyBackups(server.store.db, server.folder, Date.now() + days * DAY);
    return readdirSync(join(server.folder, 'backups'));
  };
  const [first] = await after(0);
  expect([(await after(0)).length, (await after(1)).length]).toEqual([1, 2]);
  await after(8);
  expect(existsSync(join(server.folder, 'backups', first))).toBe(false);
});

test.each([
  ['cannot be made', (db) => db.close(), 'not open'],
  [
    'fails its check',
    (db) =>
      db
        .unsafeMode()
        .exec(
          "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = replace(sql, 'foldedName', 'role') WHERE name = 'members_by_name'",
        ),
    'failed its check',
  ],
])('seven backups over a week old all stay while today’s %s', async (_how, spoil, message) => {
  await server.room();
  const data = scratchFolder();
  const folder = join(data, 'backups');
  mkdirSync(folder);
  const old = [1, 2, 3, 4, 5, 6, 7].map((day) => `daily-2020-01-0${day}.db`);
  for (const name of old) {
    writeFileSync(join(folder, name), '');
    utimesSync(join(folder, name), 0, 0);
  }
  writeFileSync(databaseFile(data), server.store.db.serialize());
  const db = new Database(databaseFile(data));
  onTestFinished(() => db.close());
  spoil(db);
  await expect(keepDailyBackups(db, data, Date.now())).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual(old);

  await keepDailyBackups(server.store.db, data, Date.now());
  expect(readdirSync(folder)).toEqual([expect.not.stringContaining('2020')]);
});
