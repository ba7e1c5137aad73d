import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { addDays, WEEKDAYS, weekdayOf } from '../../../src/lib/time/days.ts';
import { SEED } from '../../support/seed.ts';
import { useFixture } from './fixture.ts';

const fixture = useFixture();
const { server, call, ok, add, get, titles } = fixture;

/** Completes a task, then its next one, and so on. Gives those next ones. */
async function series(task, length) {
  const made = [task];
  while (made.length <= length) made.push((await ok('complete_task', { id: made.at(-1).id })).next);
  return made.slice(1);
}

const days = async (task, length) => (await series(task, length)).map((next) => next.due);

test('the next one has the steps unticked, the list and projects, and no time spent', async () => {
  const fields = { notes: 'Both bins', list: 'Home', projects: ['Chores'], steps: ['Paper'], myDay: true };
  const { id } = await add('Bins', { due: 'today', repeat: { every: 'week' }, ...fields });
  await ok('update_task', { id, tickSteps: ['Paper'] });
  const { next } = await ok('complete_task', { id, minutesSpent: 10 });
  expect(next).toEqual({
    id: expect.any(Number),
    title: 'Bins',
    status: 'open',
    due: '2027-01-13',
    repeat: { every: 'week', interval: 1 },
    notes: 'Both bins',
    list: 'Home',
    projects: ['Chores'],
    steps: [{ id: 1, title: 'Paper', done: false }],
    viaAi: 'Test agent',
  });
  expect(await call('complete_task', { id })).toMatchObject({ undoable: false, result: { next: { id: next.id } } });
});

test('in Berlin a daily 07:00 task and its reminder keep their hour when the clocks go forward', async () => {
  await fixture.newRoom({ timezone: 'Europe/Berlin' });
  const task = await add('Pills', {
    due: '2027-03-27',
    time: '07:00',
    remindAt: '2027-03-27T06:50',
    repeat: { every: 'day' },
  });
  const [next] = await series(task, 1);
  expect(next).toMatchObject({ due: '2027-03-28', time: '07:00', remindAt: '2027-03-28T06:50+02:00' });
});

test('a reminder in the hour that the clocks skip is back at its time the day after', async () => {
  await fixture.newRoom({ timezone: 'Europe/Berlin' });
  const task = await add('Feed', { due: '2027-03-27', remindAt: '2027-03-27T02:30', repeat: { every: 'day' } });
  expect((await series(task, 2)).map((next) => next.remindAt)).toEqual([
    '2027-03-28T03:30+02:00',
    '2027-03-29T02:30+02:00',
  ]);
});

test('the day of the month comes back after a short month, and 29 February in a leap year', async () => {
  expect(await days(await add('Rent', { due: '2027-01-31', repeat: { every: 'month' } }), 3)).toEqual([
    '2027-02-28',
    '2027-03-31',
    '2027-04-30',
  ]);
  expect(await days(await add('Leap', { due: '2028-02-29', repeat: { every: 'year', interval: 2 } }), 2)).toEqual([
    '2030-02-28',
    '2032-02-29',
  ]);
});

test('weekdays start on the first that fits, and go only with weeks', async () => {
  const task = await add('Gym', { repeat: { every: 'week', interval: 2, days: ['thu', 'mon'] } });
  expect([task.due, ...(await days(task, 3))]).toEqual(['2027-01-07', '2027-01-18', '2027-01-21', '2027-02-01']);
  const { error } = await call('create_task', { title: 'Odd', repeat: { every: 'month', days: ['mon'] } });
  expect(error.message).toMatch(/weekly/);
});

test('days that have gone by are skipped, but not today', async () => {
  expect(await days(await add('Floss', { due: '2026-12-01', repeat: { every: 'day' } }), 2)).toEqual([
    '2027-01-06',
    '2027-01-07',
  ]);
});

test('giving only a new due day keeps the repeat and the time, and moves the series and its reminder', async () => {
  const { id } = await add('Choir', {
    due: 'today',
    time: '19:00',
    remindAt: 'today 18:00',
    repeat: { every: 'week' },
  });
  const { task } = await ok('update_task', { id, due: '2027-01-08' });
  expect(task).toMatchObject({ time: '19:00', remindAt: '2027-01-08T18:00+00:00', repeat: { every: 'week' } });
  expect(await days(task, 1)).toEqual(['2027-01-15']);
});

