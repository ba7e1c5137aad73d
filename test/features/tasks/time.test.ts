import { describe, expect, test } from 'vitest';
import { sendReminders } from '../../../src/features/tasks/reminders.ts';
import { insertTask } from '../../../src/features/tasks/task.ts';
import { addDays } from '../../../src/lib/time/days.ts';
import { DAY, HOUR } from '../../../src/lib/time/durations.ts';
import { ownServer } from '../../support/server.ts';
import { useFixture } from './fixture.ts';

const fixture = useFixture();
const { server, call, ok, add, get, titles } = fixture;

async function finish(title, fields = {}, figure = {}) {
  return (await ok('complete_task', { id: (await add(title, fields)).id, ...figure })).task;
}

describe('postponing', () => {
  test('moves a task and its reminder to tomorrow, and advises from the third time', async () => {
    const { id } = await add('Tax', { due: 'yesterday', time: '19:00', remindAt: '2027-01-05T18:00', myDay: true });
    const replies = [];
    for (let count = 0; count < 3; count++) replies.push(await call('postpone_task', { id }));
    expect(replies.map((reply) => /splitting it, asking someone, or dropping it/.test(reply.summary))).toEqual([
      false,
      false,
      true,
    ]);
    expect(await get(id)).toMatchObject({
      due: '2027-01-07',
      time: '19:00',
      remindAt: '2027-01-07T18:00+00:00',
      postponed: 3,
    });
    expect(await titles({ view: 'my_day' })).toEqual([]);
  });

  test('takes the reminder of a long overdue task no further than tomorrow', async () => {
    const { id } = await add('Tax', { due: '2026-12-01', remindAt: 'today 18:00' });
    expect((await ok('postpone_task', { id })).task.remindAt).toBe('2027-01-07T18:00+00:00');
  });

  test('says so if tomorrow is earlier than the task was due', async () => {
    const { id } = await add('Tax', { due: '2027-02-01' });
    expect((await call('postpone_task', { id })).summary).toMatch(/earlier: it was due Mon 1 Feb/);
  });
});

describe('advancing', () => {
  test("moves a job due today on a day, and puts any other in tomorrow's My Day", async () => {
    const due = await add('Thesis', { due: 'today', time: '09:00' });
    const later = await add('Shed', { due: '2027-02-01', myDay: true });
    expect((await ok('advance_task', { id: due.id })).task).toEqual({
      ...due,
      due: '2027-01-07',
      advances: 1,
      totalMinutes: 30,
      totalApproximate: true,
    });
    expect((await ok('advance_task', { id: later.id })).task).toMatchObject({
      due: '2027-02-01',
      myDayOn: '2027-01-07',
    });
    expect(await titles({ view: 'my_day' })).toEqual([]);
    server.advance(DAY);
    expect(await titles({ view: 'my_day' })).toEqual(['Thesis', 'Shed']);
  });

  test('counts once when retried, and can be undone', async () => {
    const job = await add('Thesis', { due: 'today' });
    const { activityId } = await call('advance_task', { id: job.id, minutesSpent: 60 });
    expect((await call('advance_task', { id: job.id, minutesSpent: 60 })).replayed).toBe(true);
    await ok('undo_action', { activityId });
    expect(await get(job.id)).toEqual(job);
    expect((await ok('get_task_stats')).counts.finished).toBe(0);
  });
});

