import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { beforeAll, describe, expect, test } from 'vitest';
import { CookieClient } from '../../scripts/support/cookie-client.ts';
import { times } from '../../scripts/support/times.ts';
import { findRecoveryCode } from '../../src/auth/recovery-codes.ts';
import { packageFile } from '../../src/lib/paths.ts';
import { using } from '../../src/store/backup.ts';
import { MIGRATIONS } from '../../src/store/migrations/index.ts';
import { databaseFile } from '../../src/store/open.ts';
import { approveOnPage } from '../engine/scene.ts';
import { TestMember } from '../support/room.ts';
import { TestServer } from '../support/server.ts';
import { callAs, makeSample } from './sample.ts';

// Format 1's sample has its own shape, and is opened by upgrade.test.ts.
const FORMATS = times(MIGRATIONS.length, (index) => index + 2);

const fileOf = (format, ending) => packageFile('test/fixtures/formats', `${format}.${ending}`);

async function opened({ data, facts }, work) {
  const server = new TestServer({ now: facts.now });
  writeFileSync(databaseFile(server.folder), data);
  await server.start();
  try {
    const members = facts.members.map(({ id, name, pin, cookies }) =>
      Object.assign(new TestMember({ server, code: facts.code }, id, name, pin), {
        browser: Object.assign(new CookieClient(server.url), { cookies: new Map(cookies) }),
      }),
    );
    return await work(server, members);
  } finally {
    await server.stop();
  }
}

/** The sample's tracked tables, each with the query for the columns that it had. */
function queriesOf({ data }, { engine }) {
  return using(new Database(data), (db) =>
    engine.registry.tables.flatMap(({ name }) => {
      const pairs = db.pragma(`table_info(${name})`).map((column) => `'${column.name}', "${column.name}"`);
      return pairs.length > 0 ? `SELECT '${name} ' || json_object(${pairs}) FROM ${name}` : [];
    }),
  );
}

const rowsIn = (db, queries) => new Set(queries.flatMap((sql) => db.prepare(sql).pluck().all()));

/** Approves each waiting request, and then undoes the old changes from the newest. Gives the rows that each changed. */
function outcomesOf(sample) {
  return opened(sample, async (server, members) => {
    const { store } = server;
    const queries = queriesOf(sample, server);
    const memberOf = (memberId) => members.find(({ id }) => id === memberId);
    const waiting = store.all("SELECT id, memberId, action FROM approvals WHERE status = 'pending' ORDER BY id");
    const changes = store.all('SELECT id, memberId, action FROM activity WHERE reversible ORDER BY id DESC');
    const outcomes = {};
    let rows = rowsIn(store.db, queries);
    function record(name, status) {
      const before = rows;
      rows = rowsIn(store.db, queries);
      const only = (these, others) => [...these].filter((row) => !others.has(row)).sort();
      outcomes[name] = { status, gone: only(before, rows), made: only(rows, before) };
    }
    for (const { id, memberId, action } of waiting) {
      const { browser, pin } = memberOf(memberId);
      await approveOnPage(browser, id, { pin });
      record(`approve ${id} ${action}`, store.value('SELECT status FROM approvals WHERE id = ?', id));
      // So that the next request, and the undos, find the room as it was.
      const activityId = store.value("SELECT reply ->> 'activityId' FROM approvals WHERE id = ?", id);
      record(`undo approval ${id}`, (await callAs(memberOf(memberId), 'undo_action', { activityId })).status);
    }
    for (const { id: activityId, memberId, action } of changes) {
      const reply = await callAs(memberOf(memberId), 'undo_action', { activityId });
      record(`undo ${activityId} ${action}`, reply.status ?? reply.error.code);
    }
    return outcomes;
  });
}

/** A format that is not released has no sample yet, so a new one is made. `FREEZE=1` keeps it. */
async function sampleOf(format) {
  if (format === FORMATS.at(-1) && !existsSync(fileOf(format, 'json'))) {
    const sample = await makeSample();
    if (!process.env.FREEZE) return sample;
    const outcomes = await outcomesOf(sample);
    writeFileSync(fileOf(format, 'db.gz'), gzipSync(sample.data));
    writeFileSync(fileOf(format, 'outcomes.json.gz'), gzipSync(JSON.stringify(outcomes)));
    writeFileSync(fileOf(format, 'json'), `${JSON.stringify(sample.facts, null, 2)}\n`);
  }
  const [data, outcomes] = ['db.gz', 'outcomes.json.gz'].map((end) => gunzipSync(readFileSync(fileOf(format, end))));
  return { data, facts: JSON.parse(readFileSync(fileOf(format, 'json'))), outcomes: JSON.parse(outcomes) };
}

describe.for(FORMATS)('the sample of format %i', (format) => {
  let sample;
  beforeAll(async () => {
    sample = await sampleOf(format);
  });

  test('has rows in each tracked table, and they are as they were', () =>
    opened(sample, (server) => {
      const empty = server.engine.registry.tables.filter(({ name }) => sample.facts.rows[name] === 0);
      expect(empty.map(({ name }) => name)).toEqual([]);
      const queries = queriesOf(sample, server);
      expect(rowsIn(server.store.db, queries)).toEqual(using(new Database(sample.data), (db) => rowsIn(db, queries)));
    }));

  test('has waiting requests and undos that do what they did', async () => {
    const outcomes = await outcomesOf(sample);
    const statuses = Object.values(outcomes).map(({ status }) => status);
    expect(statuses.filter((status) => status === 'approved').length).toBeGreaterThan(15);
    expect(statuses.filter((status) => status === 'done').length).toBeGreaterThan(100);
    if (sample.outcomes) expect(outcomes).toEqual(sample.outcomes);
  });

  test("keeps its sign-ins and links, and shows nobody another's private things", () =>
    opened(sample, async ({ store, url }, members) => {
      expect(findRecoveryCode({ store }, sample.facts.recoveryCode).memberId).toBe(members[0].id);
      for (const path of Object.values(sample.facts.links))
        expect((await new CookieClient(url).get(path)).status, path).toBe(200);
      const marked = store.values(`SELECT '/activity/' || id FROM activity WHERE summary LIKE '%(only%'
        UNION ALL SELECT '/approvals/' || id FROM approvals WHERE preview LIKE '%(only%'`);
      const pages = [
        '/today',
        '/changes',
        '/notes',
        '/calendar',
        '/inbox',
        '/search?q=only',
        '/settings/agents/activity',
      ];
      for (const { name, browser } of members) {
        const seen = new Set();
        for (const path of [...pages, '/api/account/export', ...marked])
          for (const [, owner] of (await browser.get(path)).text.matchAll(/\(only(\w+)\)/g)) seen.add(owner);
        expect([...seen]).toEqual([name]);
      }
    }));
});
