import { addDays, WEEKDAYS, type Weekday } from './days.ts';
import { nthOccurrence, occurrenceDays, requireOccurrence, type Series, weekdayCode } from './recurrence.ts';
import { FREQUENCIES, PERIODS, type Period, type Repeat, seriesOf } from './repeat.ts';
import { localParts } from './zones.ts';

/** A rule that cannot be kept. Its message is fit for a person. */
export class RuleError extends Error {}

const MAX_RULE_LENGTH = 250;
const MAX_COUNT = 5000;
const MAX_INTERVAL = 1000;
/** The weekdays of the calendar come round after 28 years. */
const CYCLE_DAYS = 28 * 366;

const DAY_CODE = `(?:${WEEKDAYS.map(weekdayCode).join('|')})`;
const NTH_WEEKDAY = new RegExp(`^(-?\\d\\d?)?(${DAY_CODE})$`);
const within =
  (most: number, signed = true) =>
  (value: string): boolean =>
    /^-?[1-9]\d*$/.test(value) && Math.abs(Number(value)) <= most && (signed || Number(value) > 0);

/** The parts that decide days, in the order in which they are written, each with the test of one of its values. */
const DAY_PARTS: Record<string, (value: string) => boolean> = {
  FREQ: (value) => Object.values(FREQUENCIES).includes(value),
  INTERVAL: within(MAX_INTERVAL, false),
  BYMONTH: within(12, false),
  BYWEEKNO: within(53),
  BYYEARDAY: within(366),
  BYMONTHDAY: within(31),
  BYDAY: (value) => NTH_WEEKDAY.test(value) && within(53)(value.slice(0, -2) || '1'),
  BYSETPOS: within(366),
  WKST: (value) => WEEKDAYS.map(weekdayCode).includes(value),
};
const TIME_PARTS = ['BYHOUR', 'BYMINUTE', 'BYSECOND'];

type RuleParts = Partial<Record<string, string[]>>;

/** The values of each part of a rule, each once and without a plus sign or leading zeros. */
export function partsOf(rule: string): RuleParts {
  const parts = rule
    .toUpperCase()
    .replace(/^RRULE:|[\s+]/g, '')
    .split(';')
    .filter(Boolean);
  return Object.fromEntries(
    parts.map((part) => {
      const [name, values = ''] = part.split('=');
      return [name, [...new Set(values.split(',').map((value) => value.replace(/^(-?)0+(?=\d)/, '$1')))]];
    }),
  );
}

export function periodOf({ FREQ }: RuleParts): Period {
  return PERIODS.find((period) => FREQUENCIES[period] === FREQ?.[0]) as Period;
}

/** "-1SU" is the last Sunday, and "SU" any. */
export function readWeekday(value: string): { day: Weekday; week?: number } {
  const day = WEEKDAYS.find((each) => value.endsWith(weekdayCode(each))) as Weekday;
  return { day, week: Number(value.slice(0, -2)) || undefined };
}

const unreadable = (): RuleError => new RuleError('Its repeat rule cannot be read.');

function checkParts(parts: RuleParts): void {
  if (/^(HOUR|MINUTE|SECOND)LY$/.test(`${parts.FREQ}`) || TIME_PARTS.some((name) => parts[name]?.[1])) {
    throw new RuleError('It repeats more often than once a day.');
  }
  if (parts.RSCALE && (`${parts.RSCALE}` !== 'GREGORIAN' || `${parts.SKIP ?? 'OMIT'}` !== 'OMIT')) {
    throw new RuleError('It repeats by a kind of calendar that is not supported.');
  }
  if (!parts.FREQ) throw unreadable();
  // RFC 5545 forbids these, and the library finds no end to some of them.
  if ((parts.BYWEEKNO || parts.BYYEARDAY) && `${parts.FREQ}` !== 'YEARLY') throw unreadable();
  for (const [name, isValid] of Object.entries(DAY_PARTS)) {
    const values = parts[name] ?? [];
    if (!values.every(isValid) || (values.length > 1 && !name.startsWith('BY'))) throw unreadable();
  }
  if (parts.COUNT && !within(MAX_COUNT, false)(`${parts.COUNT}`)) {
    throw new RuleError(`The number of its repeats must be from 1 to ${MAX_COUNT}.`);
  }
}

