import { MINUTE } from '../../../lib/time/durations.ts';
import { occurrences } from '../../../lib/time/recurrence.ts';
import { RuleError, readRule } from '../../../lib/time/rrule.ts';
import { offsetAt } from '../../../lib/time/zones.ts';
import { CalendarError, type Component } from './components.ts';
import { offsetMs, readDateTime, valuesOf } from './values.ts';

const MAX_OBSERVANCES = 400;
const MAX_RULES = 40;
const MAX_CHANGES_A_YEAR = 8;

interface Transition {
  instant: number;
  before: number;
  after: number;
}

/** The offset that a zone must have at an instant. */
type Sample = [instant: number, offset: number];

function readOffset(value = ''): number {
  const [, sign, hours, minutes] = /^([+-])?(\d\d):?(\d\d)/.exec(value) ?? [];
  if (!hours) throw new CalendarError('A time zone has no offset.');
  return offsetMs(sign, hours, minutes);
}

/** An observance's onsets. Those of a rule are given only for this year and the one before. */
function transitionsOf(observance: Component, year: number): Transition[] {
  const [before, after] = ['TZOFFSETFROM', 'TZOFFSETTO'].map((name) => readOffset(observance.text(name))) as [
    number,
    number,
  ];
  const start = readDateTime(observance.first('DTSTART') ?? { value: '' });
  const days = [start.date, ...valuesOf(observance.all('RDATE'), MAX_OBSERVANCES).map((day) => readDateTime(day).date)];
  const rule = observance.text('RRULE');
  if (rule) {
    const lastYear = Math.min(year, Number(/UNTIL=(\d{4})/.exec(rule)?.[1] ?? year));
    const range = { from: `${lastYear - 1}-01-01`, to: `${lastYear}-12-31` };
    // Outlook's rules start in 1601, and give the same days from any year on.
    const from = [start.date, range.from].sort()[1] as string;
    days.push(...occurrences({ ...readRule(rule, from), includesStart: undefined }, range));
  }
  return days.map((day) => ({ instant: Date.parse(`${day}T${start.time ?? '00:00'}Z`) - before, before, after }));
}

/** What a VTIMEZONE says of a year: each month's offset, and that on either side of each clock change. None if it is unreadable. */
export function samplesOf({ children }: Component, year: number): Sample[] | undefined {
  if (children.length > MAX_OBSERVANCES || children.filter((one) => one.count('RRULE')).length > MAX_RULES)
    return undefined;
  try {
    const all = children.flatMap((one) => transitionsOf(one, year)).sort((a, b) => a.instant - b.instant);
    const changes = all.filter(({ instant }) => new Date(instant).getUTCFullYear() === year);
    const [first] = all;
    if (!first || changes.length > MAX_CHANGES_A_YEAR) return undefined;
    const months = Array.from({ length: 12 }, (_, month) => Date.UTC(year, month, 15));
    return [...months, ...changes.flatMap(({ instant }) => [instant - MINUTE, instant])].map((at) => [
      at,
      all.findLast(({ instant }) => instant <= at)?.after ?? first.before,
    ]);
  } catch (error) {
    if (error instanceof CalendarError || error instanceof RuleError) return undefined;
    throw error;
  }
}

export function agreesWith(zone: string, samples: Sample[]): boolean {
  return samples.every(([instant, offset]) => offsetAt(instant, zone) === offset);
}
