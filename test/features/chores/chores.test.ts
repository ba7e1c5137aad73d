import { beforeEach, expect, test } from 'vitest';
import { chores } from '../../../src/features/chores/index.ts';
import { calendarOf } from '../../../src/features/data/calendar.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const WEEKLY = { title: 'Take out the bins', repeat: { every: 'week', days: ['mon'] }, turns: ['me', 'Alex'] };

// A Wednesday.
beforeEach(() => server.setTime('2027-01-06T12:00Z'));

async function scene(settings = {}) {
  const room = await server.room(settings);
  const partner = await room.add('Alex');
  return { room, partner, sam: await room.admin.trusted(), alex: await partner.trusted() };
}

const save = async (agent, input) => (await agent.ok('save_chore', input)).chore;
const complete = async (agent, input = {}) => (await agent.ok('complete_chore', { chore: 'bins', ...input })).chore;
const tally = async (agent, input = {}) =>
  Object.fromEntries((await agent.ok('list_chores', input)).tally.map(({ name, count }) => [name, count]));

test('missed weeks are one overdue chore, which two people ticking complete once', async () => {
  const { sam, alex } = await scene();
  expect(await save(sam, WEEKLY)).toMatchObject({ due: '2027-01-11', turn: 'Sam' });
  server.setTime('2027-02-02T12:00Z');
  expect((await sam.ok('list_chores')).chores).toMatchObject([{ due: '2027-01-11', overdue: true }]);
  const results = await Promise.all(
    [sam, alex].map((agent) => agent.ok('complete_chore', { chore: 'bins', by: 'Sam' })),
  );
  expect(results.filter(({ alreadyDone }) => alreadyDone)).toHaveLength(1);
  expect((await sam.ok('list_chores', { person: 'Alex' })).chores).toMatchObject([{ due: '2027-02-08' }]);
  expect(await tally(sam)).toEqual({ Sam: 1, Alex: 0 });
  expect(await tally(sam, { to: '2027-02-01' })).toEqual({ Sam: 0, Alex: 0 });
});

test('a turn is handed over once, to a child too, and a skip keeps it', async () => {
  const { room, sam } = await scene();
  await room.add('Kim', { role: 'guest' });
  await sam.ok('add_child', { name: 'Mia' });
  const { id: chore } = await save(sam, WEEKLY);
  expect((await sam.call('save_chore', { chore, turn: 'Kim' })).error.code).toBe('not_found');
  expect(await save(sam, { chore, turn: 'Mia' })).toMatchObject({ turn: 'Mia', turns: ['Sam', 'Alex'] });
  expect(await complete(sam, { skip: true })).toMatchObject({ due: '2027-01-18', turn: 'Mia' });
  expect((await sam.call('complete_chore', { chore, due: '2027-01-11' })).error.code).toBe('conflict');
  expect(await complete(sam, { by: 'Mia' })).toMatchObject({ due: '2027-01-25', turn: 'Alex' });
  for (const [turns, turn] of [
    [['Sam', 'Mia', 'Alex'], 'Alex'],
    [['Mia', 'Alex'], 'Alex'],
    [['me', 'Alex'], 'Sam'],
    [['Alex', 'me'], 'Alex'],
  ])
    expect((await save(sam, { chore, turns })).turn).toBe(turn);
  expect((await save(sam, { chore, repeat: { every: 'week', days: ['thu'] } })).due).toBe('2027-01-07');
  expect((await save(sam, { chore, clear: ['turns'] })).turn).toBeUndefined();
});

test('a chore without a repeat, or at its end, leaves the list and stays in the tally', async () => {
  const { sam, alex } = await scene();
  await save(sam, { title: 'Wash the bins' });
  expect((await sam.call('complete_chore', { chore: 'bins', skip: true })).error.code).toBe('invalid_input');
  expect((await complete(sam)).due).toBeUndefined();
  expect((await alex.ok('complete_chore', { chore: 'Wash the bins' })).alreadyDone).toBe(true);
  await save(sam, { ...WEEKLY, repeat: { every: 'day', count: 2 } });
  await complete(alex, { due: (await complete(alex)).due });
  expect((await sam.ok('list_chores')).chores).toEqual([]);
  expect(await tally(sam)).toEqual({ Sam: 1, Alex: 2 });
});

