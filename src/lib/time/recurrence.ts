import { createRequire } from 'node:module';
import type { RRuleTemporal } from 'rrule-temporal';
import { Temporal } from 'temporal-polyfill';
import { memoize } from '../memoize.ts';
import { addDays, type DateRange, dateOfDay, dayNumber, type Weekday } from './days.ts';
import { DAY } from './durations.ts';
import { daysOf, EVERY_DAY, maskOfDay } from './weekday-masks.ts';

/**
 * The days on which something recurs. They are calendar days, which have no clock changes: `instantAt` puts a time on
 * one, so that an occurrence in the spring gap is moved and not dropped.
 */
export interface Series {
  /** The day from which the rule counts. */
  start: string;
  /** As RFC 5545 writes it, without an end: "FREQ=WEEKLY;BYDAY=MO,FR". */
  rule: string;
  /** The last day that counts. */
  until?: string;
  /** The start is an occurrence even if the rule does not give it, as in a calendar file. */
  includesStart?: true;
}

/** How many periods, and how many days within them, the library may look at before it throws. */
interface Limits {
  maxIterations: number;
  maxCandidateEvaluations: number;
}

const READ_LIMITS: Limits = { maxIterations: 20_000, maxCandidateEvaluations: 50_000 };
const COUNT_LIMITS: Limits = { maxIterations: 6000, maxCandidateEvaluations: 6000 };
/** Some nine years of each frequency, which hold a leap day. */
const PERIODS_TO_TRY: Record<string, number> = { DAILY: 3300, WEEKLY: 470, MONTHLY: 108, YEARLY: 9 };
const MAX_COUNTED_YEARS = 200;
/** As many days as a small integer has bits. */
const BLOCK_DAYS = 30;
const MAX_KEPT_DAYS = 400;
const MAX_KEPT_SERIES = 20_000;
const MAX_KEPT_BLOCKS = 40;

export const weekdayCode = (day: Weekday): string => day.slice(0, 2).toUpperCase();

/** The rule for the same weekdays in every week. */
export function ruleOfMask(mask: number): string {
  return mask === EVERY_DAY ? 'FREQ=DAILY' : `FREQ=WEEKLY;BYDAY=${daysOf(mask)?.map(weekdayCode).join()}`;
}

// Such a rule needs no expanding, which matters to an agenda of thousands of them.
const MASKS = new Map(Array.from({ length: EVERY_DAY }, (_, index) => [ruleOfMask(index + 1), index + 1]));

let library: typeof import('rrule-temporal') | undefined;

function expander({ start, rule }: Series, limits = READ_LIMITS): RRuleTemporal<Temporal.ZonedDateTime> {
  library ??= createRequire(import.meta.url)('rrule-temporal') as typeof import('rrule-temporal');
  const rruleString = `DTSTART:${start.replaceAll('-', '')}T000000Z\nRRULE:${rule}`;
  return new library.RRuleTemporal({ rruleString, temporal: Temporal, ...limits });
}

function expand(series: Series, first: number, last: number): number[] {
  const times = expander(series).between(new Date(first * DAY), new Date(last * DAY), true);
  return times.map((time) => time.epochMilliseconds / DAY);
}

/** By start and rule, the days that have been expanded so far: for each block of days, a bit for each. */
const expandedDays = memoize((_startAndRule) => new Map<number, number>(), MAX_KEPT_SERIES);

/** As `expand`, which costs hundreds of times as much, and so is asked about each block only once. */
function keptDays(series: Series, first: number, last: number): number[] {
  const blocks = expandedDays(series.start + series.rule);
  if (blocks.size > MAX_KEPT_BLOCKS) blocks.clear();
  const blockOf = (day: number): number => Math.floor(day / BLOCK_DAYS);
  const bitOf = (day: number): number => 1 << (day - blockOf(day) * BLOCK_DAYS);
  const lastBlock = blockOf(last);
  let missing = blockOf(first);
  while (missing <= lastBlock && blocks.has(missing)) missing++;
  if (missing <= lastBlock) {
    const found = expand(series, missing * BLOCK_DAYS, (lastBlock + 1) * BLOCK_DAYS - 1);
    for (let block = missing; block <= lastBlock; block++) blocks.set(block, 0);
    for (const day of found) blocks.set(blockOf(day), Number(blocks.get(blockOf(day))) | bitOf(day));
  }
  const days: number[] = [];
  for (let block = blockOf(first); block <= lastBlock; block++) {
    for (let bits = Number(blocks.get(block)), day = block * BLOCK_DAYS; bits > 0 && day <= last; bits >>= 1, day++)
      if (bits & 1 && day >= first) days.push(day);
  }
  return days;
}