describe('time spent', () => {
  test('without a figure: steps, then the list’s median, then the overall median, then 30', async () => {
    const calculated = async (fields) => (await finish('Any', fields)).minutesSpent;
    expect(await calculated({ list: 'Home' })).toBe(30);
    for (const minutesSpent of [7, 18]) await finish('Dust', { list: 'Home' }, { minutesSpent, minutesSource: 'user' });
    for (const minutesSpent of [61, 100, 200]) await finish('Report', { list: 'Work' }, { minutesSpent });
    await finish('Blink', { list: 'Quick' }, { minutesSpent: 1 });
    expect(await calculated({ list: 'Home', steps: ['a', 'b', 'c'] })).toBe(45);
    expect(await calculated({ steps: Array.from({ length: 17 }, (_, n) => `Step ${n}`) })).toBe(240);
    expect(await calculated({ list: 'Home' })).toBe(15);
    expect(await calculated({ list: 'Work' })).toBe(100);
    expect(await calculated({ list: 'Quick' })).toBe(5);
    expect(await calculated({ list: 'Empty' })).toBe(40);
  });

  test("the reply gives figure and source, and an agent's figure is an estimate", async () => {
    const reply = await call('complete_task', { id: (await add('Dust')).id });
    expect(reply.summary).toBe('Completed “Dust” in ≈ 30 min (calculated).');
    expect((await finish('Mop', {}, { minutesSpent: 12 })).minutesSource).toBe('estimate');
    const { id } = await add('Wax');
    for (const figure of [{ minutesSpent: 1441 }, { minutesSource: 'user' }]) {
      expect((await call('complete_task', { id, ...figure })).error.code).toBe('invalid_input');
    }
  });

  test('reopening drops only a calculated time, and an update corrects or clears one', async () => {
    const reopened = async ({ id }) => (await ok('update_task', { id, status: 'open' })).task;
    expect((await reopened(await finish('Dust'))).minutesSpent).toBeUndefined();
    const { id } = await reopened(await finish('Mop', { steps: ['Fill'] }, { minutesSpent: 50 }));
    expect((await ok('complete_task', { id })).task.minutesSpent).toBe(50);
    expect((await ok('update_task', { id, minutesSource: 'user' })).task).toMatchObject({
      minutesSpent: 50,
      minutesSource: 'user',
    });
    expect((await ok('update_task', { id, clear: ['minutesSpent'] })).task).not.toHaveProperty('minutesSource');
  });

  test('statistics count tasks and advances by day, list, project and source', async () => {
    const job = await add('Paint', { list: 'Home', projects: ['Room', 'Spring'], due: '2027-01-01' });
    await ok('advance_task', { id: job.id, minutesSpent: 90, minutesSource: 'user' });
    server.advance(DAY);
    await finish('Mop', { list: 'Home', projects: ['Spring'] }, { minutesSpent: 20 });
    await finish('Call', { steps: ['Dial'] });
    expect(await ok('get_task_stats', { from: '2027-01-01' })).toEqual({
      from: '2027-01-01',
      to: '2027-01-07',
      counts: { finished: 3, completed: 2, advances: 1, open: 1, overdue: 1 },
      timeSpent: {
        minutes: 125,
        approximate: true,
        byDay: [
          { date: '2027-01-06', count: 1, minutes: 90 },
          { date: '2027-01-07', count: 2, minutes: 35, approximate: true },
        ],
        byList: [
          { name: 'Home', count: 2, minutes: 110, approximate: true },
          { count: 1, minutes: 15, approximate: true },
        ],
        byProject: [
          { name: 'Spring', count: 2, minutes: 110, approximate: true },
          { name: 'Room', count: 1, minutes: 90 },
        ],
        bySource: [
          { source: 'calculated', count: 1, minutes: 15, approximate: true },
          { source: 'estimate', count: 1, minutes: 20, approximate: true },
          { source: 'user', count: 1, minutes: 90 },
        ],
      },
    });
    expect((await ok('get_task_stats', { from: 'today' })).counts.finished).toBe(2);
    expect((await call('get_task_stats', { from: '2025-01-01' })).error.message).toMatch(/366 days/);
  });

  test("a task is done on the member's own day", async () => {
    await fixture.newRoom({ timezone: 'America/New_York' });
    server.setTime('2027-01-03T02:00Z');
    expect((await finish('Late one')).doneOn).toBe('2027-01-02');
  });
});