function inOrder(weekdays: string[]): string[] {
  const place = (value: string): number => WEEKDAYS.indexOf(readWeekday(value).day);
  return weekdays.toSorted((a, b) => place(a) - place(b));
}

/** The time of day of a series that has one, and the zone in which that is meant. */
interface Clock {
  time: string;
  zone: string;
}

/** The last day on which an occurrence would start no later than UNTIL. A whole day's is read as written. */
function lastDayBy(until: string, clock?: Clock): string {
  const [, year, month, day, hour, minute, utc] = /^(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)\d\d(Z)?)?$/.exec(until) ?? [];
  const written = { date: `${year}-${month}-${day}`, time: `${hour ?? 23}:${minute ?? 59}` };
  const instant = Date.parse(`${written.date}T${written.time}Z`);
  if (new Date(instant).getUTCDate() !== Number(day)) throw unreadable();
  // No date has five digits in its year, which the last hours of 9999 would reach in the east.
  if (!clock || year === '9999') return written.date;
  const { date, time } = utc ? localParts(instant, clock.zone) : written;
  return time < clock.time ? addDays(date, -1) : date;
}

/** The series of a calendar file's RRULE. Throws a `RuleError` for one that is malformed, too fine or too costly. */
export function readRule(text: string, start: string, clock?: Clock): Series {
  if (text.length > MAX_RULE_LENGTH) throw unreadable();
  const parts = partsOf(text);
  // Some apps write this for “no count”.
  if (`${parts.COUNT}` === '-1') delete parts.COUNT;
  checkParts(parts);
  if (`${parts.INTERVAL}` === '1') delete parts.INTERVAL;
  // Weekdays in this order need no expanding.
  parts.BYDAY &&= inOrder(parts.BYDAY);
  const weekStartMatters = parts.BYWEEKNO || (periodOf(parts) === 'week' && (parts.INTERVAL || parts.BYSETPOS));
  if (!weekStartMatters || `${parts.WKST}` === 'MO') delete parts.WKST;
  const rule = Object.keys(DAY_PARTS)
    .flatMap((name) => (parts[name] ? `${name}=${parts[name]}` : []))
    .join(';');
  const series: Series = { start, rule, includesStart: true };
  const until = parts.UNTIL && lastDayBy(`${parts.UNTIL}`, clock);
  try {
    requireOccurrence(series);
    const [last] = [until, parts.COUNT && nthOccurrence(series, Number(parts.COUNT))].filter(Boolean).sort();
    return { ...series, until: last && last < start ? start : last };
  } catch (cause) {
    throw new RuleError('Its repeat rule gives no days, or too few to find.', { cause });
  }
}

/** The repeat that gives the same days as a series, if there is one. */
export function repeatOfSeries(series: Series): Repeat | undefined {
  const parts = partsOf(series.rule);
  const every = periodOf(parts);
  const weekdays = parts.BYDAY?.map(readWeekday);
  const week = weekdays && (weekdays[0]?.week ?? (Number(parts.BYSETPOS) || undefined));
  if (weekdays && (every === 'month' || every === 'year' ? ![1, 2, 3, 4, -1].includes(week ?? 0) : week))
    return undefined;
  const repeat: Repeat = {
    every: every === 'day' && weekdays ? 'week' : every,
    interval: Number(parts.INTERVAL ?? 1),
    days: weekdays && WEEKDAYS.filter((name) => weekdays.some(({ day }) => day === name)),
    week,
    until: series.until,
  };
  // A rule has many spellings, so days are compared where the spelling differs.
  const own = seriesOf(repeat, series.start);
  const range = { from: series.start, to: own.rule === series.rule ? series.start : addDays(series.start, CYCLE_DAYS) };
  return `${occurrenceDays(own, range)}` === `${occurrenceDays(series, range)}` ? repeat : undefined;
}
