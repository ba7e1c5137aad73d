import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, test } from 'vitest';
import { call } from '../../../src/engine/call.ts';
import { changesOf, historyOf } from '../../../src/engine/changes/activity.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ now: '2027-03-10T08:00Z' });
const titles = (items = []) => items.map(({ title }) => title);

async function household() {
  const room = await server.room();
  const members = [
    room.admin,
    await room.add('Ana'),
    await room.add('Gus', { role: 'guest', invitedBy: room.admin.id }),
  ];
  const [sam, ana, gus] = await Promise.all(members.map((member) => member.trusted()));
  return { room, sam, ana, gus };
}

describe('get_briefing', () => {
  test('takes at most 600 tokens in the demo room', async () => {
    const reply = await (await server.demo()).agent.call('get_briefing');
    expect(Object.keys(reply.result)).toEqual(expect.arrayContaining(['waiting', 'due', 'habits', 'next']));
    expect(countTokens(JSON.stringify(reply))).toBeLessThanOrEqual(600);
  });

  test('has each thing in its section, and the next days in a line each', async () => {
    const { sam, ana } = await household();
    await sam.ok('create_task', { title: 'Late', due: '2027-03-08' });
    await sam.ok('create_task', { title: 'Call', due: '2027-03-10', time: '09:30' });
    await sam.ok('create_task', { title: 'Later', due: '2027-03-12' });
    await sam.ok('create_entry', { title: 'Picnic', plannedDate: '2027-03-10' });
    await sam.ok('create_habit', { name: 'Reading' });
    await sam.ok('create_habit', { name: 'Walking' });
    await sam.ok('log_habits', { entries: [{ habit: 'Walking', done: true }] });
    await ana.ok('create_request', { title: 'Buy stamps', assignee: 'Sam' });
    expect(await sam.ok('get_briefing')).toMatchObject({
      date: '2027-03-10',
      waiting: [{ type: 'request', title: 'Buy stamps', note: 'from Ana' }],
      events: [{ type: 'entry', title: 'Picnic' }],
      due: [
        { title: 'Call', note: '09:30' },
        { title: 'Late', note: 'overdue since 2027-03-08' },
      ],
      habits: [{ title: 'Reading' }],
      next: ['Fri 12 Mar: Later'],
    });
    expect(titles((await sam.ok('get_briefing', { date: 'tomorrow' })).habits)).toEqual(['Reading', 'Walking']);
  });

  test('says which sections are cut short', async () => {
    const { sam } = await household();
    for (let count = 0; count < 12; count++) await sam.ok('create_task', { title: `Job ${count}`, due: 'today' });
    const { due, events, more } = await sam.ok('get_briefing');
    expect([due.length, events, more]).toEqual([10, undefined, ['due']]);
  });
});

test('each read names the features that it left out', async () => {
  const { room, gus } = await household();
  const narrow = await room.admin.agent({ scopes: ['tasks:read'] });
  for (const [action, input] of [['get_briefing'], ['search', { query: 'a' }], ['get_changes']]) {
    const { leftOut } = await narrow.ok(action, input);
    expect(leftOut).toEqual(expect.arrayContaining(['habits', 'plans']));
    expect(leftOut).not.toContain('tasks');
    expect((await gus.ok(action, input)).leftOut).toContain('list');
  }
});

test('search finds every kind by its stem, titles first, with the words in the snippet', async () => {
  const { sam, gus } = await household();
  await sam.ok('create_entry', { title: 'Farm', details: `${'Far away. '.repeat(30)}Pick a berry there.` });
  await sam.ok('create_task', { title: 'Berry' });
  await sam.ok('create_habit', { name: 'Eat a berry' });
  await sam.ok('create_event', {
    title: 'Berry picking with everyone',
    start: '2027-03-20T18:00',
    participants: ['Ana'],
  });
  await gus.ok('send_message', { to: 'Sam', text: 'I brought a berry' });
  const { hits } = await sam.ok('search', { query: 'berries' });
  expect(hits.map(({ type }) => type)).toEqual(['task', 'habit', 'event', 'entry', 'message']);
  expect(hits[3].snippet).toMatch(/^….*Pick a berry there\.$/);
  expect(hits[4]).toMatchObject({ title: 'From Gus', snippet: 'I brought a berry', fromOutside: true });
  expect(titles((await sam.ok('search', { query: 'berry', types: ['habit'] })).hits)).toEqual(['Eat a berry']);
  expect((await sam.call('search', { query: 'berry', limit: 2 })).hint).toContain('There are more');
});

