import { expect, test } from 'vitest';
import { hasScope } from '../../src/engine/access/permissions.ts';
import { audienceNow } from '../../src/engine/changes/audience.ts';
import { change } from '../../src/engine/changes/change.ts';
import { columnsOfField } from '../../src/engine/changes/rows.ts';
import { copiedEvent, replaceCopy } from '../../src/features/plans/subscriptions/copy.ts';
import { listen } from '../support/events.ts';
import { registry } from '../support/registry.ts';
import { useServer } from '../support/server.ts';

const server = useServer({ now: '2027-03-10T08:00Z' });
const PREFIX = 'zqx';
const privateTables = registry.tables.filter(({ name }) => registry.thingTable(name).audience !== 'room');

/** The columns of free text: those that are shown as they are, and are not one of a few values. */
function textColumns(table) {
  const sql = server.store.value('SELECT sql FROM sqlite_schema WHERE name = ?', table.name);
  return Object.entries(table.fields)
    .flatMap(([key, field]) => (field.show ? [] : columnsOfField(table, key)))
    .filter((column) => new RegExp(`\\b${column} TEXT(?![^,]*CHECK)`).test(sql));
}

/** Runs `work` as one real change by this person, so that it is logged and announced. */
function asChange(member, table, work) {
  const { actions } = registry.featureOfTable(table);
  const run = (ctx) => ({ summary: work(ctx), result: {} });
  return change(member.ctx, { ...actions.find((action) => !action.readOnly), run }, {}, {});
}

/** Every row in the room that is not the whole household's, with someone who may see it. */
function privateRows(room) {
  const members = [room.admin, room.partner];
  return privateTables.flatMap((table) => {
    const thingTable = registry.thingTable(table.name);
    return server.store.all(`SELECT * FROM ${table.name}`).flatMap((row) => {
      const thing = table.partOf ? server.store.find(thingTable.name, { id: row[table.partOf.column] }) : row;
      const audience = audienceNow(room.admin.ctx, thingTable, thing);
      const owner = audience !== 'room' && members.find(({ id }) => audience.includes(id));
      return owner ? { table, row, audience, owner, scope: registry.readScopeOf(thingTable) } : [];
    });
  });
}

