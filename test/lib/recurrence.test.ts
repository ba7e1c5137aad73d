import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays, dayNumber, WEEKDAYS } from '../../src/lib/time/days.ts';
import { describeRepeat, describeSeries } from '../../src/lib/time/describe-repeat.ts';
import { addMonths, monthRange } from '../../src/lib/time/months.ts';
import { dayTest, firstOccurrence, occurrences } from '../../src/lib/time/recurrence.ts';
import { seriesOf } from '../../src/lib/time/repeat.ts';
import { RuleError, readRule, repeatOfSeries } from '../../src/lib/time/rrule.ts';
import { instantAt, withOffset } from '../../src/lib/time/zones.ts';
import { SEED } from '../support/seed.ts';

/** Whether a repeat gives a day, asked of that day alone. */
function gives({ every, interval, days, week }, start, date) {
  const [first, day] = [new Date(start), new Date(date)];
  const weekday = (time) => (time.getUTCDay() + 6) % 7;
  const distance = (day - first) / 86_400_000;
  const onWeekday = days ? days.includes(WEEKDAYS[weekday(day)]) : weekday(day) === weekday(first);
  if (every === 'day') return distance % interval === 0;
  if (every === 'week') return onWeekday && Math.floor((distance + weekday(first)) / 7) % interval === 0;
  const months = (day.getUTCFullYear() - first.getUTCFullYear()) * 12 + day.getUTCMonth() - first.getUTCMonth();
  if (months % (every === 'year' ? 12 * interval : interval) !== 0) return false;
  const length = new Date(Date.UTC(day.getUTCFullYear(), day.getUTCMonth() + 1, 0)).getUTCDate();
  if (!week) return day.getUTCDate() === Math.min(first.getUTCDate(), length);
  return onWeekday && (week === -1 ? day.getUTCDate() > length - 7 : Math.ceil(day.getUTCDate() / 7) === week);
}

const SPAN = 2600;
const weekdays = fc.subarray([...WEEKDAYS], { minLength: 1 });
const starts = fc.oneof(
  fc.nat(1500).map((days) => addDays('2026-01-01', days)),
  fc.constantFrom('2027-01-29', '2027-01-30', '2027-01-31', '2027-02-28', '2028-02-29', '2027-04-30', '2027-12-31'),
);
const repeats = fc
  .tuple(
    fc.oneof(
      fc.record({ every: fc.constantFrom('day', 'week', 'month', 'year') }),
      fc.record({ every: fc.constant('week'), days: weekdays }),
      fc.record({ every: fc.constantFrom('month', 'year'), days: weekdays, week: fc.constantFrom(1, 2, 3, 4, -1) }),
    ),
    fc.constantFrom(1, 1, 2, 3, 5, 365),
    fc.oneof(
      fc.constant({}),
      fc.record({ count: fc.integer({ min: 1, max: 20 }) }),
      fc.record({ until: fc.nat(SPAN).map((days) => addDays('2027-01-01', days)) }),
    ),
  )
  .map(([pattern, interval, end]) => ({ ...pattern, interval, ...end }));

test('a repeat gives the days of a day-by-day model, however they are asked for', () => {
  fc.assert(
    fc.property(repeats, starts, fc.integer({ min: -20, max: 900 }), (repeat, start, offset) => {
      const all = Array.from({ length: SPAN }, (_, index) => addDays(start, index))
        .filter((date) => gives(repeat, start, date) && date <= (repeat.until ?? date))
        .slice(0, repeat.count);
      const series = seriesOf(repeat, start);
      const range = { from: addDays(start, offset), to: addDays(start, offset + 400) };
      expect(occurrences(series, range)).toEqual(all.filter((date) => date >= range.from && date <= range.to));

      const next = firstOccurrence(series, range.from);
      expect(next < addDays(start, SPAN) ? next : undefined).toBe(all.find((date) => date >= range.from));

      const includes = dayTest(series);
      const asked = Array.from({ length: 70 }, (_, index) => addDays(range.from, index)).filter(
        (date) => date >= start && date <= (series.until ?? date),
      );
      expect(asked.filter((date) => includes(dayNumber(date)))).toEqual(asked.filter((date) => all.includes(date)));
    }),
    { seed: SEED, numRuns: 300 },
  );
});

test('an endless repeat has a next day, however far off', () => {
  expect(firstOccurrence(seriesOf({ every: 'year', interval: 365 }, '2028-02-29'), '2028-03-01')).toBe('2393-02-28');
  for (const [every, next] of [
    ['day', '2999-01-01'],
    ['week', '2999-01-04'],
    ['month', '2999-01-31'],
    ['year', '2999-01-31'],
  ]) {
    expect(firstOccurrence(seriesOf({ every, interval: 1 }, '1800-01-31'), '2999-01-01')).toBe(next);
  }
});

const daysOf = (series) => occurrences(series, { from: '2027-01-01', to: '2028-12-31' }).slice(0, 4).join(' ');

