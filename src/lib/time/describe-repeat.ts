import { memoize } from '../memoize.ts';
import { capitalised, counted, listed, ordinal } from '../text/wording.ts';
import { formatDate } from './formatting.ts';
import { MONTHS } from './months.ts';
import type { Series } from './recurrence.ts';
import { type Repeat, ruleOf } from './repeat.ts';
import { partsOf, periodOf, readWeekday } from './rrule.ts';

const PLACES = ['first', 'second', 'third', 'fourth', 'fifth'];

/** "first", "15th", "last", "second last". */
function place(value: string | number): string {
  const number = Number(value);
  if (number < 0) return number === -1 ? 'last' : `${place(-number)} last`;
  return PLACES[number - 1] ?? ordinal(number);
}

function describeWeekday(value: string): string {
  const { day, week } = readWeekday(value);
  return week ? `the ${place(week)} ${capitalised(day)}` : capitalised(day);
}

const describeRule = memoize((rule): string => {
  const parts = partsOf(rule);
  const { INTERVAL, BYDAY, BYMONTHDAY, BYYEARDAY, BYWEEKNO, BYMONTH, BYSETPOS } = parts;
  const places = (values: string[]): string => listed(values.map(place));
  return [
    `every ${INTERVAL ? counted(Number(INTERVAL), periodOf(parts)) : periodOf(parts)}`,
    BYDAY && `on ${listed(BYDAY.map(describeWeekday))}`,
    BYMONTHDAY && `${BYDAY ? 'if it is' : 'on'} the ${places(BYMONTHDAY)} day`,
    BYYEARDAY && `on the ${places(BYYEARDAY)} day of the year`,
    BYWEEKNO && `in the ${places(BYWEEKNO)} week`,
    BYMONTH && `in ${listed(BYMONTH.map((month) => String(MONTHS[Number(month) - 1])))}`,
    BYSETPOS && `(only the ${places(BYSETPOS)} of these)`,
  ]
    .filter(Boolean)
    .join(' ');
});

const ending = (until?: string): string => (until ? `, until ${formatDate(until)}` : '');

/** "every day", "every 2 weeks on Mon and Thu, 6 times", "every month on the last Fri, until Fri 25 Jun 2027". */
export function describeRepeat(repeat: Repeat): string {
  const { afterDone, count, until } = repeat;
  const from = afterDone ? ' from when it was last done' : '';
  return describeRule(ruleOf(repeat)) + from + (count ? `, ${counted(count, 'time')}` : ending(until));
}

/** The same for a series from a calendar file, which a repeat may be unable to say. */
export function describeSeries({ rule, until }: Series): string {
  return describeRule(rule) + ending(until);
}