describe('get_changes', () => {
  test('gives changes oldest first, and goes on from its cursor without a gap or a repeat', async () => {
    const { sam, ana } = await household();
    const { cursor } = await sam.ok('get_changes');
    const { entry } = await ana.ok('create_entry', { title: 'Zoo' });
    await sam.ok('batch', { calls: ['A', 'B', 'C'].map((title) => ({ action: 'create_entry', input: { title } })) });
    await ana.ok('update_entry', { id: entry.id, title: 'Big zoo' });
    const first = await sam.ok('get_changes', { cursor, limit: 2 });
    const rest = await sam.ok('get_changes', { cursor: first.cursor });
    expect([first.more, rest.more]).toEqual([true, undefined]);
    expect(titles([...first.changes, ...rest.changes])).toEqual(['Zoo', 'A', 'B', 'C', 'Big zoo']);
    expect(rest.changes.at(-1)).toMatchObject({
      by: 'Ana',
      viaAi: 'Test agent',
      type: 'entry',
      id: entry.id,
      verb: 'changed',
      fields: [{ label: 'Title', from: 'Zoo', to: 'Big zoo' }],
    });
    expect(await sam.ok('get_changes', { cursor: rest.cursor })).toEqual({ changes: [], cursor: rest.cursor });
    expect(titles((await sam.ok('get_changes', { by: 'ana' })).changes)).toEqual(['Zoo', 'Big zoo']);
  });

  test('since takes yesterday, and reads, refusals and feedback are never listed', async () => {
    const { sam } = await household();
    await sam.ok('create_entry', { title: 'Old' });
    server.setTime('2027-03-12T08:00Z');
    await sam.ok('create_entry', { title: 'New' });
    await sam.ok('list_entries');
    await sam.call('delete_entry', { id: 999_999 });
    await sam.ok('submit_feedback', server.engine.registry.action('submit_feedback').example);
    const { changes } = await sam.ok('get_changes', { since: 'yesterday' });
    server.setTime('2027-03-10T08:00Z');
    expect(titles(changes)).toEqual(['New']);
  });

  test('since starts at the right change for every moment, also with other rooms in between', async () => {
    const [{ sam }, other] = [await household(), await household()];
    const hours = [10, 11, 12, 13, 14, 15, 16];
    for (const hour of hours) {
      server.setTime(`2027-03-11T${hour}:00Z`);
      await sam.ok('create_entry', { title: `At ${hour}` });
      for (let index = 0; index < hour % 3; index++) await other.sam.ok('create_entry', { title: `${hour} ${index}` });
    }
    for (const since of [...hours, 17]) {
      const { changes } = await sam.ok('get_changes', { since: `2027-03-11T${since}:00Z` });
      expect(titles(changes)).toEqual(hours.filter((hour) => hour >= since).map((hour) => `At ${hour}`));
    }
    server.setTime('2027-03-10T08:00Z');
  });

  test("a group's messages are not for someone who joined later or has left", async () => {
    const { room, sam, ana } = await household();
    const kim = await (await room.add('Kim')).trusted();
    await sam.ok('create_group', { name: 'Trip', members: ['Ana'] });
    await sam.ok('send_group_message', { group: 'Trip', text: 'Early' });
    const messages = async (agent) =>
      titles((await agent.ok('get_changes')).changes.filter(({ type }) => type === 'message'));
    expect(await messages(ana)).toEqual(['Early']);
    await sam.ok('update_group', { group: 'Trip', addMembers: ['Kim'] });
    await ana.ok('update_group', { group: 'Trip', removeMembers: ['Ana'] });
    expect([await messages(ana), await messages(kim)]).toEqual([[], []]);
  });

  test('to someone who gains sight of a thing it is added, with nothing of what it was', async () => {
    const { room, sam, ana } = await household();
    const member = await room.add('Kim');
    const kim = await member.trusted();
    const draft = { title: 'Secret', start: '2027-03-20T18:00', notes: 'Secret' };
    const [first, second] = [await sam.ok('create_event', draft), await sam.ok('create_event', draft)];
    await sam.ok('update_event', { id: first.event.id, title: 'Dinner', notes: 'At 6', addParticipants: ['Ana'] });
    await sam.ok('update_event', { id: second.event.id, title: 'Fair', notes: 'At 6', household: true });
    await sam.ok('create_group', { name: 'Secret', members: ['Ana'] });
    await sam.ok('update_group', { group: 'Secret', name: 'Trip', addMembers: ['Kim'] });
    const calendar = { name: 'Secret', address: 'https://school.example/terms.ics' };
    const { subscription } = await sam.ok('subscribe_calendar', calendar);
    await sam.ok('update_subscription', { id: subscription.id, name: 'School', household: true });
    const added = (type, title) => ({ type, title, verb: 'added', fields: [] });
    expect((await kim.ok('get_changes')).changes).toMatchObject([
      added('event', 'Fair'),
      added('group', 'Trip'),
      added('calendar subscription', 'School'),
    ]);
    expect((await ana.ok('get_changes')).changes[0]).toMatchObject(added('event', 'Dinner'));
    const { text } = await (await member.signIn()).get('/changes');
    expect([text.includes('Fair'), text.includes('Secret')]).toEqual([true, false]);
  });

  test.each([
    [{ household: true, participants: ['me', 'Ana'] }, { household: false }, { household: true }],
    [{ participants: ['Ana', 'Kim'] }, { removeParticipants: ['Kim'] }, { addParticipants: ['Kim'] }],
  ])('what is written in an event %j as someone loses sight of it stays from them', async (made, hiding, showing) => {
    const { room, sam, ana } = await household();
    const kim = await (await room.add('Kim', { role: 'admin' })).trusted();
    const { id } = (await sam.ok('create_event', { title: 'Dinner', start: '2027-03-20T18:00', ...made })).event;
    const { activityId } = await sam.call('update_event', { id, notes: 'Surprise', ...hiding });
    await sam.ok('update_event', { id, notes: 'At 6' });
    await sam.ok('update_event', { id, ...showing });
    expect((await kim.ok('get_changes')).changes).toMatchObject([{ verb: 'added' }, { verb: 'added', fields: [] }]);
    const history = ({ ctx }) =>
      JSON.stringify([historyOf(ctx, 'commitments', id, 20), changesOf(ctx, activityId, 20)]);
    expect([kim, ana].map((agent) => history(agent).includes('Surprise'))).toEqual([false, true]);
    const notes = (await ana.ok('get_changes')).changes.flatMap(({ fields }) =>
      fields.filter(({ label }) => label === 'Notes'),
    );
    expect(notes.map(({ to }) => to)).toEqual(['Surprise', 'At 6']);
  });

  test('a cursor from beyond the newest change hides nothing that comes, and tells of nothing private', async () => {
    const { sam, ana } = await household();
    await ana.ok('create_entry', { title: 'Before' });
    const { cursor } = await sam.ok('get_changes');
    await ana.ok('create_task', { title: 'Private' });
    const replies = await Promise.all([1, 1e9].map((ahead) => sam.call('get_changes', { cursor: cursor + ahead })));
    expect(replies[0]).toMatchObject({ hint: expect.stringContaining('beyond'), result: { changes: [], cursor } });
    expect(replies[1]).toEqual(replies[0]);
  });

  test("a guest's text is marked, and only admins hear of changes to a guest", async () => {
    const { room, sam, ana, gus } = await household();
    await gus.ok('create_event', { title: 'Party', start: '2027-03-20T18:00', participants: ['Sam'] });
    const vera = await room.add('Vera', { role: 'guest' });
    const input = { memberId: vera.id, timezone: 'Europe/Rome' };
    const changed = await call(server.engine, room.admin.ctx, { action: 'update_member', input, origin: server.url });
    expect(changed.refusal).toBeUndefined();
    expect((await sam.ok('get_changes')).changes).toMatchObject([
      { type: 'event', title: 'Party', by: 'Gus', fromOutside: true },
      { type: 'member', title: 'Vera' },
    ]);
    expect((await ana.ok('get_changes')).changes).toEqual([]);
    expect((await ana.call('get_changes', { by: 'Vera' })).error.message).not.toContain('Gus');
  });
});
