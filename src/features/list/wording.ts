import type { Context } from '../../engine/context.ts';
import { roomToday } from '../../engine/context.ts';
import { capitalised } from '../../lib/text/wording.ts';
import { formatDate, formatTimes } from '../../lib/time/formatting.ts';
import { daysOf } from '../../lib/time/weekday-masks.ts';
import type { EntryRow, SubEventRow } from './rows.ts';

type DayFormat = (date: string) => string;

/** For hints: an agent may have to send the day back. */
export const isoDay: DayFormat = (date) => date;

/** For summaries and messages. */
export function readableDay(ctx: Context): DayFormat {
  return (date) => formatDate(date, roomToday(ctx));
}

function joined(parts: (string | null | undefined | false)[]): string {
  return parts.filter(Boolean).join(', ');
}

function weekdays(mask: number | null): string | undefined {
  return daysOf(mask)?.map(capitalised).join(' ');
}

/** Empty where the entry has no time rule. */
export function describeRule(
  { ruleFrom, ruleTo, ruleYearly, ruleDays, ruleStart, ruleEnd }: EntryRow,
  day: DayFormat,
): string {
  return joined([
    [ruleFrom && `from ${day(ruleFrom)}`, ruleTo && `to ${day(ruleTo)}`].filter(Boolean).join(' '),
    ruleYearly === 1 && 'every year',
    weekdays(ruleDays),
    formatTimes(ruleStart, ruleEnd),
  ]);
}

export function describeSchedule({ date, endDate, daysMask, startTime, endTime }: SubEventRow, day: DayFormat): string {
  return joined([
    endDate ? `${day(date)} to ${day(endDate)}` : day(date),
    weekdays(daysMask),
    formatTimes(startTime, endTime),
  ]);
}

export function describePlan(
  { plannedDate, plannedTime }: Partial<Pick<EntryRow, 'plannedDate' | 'plannedTime'>>,
  day: DayFormat,
): string | null | undefined {
  return plannedDate && (plannedTime ? `${day(plannedDate)} at ${plannedTime}` : day(plannedDate));
}