async function plantMarkers(room) {
  const planted = [];
  for (const { table, row, owner, ...sight } of privateRows(room)) {
    const columns = textColumns(table).filter((column) => !/^[\d#]/.test(row[column] ?? ''));
    // A chat's card has no text of its own.
    if (columns.length === 0 || columns.every((column) => row[column] === null && row.commitmentId)) continue;
    const marker = `${PREFIX}${planted.length}x`;
    const { activityId } = await asChange(owner, table, (ctx) => {
      const key = Object.fromEntries(ctx.store.capture.shape(table.name).key.map((column) => [column, row[column]]));
      const values = Object.fromEntries(columns.map((column) => [column, `${marker} ${row[column] ?? ''}`.trim()]));
      for (const [column, derive] of Object.entries(table.derived ?? {}))
        values[column] = derive({ ...row, ...values }, ctx);
      ctx.store.update(table.name, key, values);
      return `Planted ${marker}.`;
    });
    planted.push({ marker, table: table.name, activityId, ...sight });
  }
  return planted;
}

/** Private text that is in no plain column of a tracked table: an occurrence's, an alias, and a calendar's copy. */
async function plantOtherMarkers(room, planted, { eventId, sharedCalendarId }) {
  const marked = (scope) => {
    const marker = `${PREFIX}${planted.length}x`;
    planted.push({ marker, scope, audience: [room.admin.id] });
    return marker;
  };
  const texts = () => Object.fromEntries(['title', 'place', 'notes'].map((name) => [name, marked('plans:read')]));
  const agent = await room.admin.trusted();
  await agent.ok('update_event', { id: eventId, occurrence: '2027-03-13', ...texts() });
  await agent.ok('update_habit', { habit: 'run', aliases: [marked('habits:read')] });
  const timing = { starts: '2027-03-10', ends: null, zone: null, time: null, rule: null, until: null };
  const copy = (isPrivate) => [
    copiedEvent({ uid: 'a', timing, texts: texts(), exceptions: [], isPrivate, isFree: false }, 'address'),
  ];
  await server.store.write(() => {
    replaceCopy(server.engine, room.ids.subscription, copy(false));
    replaceCopy(server.engine, sharedCalendarId, copy(true));
    const leftOut = marked('plans:read');
    server.store.run(
      'REPLACE INTO subscriptionFetches (subscriptionId, nextAt, leftOut) VALUES (?, ?, ?)',
      sharedCalendarId,
      Number.MAX_SAFE_INTEGER,
      leftOut,
    );
  });
}

/** All that an agent is told, by channel. */
async function ask(agent, activityIds = []) {
  const changes = [];
  for (let cursor = 0, more = true; more; ) {
    changes.push(await agent.call('get_changes', { cursor, limit: 200 }));
    ({ cursor, more } = changes.at(-1).result);
  }
  return {
    search: [
      await agent.call('search', { query: PREFIX, limit: 200 }),
      await agent.call('search', { query: 'e', limit: 3 }),
    ],
    calendar: [
      await agent.call('get_agenda', { to: '2027-04-30' }),
      await agent.call('get_calendar'),
      (await agent.call('get_subscriptions')).result?.subscriptions.map(({ events, leftOut }) => [events, leftOut]),
      await agent.call('find_free_time', { people: ['Sam', 'Alex'] }),
    ],
    briefing: [await agent.call('get_briefing'), await agent.call('get_briefing', { date: '2027-03-13' })],
    changes: [...changes, await agent.call('get_changes', { since: '2030-01-01' })],
    errors: [
      await agent.call('get_changes', { by: 'nobody' }),
      await agent.call('search', { query: 'e', types: ['nothing'] }),
      ...(await Promise.all(activityIds.map((activityId) => agent.call('undo_action', { activityId })))),
    ],
  };
}

async function pagesOf(member) {
  const browser = await member.signIn();
  const texts = [];
  for (const path of [
    '/today',
    `/search?q=${PREFIX}`,
    '/more',
    '/calendar',
    '/calendar?view=week',
    '/calendar?view=list',
  ])
    texts.push((await browser.get(path)).text);
  for (let path = '/changes'; path; path = /href="(\/changes\?before=\d+)"/.exec(texts.at(-1))?.[1])
    texts.push((await browser.get(path)).text);
  return texts;
}

const markersIn = (value) => [...new Set(JSON.stringify(value).match(new RegExp(`${PREFIX}\\d+x`, 'g')))];

test('private text reaches nobody else, and leaves no trace in what they are told', async () => {
  const room = await server.demo();
  await room.agent.ok('submit_feedback', registry.action('submit_feedback').example);
  const series = { title: 'Run', start: '2027-03-10T18:00', repeat: { every: 'day' } };
  const { event } = await room.agent.ok('create_event', series);
  await room.agent.ok('update_event', { id: event.id, occurrence: '2027-03-11', title: 'Long run', place: 'Park' });
  const calendar = { name: 'Club', address: `https://club.example/all.ics`, household: true };
  const { subscription } = await (await room.admin.trusted()).ok('subscribe_calendar', calendar);
  const others = [
    await room.add('Kim'),
    await room.add('Ada', { role: 'admin' }),
    await room.add('Gus', { role: 'guest' }),
  ];
  const scopes = [...new Set(privateRows(room).map(({ scope }) => scope))].filter((scope) => scope !== 'read');
  const allBut = (missing) => registry.presetScopes('full').filter((scope) => !missing.includes(scope));
  const strangers = await Promise.all(others.map((member) => member.agent()));
  const own = await room.admin.agent();
  const agents = [
    own,
    await room.partner.agent(),
    ...strangers,
    ...(await Promise.all(
      [scopes, ...scopes.map((scope) => [scope])].map((missing) => room.admin.agent({ scopes: allBut(missing) })),
    )),
  ];
  const streams = await Promise.all(agents.map((agent) => listen(agent)));
  const askStrangers = () => Promise.all(strangers.map((agent) => ask(agent)));
  const before = await askStrangers();

  const planted = await plantMarkers(room);
  const withText = privateTables.filter((table) => textColumns(table).length > 0).map(({ name }) => name);
  const things = withText.filter((name) => !registry.table(name).partOf);
  expect(
    planted.map(({ table }) => table),
    'the demo room has a private row in each',
  ).toEqual(expect.arrayContaining(things));
  await plantOtherMarkers(room, planted, { eventId: event.id, sharedCalendarId: subscription.id });
  expect(await askStrangers()).toEqual(before);

  const hiddenFrom = (ctx) =>
    planted
      .filter(({ audience, scope }) => !audience.includes(ctx.member.id) || !hasScope(ctx, scope))
      .map(({ marker }) => marker);
  const leaks = (ctx, told) => markersIn(told).filter((marker) => hiddenFrom(ctx).includes(marker));
  for (const [index, agent] of agents.entries()) {
    // A stream keeps its order, so once this has come, nothing earlier is still to come.
    const title = `Last ${index}`;
    if (agent.ctx.member.role === 'guest') await agent.ok('create_task', { title });
    else await own.ok('create_entry', { title });
    await streams[index].next(({ data }) => data.title === title);
    const told = {
      ...(await ask(
        agent,
        planted.slice(0, 3).map(({ activityId }) => activityId),
      )),
      stream: streams[index].events,
    };
    expect(leaks(agent.ctx, told), `agent ${index}`).toEqual([]);
    if (agent !== own) continue;
    for (const channel of ['search', 'calendar', 'briefing', 'changes', 'stream'])
      expect(markersIn(told[channel]), channel).not.toEqual([]);
    expect(markersIn(told.calendar), 'a calendar’s copy').toContain(planted.at(-4).marker);
  }
  for (const member of [room.admin, room.partner, ...others])
    expect(leaks(member.ctx, await pagesOf(member)), member.name).toEqual([]);
  expect(markersIn(await pagesOf(room.admin))).not.toEqual([]);

  // Were any of it counted, its going would show.
  const beforeRemoval = await askStrangers();
  for (const { table, row, owner } of privateRows(room)
    .filter(({ table }) => !table.partOf)
    .reverse()) {
    await asChange(owner, table, (ctx) => {
      ctx.store.delete(table.name, { id: row.id });
      return 'Removed.';
    });
  }
  expect(await askStrangers()).toEqual(beforeRemoval);
});