function ruleDays(series: Series, first: number, last: number): number[] {
  const mask = MASKS.get(series.rule);
  if (!mask) return last - first < MAX_KEPT_DAYS ? keptDays(series, first, last) : expand(series, first, last);
  const days: number[] = [];
  for (let day = first; day <= last; day++) if (mask & maskOfDay(day)) days.push(day);
  return days;
}

/** The days of a series in a range, in order and as `dayNumber` counts them. */
export function occurrenceDays(series: Series, { from, to }: DateRange): number[] {
  const { start, until = to } = series;
  const [first, last] = [dayNumber(from > start ? from : start), dayNumber(until < to ? until : to)];
  if (last < first) return [];
  const days = ruleDays(series, first, last);
  return series.includesStart && from <= start && days[0] !== first ? [first, ...days] : days;
}

export function occurrences(series: Series, range: DateRange): string[] {
  return occurrenceDays(series, range).map(dateOfDay);
}

/** A test of whether a series gives a day from its start to its end, quick for many days that lie close together. */
export function dayTest(series: Series): (day: number) => boolean {
  const mask = MASKS.get(series.rule);
  if (mask && !series.includesStart) return (day) => (mask & maskOfDay(day)) !== 0;
  const blocks = new Map<number, number[]>();
  return (day) => {
    const first = Math.floor(day / BLOCK_DAYS) * BLOCK_DAYS;
    const days =
      blocks.get(first) ?? occurrenceDays(series, { from: dateOfDay(first), to: dateOfDay(first + BLOCK_DAYS - 1) });
    blocks.set(first, days);
    return days.includes(day);
  };
}

function nextDay(series: Series, earliest: string): string | undefined {
  const first = dayNumber(earliest > series.start ? earliest : series.start);
  const soon = ruleDays(series, first, first + 31)[0] ?? ruleDays(series, first, first + 366)[0];
  if (soon !== undefined) return dateOfDay(soon);
  return expander(series).next(new Date(earliest), true)?.toPlainDate().toString();
}

/** The first day of a series from `earliest` on. Undefined once it has ended. */
export function firstOccurrence(series: Series, earliest: string): string | undefined {
  const { start, until, includesStart } = series;
  const date = includesStart && earliest <= start ? start : nextDay(series, earliest);
  return date && until && date > until ? undefined : date;
}

/**
 * The day of a series' `count`th occurrence, which is the `until` that stands for that count. Undefined if it is
 * centuries away. Throws if finding it is too much work.
 */
export function nthOccurrence(series: Series, count: number): string | undefined {
  if (MASKS.has(series.rule)) {
    // Each week has at least one, and counting them is far quicker than expanding the rule.
    return occurrences({ ...series, until: undefined }, { from: series.start, to: addDays(series.start, 7 * count) })[
      count - 1
    ];
  }
  const start = Date.parse(series.start);
  const horizon = start + MAX_COUNTED_YEARS * 366 * DAY;
  const instants = expander({ ...series, rule: `${series.rule};COUNT=${count}` }, COUNT_LIMITS)
    .all((time) => time.epochMilliseconds < horizon)
    .map((time) => time.epochMilliseconds);
  if (series.includesStart && instants[0] !== start) instants.unshift(start);
  const instant = instants[count - 1];
  return instant === undefined ? undefined : dateOfDay(instant / DAY);
}

/** Throws, after little work, if a rule from outside gives no day for years, as 30 February does. */
export function requireOccurrence(series: Series): void {
  // A rule without a BY part gives its start.
  if (MASKS.has(series.rule) || !series.rule.includes(';BY')) return;
  const maxIterations = PERIODS_TO_TRY[/FREQ=(\w+)/.exec(series.rule)?.[1] ?? ''] ?? 0;
  const [first] = expander({ ...series, rule: `${series.rule};COUNT=1` }, { ...COUNT_LIMITS, maxIterations }).all();
  if (!first) throw new RangeError(`${series.rule} gives no day.`);
}
