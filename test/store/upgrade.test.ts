import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { CookieClient } from '../../scripts/support/cookie-client.ts';
import { changesOf } from '../../src/engine/changes/activity.ts';
import { packageFile } from '../../src/lib/paths.ts';
import { databaseFile } from '../../src/store/open.ts';
import { approveOnPage } from '../engine/scene.ts';
import { TestAgent, TestMember } from '../support/room.ts';
import { TestServer } from '../support/server.ts';
import { App } from '../surfaces/oauth/app.ts';

const file = (ending) => readFileSync(packageFile('test/fixtures/formats', `1-household.${ending}`));
const { now, code, members, pins, aiPin, keys, cookies, oauth } = JSON.parse(file('json'));
const { undos, approvals } = JSON.parse(gunzipSync(file('outcomes.json.gz')));
const old = new Database(gunzipSync(file('db.gz')));
const inOld = (sql, ...values) => old.prepare(sql).all(...values);

function opened(env = {}) {
  const made = new TestServer({ now, env });
  writeFileSync(databaseFile(made.folder), old.serialize());
  return made.start();
}

let server;
beforeAll(async () => {
  server = await opened();
});
afterAll(() => server.stop());

const memberOf = (on, name) => new TestMember({ server: on, code }, members[name], name, pins[name]);
const oldTables = inOld('SELECT name FROM sqlite_schema').map(({ name }) => name);
const tablesOf = ({ engine }) =>
  engine.registry.tables.map(({ name }) => name).filter((name) => oldTables.includes(name));
const oldColumns = new Set(
  oldTables.flatMap((table) => old.pragma(`table_info(${table})`).map(({ name }) => `${table}.${name}`)),
);
oldColumns.delete('entries.tickChanges');

function comparable([table, stored]) {
  // A reminder's zone is now stored only if it is not its member's.
  const row = stored.remindLocal ? { ...stored, remindLocal: stored.remindLocal.slice(0, 16) } : stored;
  const columns = Object.entries(row).filter(([column]) => oldColumns.has(`${table}.${column}`));
  return JSON.stringify([table, Object.fromEntries(columns.sort(([a], [b]) => a.localeCompare(b)))]);
}

/** The tracked rows, in the shape of format 1. */
function rowsOf(on) {
  const steps = ({ id }) =>
    on.store
      .all('SELECT number AS id, title, done FROM taskSteps WHERE taskId = ? ORDER BY position, number', id)
      .map((step) => ({ ...step, done: step.done === 1 }));
  const shaped = (table, { duplicateKey, ...row }) =>
    table === 'tasks' ? { ...row, likeness: duplicateKey, steps: JSON.stringify(steps(row)) } : row;
  const withoutNewFeatures = (row) => {
    const features = JSON.parse(row.features);
    expect(features.splice(-3)).toEqual(['checklists', 'chores', 'notes']);
    return { ...row, features: JSON.stringify(features) };
  };
  return tablesOf(on).flatMap((table) =>
    on.store
      .all(`SELECT * FROM ${table}`)
      .map((row) => comparable([table, table === 'rooms' ? withoutNewFeatures(row) : shaped(table, row)])),
  );
}

/** Does something on a copy, and expects it to change the rows that the old release changed, in the same way. */
function expectOutcome({ by, gone, made }, work, also = undefined) {
  return server.onCopy(async (copy) => {
    const before = rowsOf(copy);
    const browser = await (by === 'Sam' ? browserWith(copy, cookies.person) : memberOf(copy, by).signIn());
    await work(browser, pins[by], copy);
    const after = rowsOf(copy);
    const only = (rows, others) => rows.filter((row) => !others.includes(row));
    const parsed = (rows) => rows.toSorted().map((row) => JSON.parse(row));
    const [was, is] = [gone.map(comparable), made.map(comparable)];
    if (also) {
      const [table, title, columns] = also;
      const [row] = inOld(`SELECT * FROM ${table} WHERE title = ?`, title);
      was.push(comparable([table, row]));
      is.push(comparable([table, { ...row, ...columns }]));
    }
    expect({ gone: parsed(only(before, after)), made: parsed(only(after, before)) }).toEqual({
      gone: parsed(only(was, is)),
      made: parsed(only(is, was)),
    });
  });
}

async function browserWith({ url }, saved, page = '/settings') {
  const browser = Object.assign(new CookieClient(url), { cookies: new Map(saved) });
  expect((await browser.get(page)).path).toBe(page);
  return browser;
}

test('every row is as it was', () => {
  const rows = tablesOf(server).flatMap((table) =>
    inOld(`SELECT * FROM ${table}`).map((row) => comparable([table, row])),
  );
  expect(rowsOf(server).sort()).toEqual(rows.sort());
});

test('keys, PINs and sign-ins work, and those of a removed member do not', () =>
  server.onCopy(async (copy) => {
    for (const [name, key] of Object.entries(keys))
      expect((await new TestAgent(copy, key).call('whoami')).ok, name).toBe(name !== 'Revoked');
    for (const name of ['Sam', 'Alex', 'Robin'])
      expect((await (await memberOf(copy, name).signIn()).get('/tasks')).path, name).toBe('/tasks');
    await expect(memberOf(copy, 'Kim').signIn()).rejects.toThrow('401');
    for (const pin of [aiPin, pins.Robot]) {
      const ai = await new CookieClient(copy.url).signIn(code, pin, 'ai');
      expect((await ai.get('/api/ai/do/list_entries')).text).toContain('Bowling');
    }
    await browserWith(copy, cookies.person);
    expect((await (await browserWith(copy, cookies.ai, '/api/ai/')).get('/api/ai/do/whoami')).text).toContain('Alex');
  }));

