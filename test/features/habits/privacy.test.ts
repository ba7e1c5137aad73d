import { beforeAll, describe, expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { tablesHolding, trackedRows } from '../../support/state.ts';

const server = useServer();
const SECRET = /sobriety|relapse/i;
const people = {};
let owner;
let secrets;

beforeAll(async () => {
  const room = await server.room();
  owner = await room.add('Alex');
  Object.assign(people, { admin: room.admin, member: await room.add('Robin') });
  const agent = await owner.agent();
  const { habit } = await agent.ok('create_habit', { name: 'Sobriety', kind: 'alcohol' });
  const { activityId } = await agent.call('log_habits', { entries: [{ habit: habit.id, note: 'A relapse' }] });
  const careful = await owner.agent({ autonomy: 'confirm' });
  const { approvalId } = await careful.call('log_habits', { entries: [{ habit: habit.id, drinks: 2 }] });
  secrets = { id: habit.id, activityId, approvalId };
});

test('the owner sees what the others must not', async () => {
  const person = await owner.signIn();
  for (const path of ['/habits', `/habits/${secrets.id}`, '/settings/agents', `/approvals/${secrets.approvalId}`]) {
    expect((await person.get(path)).text, path).toMatch(SECRET);
  }
});

describe.each(['admin', 'member'])('another %s', (who) => {
  test("'s agent is answered about a habit's id as about one that never was", async () => {
    const agent = await people[who].trusted();
    const before = trackedRows(server);
    const asking = (habit) => [
      ['log_habits', { entries: [{ habit }] }],
      ['clear_checkins', { entries: [{ habit, date: 'today' }] }],
      ['get_streaks', { habits: [habit] }],
      ['update_habit', { habit, name: 'Mine' }],
      ['archive_habit', { habit }],
      ['lookup', { query: [habit] }],
    ];
    const answers = async (id) => {
      const replies = await Promise.all(asking(id).map(([action, input]) => agent.call(action, input)));
      return JSON.stringify(replies).replace(new RegExp(`(“|"query":")${id}`, 'g'), '$1N');
    };
    expect(await answers(secrets.id)).toBe(await answers(999_999));
    expect((await agent.call('undo_action', { activityId: secrets.activityId })).error.code).toBe('not_found');
    expect((await agent.call('get_approval', { id: secrets.approvalId })).error.code).toBe('not_found');
    expect(trackedRows(server)).toEqual(before);
  });

  test("'s agent finds no trace in anything that it can read, nor by trying the name", async () => {
    const agent = await people[who].trusted();
    const reads = server.engine.registry.actions.filter((action) => action.readOnly);
    expect(reads.map(({ name }) => name)).toEqual(expect.arrayContaining(['get_snapshot', 'list_activity']));
    for (const { name, example } of reads) {
      expect(JSON.stringify(await agent.call(name, example)), name).not.toMatch(SECRET);
    }
    expect((await agent.ok('lookup', { query: 'drinks' })).results[0]).toMatchObject({ candidates: [] });
    expect((await agent.call('create_habit', { name: 'Sobriety', dryRun: true })).status).toBe('dry_run');
  });

  test('finds no trace on any page', async () => {
    const person = await people[who].signIn();
    for (const path of ['/habits', '/settings/agents']) {
      const { status, text } = await person.get(path);
      expect([status, SECRET.exec(text)?.[0]], path).toEqual([200, undefined]);
    }
    for (const path of [`/habits/${secrets.id}`, `/habits/${secrets.id}/edit`]) {
      const { status, text } = await person.get(path);
      expect([status, SECRET.exec(text)?.[0]], path).toEqual([404, undefined]);
    }
    const approval = await person.get(`/approvals/${secrets.approvalId}`);
    expect(approval.status).toBe(403);
    expect(/<main.*<\/main>/s.exec(approval.text)[0]).not.toMatch(/sobriety|habit|check-in/i);
  });
});

test('removing a member shows nothing of their habits, and erases them', async () => {
  const room = await server.room();
  const leaver = await room.add('Kim');
  const own = await leaver.agent();
  await own.ok('create_habit', { name: 'Juggling' });
  await own.ok('log_habits', { entries: [{ habit: 'Juggling', note: 'Juggling five' }] });
  const agent = await room.admin.trusted();
  const preview = await agent.call('remove_member', { memberId: leaver.id, dryRun: true });
  expect(preview.status).toBe('dry_run');
  expect(JSON.stringify(preview)).not.toContain('Juggling');
  await agent.ok('remove_member', { memberId: leaver.id });
  expect(tablesHolding(server, 'Juggling')).toEqual([]);
});
