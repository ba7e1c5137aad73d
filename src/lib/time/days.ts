import { memoize } from '../memoize.ts';
import { DAY } from './durations.ts';

/** Both days count. */
export interface DateRange {
  from: string;
  to: string;
}

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;
export type Weekday = (typeof WEEKDAYS)[number];

/** Days since 1970-01-01. Calendar days need no zone, which makes this far cheaper than Temporal in a loop. */
export const dayNumber = memoize((date: string): number => Date.parse(date) / DAY);

export const dateOfDay = memoize((day: number): string => new Date(day * DAY).toISOString().slice(0, 10));

export function addDays(date: string, days: number): string {
  return dateOfDay(dayNumber(date) + days);
}

/** 0 for Monday to 6 for Sunday. */
export function weekdayOfDay(day: number): number {
  return (((day + 3) % 7) + 7) % 7;
}

export function daysBetween(from: string, to: string): number {
  return dayNumber(to) - dayNumber(from);
}

/** A range with so many more days at each end. */
export function widened({ from, to }: DateRange, days: number): DateRange {
  return { from: addDays(from, -days), to: addDays(to, days) };
}

export function datesIn({ from, to }: DateRange): string[] {
  return Array.from({ length: daysBetween(from, to) + 1 }, (_, index) => addDays(from, index));
}

export function weekdayOf(date: string): Weekday {
  return WEEKDAYS[weekdayOfDay(dayNumber(date))] as Weekday;
}

/** Which of its month's Mondays, say, a day is: 1 to 4, or -1 for the fifth. */
export function weekOfMonth(date: string): number {
  const nth = Math.ceil(Number(date.slice(8)) / 7);
  return nth > 4 ? -1 : nth;
}

export function mondayOf(day: number): number {
  return day - weekdayOfDay(day);
}