test('postponing one leaves the series on its days', async () => {
  const task = await add('Choir', { due: 'today', repeat: { every: 'week' } });
  await ok('postpone_task', { id: task.id });
  const [next] = await series(task, 1);
  expect([next.due, next.postponed]).toEqual(['2027-01-13', undefined]);
});

test('reopening removes the next one', async () => {
  const task = await add('Bins', { due: 'today', repeat: { every: 'week' }, projects: ['Chores'] });
  const [next] = await series(task, 1);
  await ok('update_task', { id: task.id, status: 'open' });
  expect((await call('get_task', { id: next.id })).error.code).toBe('not_found');
  expect(await get(task.id)).toEqual(task);
});

test.each([
  ['postpone_task', {}],
  ['update_task', { notes: 'Glass too' }],
  ['update_task', { projects: ['Chores'] }],
])('after %s %j the next one outlives an undo and a reopening, and is not made twice', async (action, edit) => {
  const { id } = await add('Bins', { due: 'today', repeat: { every: 'week' } });
  const { activityId, result } = await call('complete_task', { id });
  const { task: edited } = await (await fixture.sam.agent()).ok(action, { id: result.next.id, ...edit });
  expect((await call('undo_action', { activityId })).error.code).toBe('undo_conflict');
  await ok('update_task', { id, status: 'open' });
  expect(await get(edited.id)).toEqual(edited);
  await ok('complete_task', { id });
  expect(await titles()).toEqual(['Bins']);
});

/** The days of a series after its first, by calendar arithmetic that shares nothing with the product's. */
function expectedDays({ every, interval, days: weekdays }, start, length) {
  const first = Temporal.PlainDate.from(start);
  const periods = Array.from({ length: length + 1 }, (_, n) => first.add({ [`${every}s`]: n * interval }));
  const inWeek = (date) =>
    WEEKDAYS.flatMap((day, index) => (weekdays.includes(day) ? date.add({ days: index + 1 - date.dayOfWeek }) : []));
  return (weekdays ? periods.flatMap(inWeek) : periods)
    .map(String)
    .filter((date) => date > start)
    .slice(0, length);
}

test('any repeat, in any zone, keeps its days, its time and its reminder’s wall clock', async () => {
  const zones = [
    'Europe/Berlin',
    'America/Denver',
    'America/Santiago',
    'Australia/Lord_Howe',
    'Asia/Kathmandu',
    'Pacific/Kiritimati',
  ];
  // Month ends, and the days on which those zones change their clocks.
  const edges = [
    '2027-01-31',
    '2027-03-14',
    '2027-03-28',
    '2027-04-04',
    '2027-08-31',
    '2027-09-05',
    '2027-10-03',
    '2027-10-31',
    '2027-11-07',
    '2028-02-29',
  ];
  const interval = fc.integer({ min: 1, max: 3 });
  const cases = fc.record({
    timezone: fc.constantFrom(...zones),
    due: fc
      .tuple(fc.constantFrom(...edges), fc.constantFrom(0, 0, 1, 2, 7))
      .map(([edge, early]) => addDays(edge, -early)),
    time: fc.constantFrom('00:00', '01:30', '02:15', '07:00', '23:30'),
    repeat: fc.oneof(
      fc.record({ every: fc.constantFrom('day', 'day', 'week', 'month', 'month', 'year'), interval }),
      fc.record({ every: fc.constant('week'), interval, days: fc.subarray([...WEEKDAYS], { minLength: 1 }) }),
    ),
  });
  const holds = fc.asyncProperty(cases, async ({ timezone, due: given, time, repeat }) => {
    let due = given;
    while (repeat.days && !repeat.days.includes(weekdayOf(due))) due = addDays(due, 1);
    const at = (date, clock) => Temporal.PlainDateTime.from(`${date}T${clock}`).toZonedDateTime(timezone);
    // A time that the clocks skip on the first day is stored as the one that they show.
    const asked = at(due, time).toPlainTime().toString().slice(0, 5);
    await ok('update_member', { memberId: fixture.sam.id, timezone });
    server.setTime(at(due, '23:59').epochMilliseconds);
    const task = await add('Repeat', { due: given, time, repeat, remindAt: `${due}T${time}`, notes: timezone });
    const expected = expectedDays(repeat, due, 4).map((date) => [date, time, at(date, asked).epochMilliseconds]);
    expect((await series(task, 4)).map((next) => [next.due, next.time, Date.parse(next.remindAt)])).toEqual(expected);
  });
  await fc.assert(holds, { seed: SEED, numRuns: 80 });
});