test('a connected app goes on calling and refreshing', async () => {
  const same = await opened({ OURLIST_URL: oauth.issuer });
  onTestFinished(() => same.stop());
  const app = new App(same, oauth.clientId);
  expect(await app.status(oauth)).toBe(200);
  expect(await app.status(await app.refresh(oauth))).toBe(200);
});

const actionOf = (table, id) => inOld(`SELECT action FROM ${table} WHERE id = ?`, id)[0].action;

test.for(Object.keys(approvals).map((id) => [actionOf('approvals', id), Number(id)]))(
  'a waiting %s (%i) does what it would have done',
  ([, id]) =>
    expectOutcome(approvals[id], async (browser, pin, { store }) => {
      await approveOnPage(browser, id, { pin });
      expect(store.value('SELECT status FROM approvals WHERE id = ?', id)).toBe('approved');
    }),
);

/** What an undo now does besides: an idea follows the ticks that are left, and a mark covers a thing's parts. */
const BESIDES = {
  40: ['entries', 'Mode festival', { visited: 0, visitedOn: null, changedBy: members.Alex }],
  98: ['tasks', 'Listed (onlySam)', { viaAi: 'Claude' }],
};

test.for(Object.keys(undos).map((id) => [actionOf('activity', id), Number(id)]))(
  '%s (%i) is undone as it would have been',
  ([, activityId]) =>
    expectOutcome(
      undos[activityId],
      async (browser) => {
        expect((await browser.post('/undo', { activityId })).text).toContain('Undone: ');
      },
      BESIDES[activityId],
    ),
);

/** These name another thing or the currency, which history gives as it is called today. */
const NAMES_SOMETHING = ['To', 'Group', 'Project', 'Ticked'];
const wordsOf = (text) => text?.replace(/EUR|Yes/i, '').match(/[\w.:-]+/g) ?? [];

test('history tells of the same things, and holds every value that it held', () => {
  const heading = ({ thing, id, verb, title }) => [thing, id, verb, thing === 'message' ? '' : title].join(' ');
  for (const { id, memberId } of inOld("SELECT * FROM activity WHERE outcome = 'done' AND NOT isRead")) {
    const reader = ['Alex', 'Robin'].find((name) => members[name] === memberId) ?? 'Sam';
    const was = inOld('SELECT *, thingId AS id FROM history WHERE activityId = ?', id);
    // An agent is given days as format 1 wrote them.
    const { changes } = changesOf({ ...memberOf(server, reader).ctx, connection: { scopes: null } }, id, 100);
    expect(changes.map(heading).sort()).toEqual(was.map(heading).sort());
    for (const row of was) {
      const { fields } = changes.find((change) => heading(change) === heading(row));
      for (const field of JSON.parse(row.fields).filter(({ label }) => !NAMES_SOMETHING.includes(label))) {
        for (const [side, other] of [
          ['from', 'to'],
          ['to', 'from'],
        ]) {
          // A list of steps was given whole, and is now given by what differs.
          const differing = wordsOf(field[side]).filter((word) => !wordsOf(field[other]).includes(word));
          const told = fields.flatMap((one) => wordsOf(one[side]));
          expect(told, `${id} ${field.label}`).toEqual(expect.arrayContaining(differing));
        }
      }
    }
  }
});

test('an event to which someone has since been invited is not removed by undoing its making', () =>
  server.onCopy(async (copy) => {
    const [{ id: activityId }] = inOld("SELECT id FROM activity WHERE summary LIKE '%Party%' ORDER BY id");
    const browser = await browserWith(copy, cookies.person);
    const [{ id: edit }] = inOld("SELECT id FROM activity WHERE id = ? + 1 AND action = 'update_event'", activityId);
    await browser.post('/undo', { activityId: edit });
    expect((await browser.post('/undo', { activityId })).text).toContain('Not undone.');
  }));

test.for(['Sam', 'Alex', 'Robin'])("%s is shown nothing of anyone else's", async (name) => {
  const browser = await memberOf(server, name).signIn();
  const pages = { activity: '/activity', approvals: '/approvals', tasks: '/tasks', commitments: '/plans/events' };
  const paths = Object.entries(pages).flatMap(([table, path]) =>
    inOld(`SELECT id FROM ${table}`).map(({ id }) => `${path}/${id}`),
  );
  const readers = new Set();
  for (const path of ['/settings/agents/activity', '/settings/agents', '/inbox', '/api/account/export', ...paths]) {
    for (const [, names] of (await browser.get(path)).text.matchAll(/\(only(\w+)\)/g)) {
      expect(names, path).toContain(name);
      readers.add(names);
    }
  }
  expect([...readers].sort()).toEqual({ Sam: ['Sam', 'SamAlex'], Alex: ['Alex', 'SamAlex'], Robin: [] }[name]);
});