test('completing takes nothing, but skipping does, and so does a move behind a completion', async () => {
  const { room, alex } = await scene();
  const titles = [...'ABCDEF'];
  for (const title of titles) await save(alex, { ...WEEKLY, title, turns: ['Sam', 'Alex'] });
  const agent = await room.admin.agent();
  const status = async (...steps) => {
    const calls = titles.flatMap((chore) => steps.map(([action, input]) => ({ action, input: { chore, ...input } })));
    return (await agent.call('batch', { calls })).status;
  };
  expect(await status(['complete_chore', { skip: true }])).toBe('pending_approval');
  expect(await status(['complete_chore'], ['save_chore', { turn: 'Sam' }])).toBe('pending_approval');
  expect(await status(['complete_chore'])).toBe('done');
  expect((await agent.call('delete_chore', { chore: 'A' })).status).toBe('pending_approval');
});

test('a deleted chore stays in the tally and comes back counted once, even after someone who did it has left', async () => {
  const { partner, sam, alex } = await scene();
  await save(sam, WEEKLY);
  await complete(alex);
  const { activityId } = await sam.call('delete_chore', { chore: WEEKLY.title });
  expect(await tally(sam)).toEqual({ Sam: 0, Alex: 1 });
  await sam.ok('remove_member', { memberId: partner.id });
  await sam.ok('undo_action', { activityId });
  expect((await sam.ok('list_chores')).chores).toMatchObject([{ turn: 'Sam', turns: ['Sam'] }]);
  expect(await tally(sam)).toEqual({ Sam: 0, Alex: 1 });
});

test("the reminder comes on the room's morning, once, also across a restart and an undo", async () => {
  const { room, partner, sam } = await scene({ timezone: 'Pacific/Auckland' });
  await save(sam, { ...WEEKLY, turn: 'Alex' });
  const reminded = async () => {
    await server.runJobs();
    const sql = "SELECT memberId FROM notifications WHERE memberId IN (?, ?) AND url LIKE '/chores/%' ORDER BY id";
    return server.store.values(sql, room.admin.id, partner.id);
  };
  server.setTime('2027-01-11T07:59+13:00');
  expect(await reminded()).toEqual([]);
  server.setTime('2027-01-11T09:30+13:00');
  await server.restart();
  expect(await reminded()).toEqual([partner.id]);
  await sam.ok('undo_action', { activityId: (await sam.call('complete_chore', { chore: 'bins' })).activityId });
  await server.restart();
  expect(await reminded()).toEqual([partner.id]);
  await complete(sam);
  server.setTime('2027-01-18T08:00+13:00');
  expect(await reminded()).toEqual([partner.id, room.admin.id]);
});

test('the agenda has an overdue chore once, then its coming days, and nothing for a guest', async () => {
  const { room, sam } = await scene();
  await save(sam, WEEKLY);
  server.setTime('2027-01-20T12:00Z');
  const days = async (agent) =>
    (await agent.ok('get_agenda', { from: '2027-01-10', to: '2027-02-02' })).days
      .filter(({ items }) => items.some(({ type }) => type === 'chore'))
      .map(({ date }) => date);
  expect(await days(sam)).toEqual(['2027-01-11', '2027-01-25', '2027-02-01']);
  expect(await days(await (await room.add('Kim', { role: 'guest' })).agent())).toEqual([]);
});

test('chores are in search, Today and the export, and in the feed without a doubled UID', async () => {
  const { room, sam } = await scene();
  await save(sam, WEEKLY);
  await save(sam, { chore: WEEKLY.title, due: 'today', turn: 'Alex', notes: 'Bottles too' });
  await save(sam, { title: 'Mop', turns: ['Sam'] });
  const { ctx } = room.admin;
  expect(await chores.search[0].find(ctx, 'bin bottle', 5)).toMatchObject([{ title: WEEKLY.title }]);
  expect(chores.today(ctx, '2027-01-06').chores.map(({ note }) => note)).toEqual(['Sam’s turn', 'Alex’s turn']);
  expect(new Set([...(await calendarOf(ctx))].join('').match(/^UID:chore.*/gm)).size).toBe(3);
  await complete(sam);
  const [exported] = [...chores.export(ctx).chores].flat();
  expect(exported.completions).toEqual([{ doneOn: '2027-01-06', due: '2027-01-06', by: 'Sam' }]);
});