test.each([
  ['FREQ=MONTHLY', '2027-01-31', '2027-01-31 2027-03-31 2027-05-31 2027-07-31'],
  ['RRULE:freq=monthly;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1;COUNT=2', '2027-01-29', '2027-01-29 2027-02-26'],
  ['FREQ=WEEKLY;BYDAY=MO;COUNT=3', '2027-01-02', '2027-01-02 2027-01-04 2027-01-11'],
  ['FREQ=MONTHLY;BYDAY=+1MO;COUNT=2', '2027-01-02', '2027-01-02 2027-01-04'],
  ['FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU;WKST=SU', '2027-01-05', '2027-01-05 2027-01-17 2027-01-19 2027-01-31'],
  ['FREQ=YEARLY;BYWEEKNO=20;BYDAY=MO', '2027-05-17', '2027-05-17 2028-05-15'],
  ['FREQ=YEARLY;BYMONTH=02;BYMONTHDAY=29;BYHOUR=9', '2024-02-29', '2028-02-29'],
  ['FREQ=YEARLY', '1604-03-05', '2027-03-05 2028-03-05'],
  ['FREQ=DAILY;UNTIL=20270103;', '2027-01-02', '2027-01-02 2027-01-03'],
])('a calendar file’s %s from %s', (rule, start, days) => {
  expect(daysOf(readRule(rule, start))).toBe(days);
});

test('UNTIL is an instant, which the last day’s start must not pass', () => {
  const until = (end, time, zone) => readRule(`FREQ=DAILY;UNTIL=${end}`, '2027-01-01', { time, zone }).until;
  expect(until('20270110T080000Z', '09:00', 'Europe/Madrid')).toBe('2027-01-10');
  expect(until('20270110T075959Z', '09:00', 'Europe/Madrid')).toBe('2027-01-09');
  expect(until('20270110T200000Z', '09:00', 'Pacific/Auckland')).toBe('2027-01-11');
  expect(until('20270110', '23:30', 'America/New_York')).toBe('2027-01-10');
});

test.each([
  ['FREQ=SECONDLY', 'more often'],
  ['FREQ=DAILY;BYHOUR=1,2', 'more often'],
  ['FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30', 'no days'],
  ['FREQ=WEEKLY;BYDAY=MO;BYSETPOS=3', 'no days'],
  ['FREQ=DAILY;COUNT=999999999', 'number of its repeats'],
  ['FREQ=YEARLY;RSCALE=HEBREW', 'kind of calendar'],
  ['FREQ=DAILY;INTERVAL=0', 'cannot be read'],
  ['FREQ=WEEKLY;BYDAY=XX', 'cannot be read'],
  ['FREQ=DAILY;UNTIL=soon', 'cannot be read'],
  ['FREQ=DAILY;UNTIL=20270230', 'cannot be read'],
  ['FREQ=DAILY\nEXDATE:20270103', 'cannot be read'],
  [`FREQ=YEARLY;BYYEARDAY=${'1,'.repeat(200)}1`, 'cannot be read'],
  ['', 'cannot be read'],
])('the rule %j is refused', (rule, why) => {
  expect(() => readRule(rule, '2027-01-02')).toThrow(RuleError);
  expect(() => readRule(rule, '2027-01-02')).toThrow(why);
});

test('a rule becomes a repeat only where that gives the same days', () => {
  const repeat = (rule, start) => repeatOfSeries(readRule(rule, start));
  expect(repeat('FREQ=MONTHLY;BYDAY=MO;BYSETPOS=1', '2027-01-04')).toEqual({
    every: 'month',
    interval: 1,
    days: ['mon'],
    week: 1,
  });
  expect(repeat('FREQ=WEEKLY;WKST=SU;COUNT=2', '2027-01-04')).toEqual({
    every: 'week',
    interval: 1,
    until: '2027-01-11',
  });
  expect(repeat('FREQ=MONTHLY;BYMONTHDAY=-1', '2027-01-31')).toEqual({ every: 'month', interval: 1 });
  expect(repeat('FREQ=MONTHLY', '2027-01-31')).toBeUndefined();
  expect(repeat('FREQ=MONTHLY;BYMONTHDAY=1,15', '2027-01-01')).toBeUndefined();
  expect(repeat('FREQ=WEEKLY;BYDAY=MO', '2027-01-02')).toBeUndefined();
});

test('repeats and rules in words', () => {
  expect([
    describeRepeat({ every: 'day', interval: 1 }),
    describeRepeat({ every: 'week', interval: 2, days: ['mon', 'thu'], count: 6 }),
    describeRepeat({ every: 'month', interval: 1, days: ['fri'], week: -1, until: '2027-06-25' }),
    describeRepeat({ every: 'day', interval: 90, afterDone: true }),
    describeSeries(readRule('FREQ=YEARLY;BYMONTH=3,10;BYMONTHDAY=1,22', '2027-03-01')),
  ]).toEqual([
    'every day',
    'every 2 weeks on Mon and Thu, 6 times',
    'every month on the last Fri, until Fri 25 Jun 2027',
    'every 90 days from when it was last done',
    'every year on the first and 22nd day in March and October',
  ]);
});

test('a time that the clock skips is moved on, and one that it repeats is the first', () => {
  const at = (date) => withOffset(instantAt(date, '02:30', 'Europe/Madrid'), 'Europe/Madrid');
  expect(at('2027-03-28')).toBe('2027-03-28T03:30+02:00');
  expect(at('2027-10-31')).toBe('2027-10-31T02:30+02:00');
});

test('months', () => {
  expect([addMonths('2027-01-31', 1), addMonths('2027-01', -13)]).toEqual(['2027-02', '2025-12']);
  expect(monthRange('2028-02-10')).toEqual({ from: '2028-02-01', to: '2028-02-29' });
});