describe('reminders', () => {
  async function reminded() {
    await sendReminders(server.engine);
    return server.store.values('SELECT text FROM notifications WHERE memberId = ?', fixture.sam.id);
  }

  test('one that fell due while the server was down arrives once', async () => {
    await add('Bins', { remindAt: '2027-01-06T11:00' });
    expect(await reminded()).toEqual([]);
    await server.running.stop();
    server.advance(DAY);
    await server.start();
    expect(await reminded()).toEqual(['Reminder: Bins']);
    await server.restart();
    expect(await reminded()).toEqual(['Reminder: Bins']);
  });

  test('a running server sends one, and takes it up for push, by itself', async () => {
    const running = await ownServer({ now: '2027-01-06T10:00Z', realTimers: true });
    await (await (await running.room()).admin.agent()).ok('create_task', {
      title: 'Bins',
      remindAt: '2027-01-06T11:00',
    });
    running.advance(HOUR);
    await expect
      .poll(() => running.store.all('SELECT text, queued FROM notifications'))
      .toEqual([{ text: 'Reminder: Bins', queued: 0 }]);
  });

  test('going off blocks no undo, an undo sets none off again, and a new time does', async () => {
    const made = await call('create_task', { title: 'Bins', remindAt: '2027-01-06T11:00' });
    const { id } = made.result.task;
    server.advance(HOUR);
    await reminded();
    await ok('undo_action', { activityId: (await call('delete_task', { id })).activityId });
    expect(await reminded()).toHaveLength(1);
    const moved = await call('update_task', { id, remindAt: '2027-01-06T12:00' });
    server.advance(HOUR);
    expect(await reminded()).toHaveLength(2);
    await ok('undo_action', { activityId: moved.activityId });
    expect(await reminded()).toHaveLength(2);
    await ok('undo_action', { activityId: made.activityId });
  });

  test('none comes from a dry run, a finished task, or a repeat that starts with its reminder past', async () => {
    await call('create_task', { title: 'Rehearsed', remindAt: '2027-01-06T11:00', dryRun: true });
    await finish('Finished', { remindAt: '2027-01-06T11:00' });
    const { id } = await add('Floss', { due: 'yesterday', repeat: { every: 'day' } });
    await ok('update_task', { id, remindAt: '2027-01-05T08:00', status: 'done' });
    server.advance(2 * HOUR);
    expect(await reminded()).toEqual([]);
  });
});

test('statistics add up over more tasks than one query tallies', async () => {
  const { admin } = await server.room();
  const agent = await admin.trusted();
  const { ctx } = admin;
  const { store } = server;
  await store.write(() =>
    store.capture.ignoring(() => {
      for (let index = 0; index < 4500; index++) {
        const minutes = { minutesSpent: 2, minutesSource: index === 1 ? 'estimate' : 'user' };
        insertTask(ctx, { title: 'Sweep', status: 'done', doneOn: `2020-01-0${2 - (index % 2)}`, ...minutes }, []);
      }
    }),
  );
  const { counts, timeSpent } = await agent.ok('get_task_stats', { from: '2020-01-01', to: '2020-01-31' });
  expect(counts.finished).toBe(4500);
  expect(timeSpent.byDay).toEqual([
    { date: '2020-01-01', count: 2250, minutes: 4500, approximate: true },
    { date: '2020-01-02', count: 2250, minutes: 4500 },
  ]);
});

test('statistics that are too long for one reply say from which day to go on', async () => {
  const { id } = await add('Practise');
  const days = Array.from({ length: 366 }, (_, index) => addDays('2026-01-06', index));
  const advance = { taskId: id, memberId: fixture.sam.id, minutesSpent: 1000, minutesSource: 'estimate' };
  const { store } = server;
  await store.write(() =>
    store.capture.ignoring(() => days.map((doneOn) => store.insert('taskAdvances', { ...advance, doneOn }))),
  );
  // A year of days fits in a reply by itself, but not beside 200 long project names.
  for (let task = 0; task < 10; task++) {
    const projects = Array.from({ length: 20 }, (_, index) => `${task}.${index} `.padEnd(60, '"'));
    await finish(`Task ${task}`, { projects }, { minutesSpent: 1 });
  }
  const { summary, hint, result } = await call('get_task_stats', { from: days[0] });
  expect(summary).toBe('10 tasks finished and 366 advances made from Tue 6 Jan 2026 to Wed 6 Jan, in ≈ 366010 min.');
  expect(hint).toBe(`byDay ends early. Go on with from ${result.nextFrom}.`);
  const rest = await ok('get_task_stats', { from: result.nextFrom });
  expect([...result.timeSpent.byDay, ...rest.timeSpent.byDay].map(({ date }) => date)).toEqual(days);
});
