import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { SEED } from '../../support/seed.ts';
import { useServer } from '../../support/server.ts';
import { Diary, datesFrom, plus } from './model.ts';

const server = useServer();
const HOUR = 3_600_000;
const AMOUNT = { check: 'count', count: 'count', alcohol: 'drinks', caffeine: 'caffeineMg' };
const ZONES = [
  'America/New_York',
  'Europe/Berlin',
  'Australia/Lord_Howe',
  'Pacific/Kiritimati',
  'Pacific/Pago_Pago',
  'America/Santiago',
];
// Shortly before New Year, and before clocks change in each of those zones that changes them.
const STARTS = ['2026-12-28', '2027-03-11', '2027-03-25', '2027-04-01', '2027-09-02', '2027-10-28', '2027-11-04'];

const between = (min, max) => fc.integer({ min, max });
const kinds = fc.constantFrom(
  { kind: 'check' },
  { kind: 'count', timesPerDay: 3 },
  { kind: 'alcohol' },
  { kind: 'caffeine', dailyLimit: 2 },
);
const schedules = fc.oneof(
  fc.constant({ schedule: 'daily' }),
  fc.record({ timesPerWeek: between(1, 7) }),
  fc.record({ intervalDays: between(1, 12) }),
);
const steps = fc.oneof(
  { weight: 4, arbitrary: fc.record({ wait: between(1, 50) }) },
  { weight: 4, arbitrary: fc.record({ log: between(0, 3), ago: fc.constantFrom(0, 0, 0, 1, 2, 5) }) },
  { weight: 2, arbitrary: fc.record({ goodRun: between(2, 12), ago: fc.oneof(between(0, 15), between(70, 100)) }) },
  fc.record({ clear: between(0, 6) }),
  fc.record({ archiveFor: fc.oneof(between(0, 200), between(0, 2400)) }),
);
const lives = fc.record({
  zone: fc.constantFrom(...ZONES),
  start: fc.constantFrom(...STARTS),
  hour: between(0, 100),
  goal: fc.tuple(kinds, schedules),
  steps: fc.array(steps, { minLength: 5, maxLength: 14 }),
});

test('streaks, percentages and counts agree with a diary kept day by day', async () => {
  const agents = {};
  for (const timezone of ZONES) agents[timezone] = await (await server.room({ timezone })).admin.trusted();
  let made = 0;

  async function live({ zone, start, hour, goal: [kind, schedule], steps }) {
    const agent = agents[zone];
    const today = () =>
      Temporal.Instant.fromEpochMilliseconds(server.now()).toZonedDateTimeISO(zone).toPlainDate().toString();
    server.setTime(Date.parse(start) + hour * HOUR);
    const { habit } = await agent.ok('create_habit', { name: `Habit ${++made}`, ...kind, ...schedule });
    const diary = new Diary(habit, today());
    const logging = (ago, amount) => {
      const date = plus(today(), -ago);
      diary.log(date, amount);
      return { date: ago === 0 ? undefined : date, entries: [{ habit: habit.id, [AMOUNT[habit.kind]]: amount }] };
    };

    for (const step of steps) {
      if ('wait' in step) server.advance(step.wait * HOUR);
      if ('log' in step) await agent.ok('log_habits', logging(step.ago, step.log));
      if ('goodRun' in step) {
        const amount = AMOUNT[habit.kind] === 'count' ? 3 : 0;
        const inputs = Array.from({ length: step.goodRun }, (_, day) => logging(step.ago + day, amount));
        await agent.ok('batch', { calls: inputs.map((input) => ({ action: 'log_habits', input })) });
      }
      if ('clear' in step) {
        const date = plus(today(), -step.clear);
        diary.logged.delete(date);
        await agent.ok('clear_checkins', { entries: [{ habit: habit.id, date }] });
      }
      if ('archiveFor' in step) {
        const first = plus(today(), ['good', 'missed'].includes(diary.logged.get(today())) ? 1 : 0);
        await agent.ok('archive_habit', { habit: habit.id });
        server.advance(step.archiveFor * HOUR);
        await agent.ok('archive_habit', { habit: habit.id, archived: false });
        for (const date of datesFrom(first, plus(today(), -1))) diary.archived.add(date);
      }
      const { date, habits } = await agent.ok('get_streaks', { habits: [habit.id] });
      expect(date).toBe(today());
      expect(habits).toEqual([{ id: habit.id, name: habit.name, ...diary.progress(today()) }]);
    }

    const range = { start: plus(today(), -120), end: today() };
    const days = diary.days(today()).filter(({ date }) => date >= range.start && date <= range.end);
    const count = (status) => days.filter((day) => day.status === status).length;
    expect((await agent.ok('get_range', range)).habits.find(({ id }) => id === habit.id)).toMatchObject({
      good: count('good'),
      partial: count('partial'),
      missed: count('missed'),
      notLogged: count('not_logged'),
    });
  }

  await fc.assert(fc.asyncProperty(lives, live), { seed: SEED, numRuns: 60 });
});
