import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { CookieClient } from '../../scripts/support/cookie-client.ts';
import { packageFile } from '../../src/lib/paths.ts';
import { using } from '../../src/store/backup.ts';
import { MIGRATIONS } from '../../src/store/migrations/index.ts';
import { databaseFile, openDatabase } from '../../src/store/open.ts';
import { scratchFolder } from '../support/cli.ts';
import { TestAgent } from '../support/room.ts';
import { TestServer, useServer } from '../support/server.ts';

const RENAMED = { history: 'changes', retries: 'idempotencyKeys' };
const server = useServer();

function copyOfData() {
  const folder = scratchFolder();
  writeFileSync(databaseFile(folder), server.store.db.serialize());
  return folder;
}

test('a file in a newer format is refused untouched', () => {
  const folder = copyOfData();
  openDatabase(folder, [...MIGRATIONS, () => undefined]).close();
  const before = readFileSync(databaseFile(folder));
  expect(() => openDatabase(folder)).toThrow('Upgrade Ourlist');
  expect(readFileSync(databaseFile(folder)).equals(before)).toBe(true);
});

test('a migration follows a backup', async () => {
  await server.room();
  const folder = copyOfData();
  openDatabase(folder, [...MIGRATIONS, (db) => db.exec('ALTER TABLE categories ADD COLUMN rank INTEGER')]).close();
  expect(readdirSync(join(folder, 'backups'))).toEqual([expect.stringMatching(/^before-format-/)]);
});

test('a migration that would orphan rows changes nothing', async () => {
  await server.room();
  const folder = copyOfData();
  expect(() => openDatabase(folder, [...MIGRATIONS, (db) => db.exec('DELETE FROM rooms')])).toThrow(
    'without their parents',
  );
  expect(using(openDatabase(folder), (db) => db.prepare('SELECT count(*) FROM rooms').pluck().get())).toBeGreaterThan(
    0,
  );
});

test('a migration that fails at every start keeps one backup', () => {
  const folder = copyOfData();
  for (let start = 0; start < 3; start++)
    expect(() => openDatabase(folder, [...MIGRATIONS, (db) => db.exec('Not SQL')])).toThrow('syntax error');
  expect(readdirSync(join(folder, 'backups'))).toHaveLength(1);
});

function shapeOf({ store }) {
  const objects = store.all(
    "SELECT type, name, iif(type = 'table', NULL, sql) AS sql FROM sqlite_schema ORDER BY name",
  );
  return objects.map((one) => ({ ...one, columns: store.db.pragma(`table_xinfo(${one.name})`) }));
}

const samples = readdirSync(packageFile('test/fixtures/formats')).filter((name) => /^\d+\.json$/.test(name));

test.for(samples.map((name) => Number.parseInt(name, 10)))(
  "data in format %i opens whole, in today's schema",
  async (format) => {
    const fixture = packageFile('test/fixtures/formats', String(format));
    const { now, code, pin, key, activityId, rows } = JSON.parse(readFileSync(`${fixture}.json`, 'utf8'));
    const old = new TestServer({ now });
    writeFileSync(databaseFile(old.folder), gunzipSync(readFileSync(`${fixture}.db.gz`)));
    await old.start();
    onTestFinished(() => old.stop());

    expect(shapeOf(old)).toEqual(shapeOf(server));
    for (const [table, count] of Object.entries(rows))
      expect(old.store.count(`SELECT count(*) FROM ${RENAMED[table] ?? table}`), table).toBeGreaterThanOrEqual(count);
    expect((await (await new CookieClient(old.url).signIn(code, pin)).get('/ideas')).text).toContain(
      'Jazz in the park',
    );
    await new TestAgent(old, key).ok('undo_action', { activityId });
  },
);