test('a taken title, a doubled person and a full room are refused', async () => {
  const { sam } = await scene();
  await save(sam, WEEKLY);
  const refusal = async (input) => (await sam.call('save_chore', input)).error.message;
  expect(await refusal({ title: 'take out the BINS' })).toContain('already');
  expect(await refusal({ title: 'Mop', turns: ['me', 'Sam'] })).toContain('twice');
  expect(await refusal({ chore: 'Mop', notes: 'Hall' })).toContain('no such chore');
  for (let number = 1; number < 200; number++) await save(sam, { title: `Chore ${number}` });
  expect(await refusal({ title: 'Mop' })).toContain('up to 200');
});

test("an agent's second completion of a chore on one day waits", async () => {
  const { room, sam } = await scene();
  await save(sam, WEEKLY);
  const agent = await room.admin.agent();
  const { due } = await complete(agent);
  expect((await agent.call('complete_chore', { chore: 'bins', due })).status).toBe('pending_approval');
  server.setTime('2027-01-07T12:00Z');
  expect((await complete(agent)).due).toBe('2027-01-25');
});

test('two skips of one turn skip one, unless the first was undone or the next turn is named', async () => {
  const { sam, alex } = await scene();
  await save(sam, WEEKLY);
  const { activityId } = await sam.call('complete_chore', { chore: 'bins', skip: true });
  for (const due of [undefined, '2027-01-11']) {
    const second = await alex.ok('complete_chore', { chore: 'bins', skip: true, due });
    expect(second).toMatchObject({ alreadyDone: true, chore: { due: '2027-01-18' } });
  }
  await sam.ok('undo_action', { activityId });
  expect((await complete(alex, { skip: true })).due).toBe('2027-01-18');
  expect((await complete(alex, { skip: true, due: '2027-01-18' })).due).toBe('2027-01-25');
  server.setTime('2027-01-07T12:00Z');
  expect((await complete(alex, { skip: true })).due).toBe('2027-02-01');
});

test('a finished chore hides no open one, and emoji tell chores apart', async () => {
  const { sam } = await scene();
  await save(sam, { title: 'Bins' });
  await complete(sam);
  await save(sam, WEEKLY);
  expect((await sam.call('complete_chore', { chore: 'bins' })).error.code).toBe('ambiguous');
  server.setTime('2027-01-07T12:00Z');
  expect((await complete(sam)).title).toBe(WEEKLY.title);
  for (const title of ['Bins!', 'BINS']) {
    const { id } = await save(sam, { title });
    expect((await complete(sam)).id).toBe(id);
  }
  await save(sam, { title: 'Feed 🐈' });
  for (const action of ['save_chore', 'complete_chore', 'delete_chore'])
    expect((await sam.call(action, { chore: 'Feed 🐕' })).error.code).toBe('not_found');
});

test('words that fit two chores are refused with both titles', async () => {
  const { sam } = await scene();
  for (const title of ['Take out the bins', 'Wash the bins']) await save(sam, { title });
  for (const action of ['save_chore', 'complete_chore', 'delete_chore']) {
    const { error } = await sam.call(action, { chore: 'bins' });
    expect(error).toMatchObject({
      code: 'ambiguous',
      message: expect.stringMatching(/Take out the bins.*Wash the bins/),
    });
  }
});

test("the adults are reminded of a child's turn, and of a chore for anyone", async () => {
  const { room, partner, sam } = await scene();
  await room.add('Kim', { role: 'guest' });
  await sam.ok('add_child', { name: 'Mia' });
  await save(sam, { title: 'Feed the cat', due: 'tomorrow', turns: ['Mia'] });
  await save(sam, { title: 'Mop', due: 'tomorrow' });
  server.setTime('2027-01-07T12:00Z');
  for (let check = 0; check < 2; check++) await server.runJobs();
  const sql = `SELECT memberId, text FROM notifications n JOIN members m ON m.id = memberId
    WHERE roomId = ? AND url LIKE '/chores/%' ORDER BY text, memberId`;
  expect(server.store.all(sql, room.id)).toEqual(
    ['For anyone today: Mop', 'Mia’s turn today: Feed the cat'].flatMap((text) =>
      [room.admin, partner].map(({ id }) => ({ memberId: id, text })),
    ),
  );
});

test("a person's tick stays when their agent's, which came first, is undone", async () => {
  const { room, sam } = await scene();
  const { id } = await save(sam, WEEKLY);
  const { activityId } = await sam.call('complete_chore', { chore: 'bins' });
  await (await room.admin.signIn()).post(`/chores/${id}/complete`, { due: '2027-01-11' });
  expect((await sam.call('undo_action', { activityId })).error.code).toBe('undo_conflict');
});
