import { readDay, Unreadable } from '../../../domain/sheets/parse-values.ts';
import { today } from '../../../engine/context.ts';
import { readDate, readTime, type ZonedNow } from '../../../engine/input/formats.ts';
import { addDays, daysBetween, WEEKDAYS, type Weekday } from '../../../lib/time/days.ts';
import { taskFields } from '../fields.ts';
import type { Schedule } from './imported.ts';

const CLOCK = /(?: at| @)? (\d\d?(?::\d\d)? ?[ap]m|\d\d?:\d\d)$/;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|(?:s|nes|rs|ur)?days?)?$/;
const DAY_OF_YEAR = /^(?:\d\d?(?:st|nd|rd|th)? [a-z]{3,}|[a-z]{3,} \d\d?(?:st|nd|rd|th)?)$/;
const SPELLED_OUT: Record<string, string> = {
  daily: 'every day',
  everyday: 'every day',
  weekly: 'every week',
  monthly: 'every month',
  quarterly: 'every 3 months',
  yearly: 'every year',
};

interface TypedSchedule extends Schedule {
  /** The text left the year, or a repeat's first day, open. */
  isGuessed?: true;
}

/** A due day or a repeat in English words, as Todoist writes them. Undefined unless a task can have all of it. */
export function readSchedule(typed: string, moment: ZonedNow): TypedSchedule | undefined {
  if (typed.length > 100) return undefined;
  const text = typed
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/(?<=^\d{4}-\d\d-\d\d)t(\d\d:\d\d)(:00)?$/, ' $1');
  const [clock = '', hours] = CLOCK.exec(text) ?? [];
  const time = hours && readTime(hours);
  if (hours && !time) return undefined;
  const day = text.slice(0, text.length - clock.length);
  const [, afterDone, period] =
    /^ev(?:ery)?(!)? (.+)$/.exec(Object.hasOwn(SPELLED_OUT, day) ? String(SPELLED_OUT[day]) : day) ?? [];
  const schedule = period ? readRepeat(period, moment) : readDue(day, moment);
  if (schedule?.repeat && afterDone) schedule.repeat.afterDone = true;
  return schedule && taskFields.repeat.safeParse(schedule.repeat).success ? { ...schedule, time } : undefined;
}

/** A day without a year, in last year, this year and the next. */
function aroundNow(text: string, moment: ZonedNow): string[] {
  const year = Number(today(moment).slice(0, 4));
  return DAY_OF_YEAR.test(text) ? [-1, 0, 1].flatMap((later) => readDate(`${text} ${year + later}`, moment) ?? []) : [];
}

/** A spreadsheet rewrites the days of a file that is saved in it. */
function asSheetDay(text: string, moment: ZonedNow): string | undefined {
  try {
    return readDay(text, undefined, moment).date;
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

function readDue(text: string, moment: ZonedNow): TypedSchedule | undefined {
  const distance = (day: string): number => Math.abs(daysBetween(today(moment), day));
  const [nearest] = aroundNow(text, moment).sort((a, b) => distance(a) - distance(b));
  if (nearest) return { due: nearest, isGuessed: true };
  const due = readDate(text, moment) ?? asSheetDay(text, moment);
  return due ? { due, ...(!/\d{4}/.test(text) && { isGuessed: true }) } : undefined;
}

function weekdaysIn(text: string): Weekday[] | undefined {
  if (/^(week|work)day$/.test(text)) return WEEKDAYS.slice(0, 5);
  const days = text.split(/,? and |, ?| /).map((word) => WEEKDAY.exec(word)?.[1]);
  return days.every(Boolean) ? (days as Weekday[]) : undefined;
}

function readRepeat(text: string, moment: ZonedNow): TypedSchedule | undefined {
  const now = today(moment);
  const [, count = '1', rest = ''] = /^(?:(other|\d+) )?(.*)$/.exec(text) ?? [];
  const interval = count === 'other' ? 2 : Number(count);
  const every = /^(day|week|month|year)s?$/.exec(rest)?.[1] as 'day' | 'week' | 'month' | 'year' | undefined;
  if (every) return { repeat: { every, interval }, ...((every !== 'day' || interval > 1) && { isGuessed: true }) };

  // "Every 2 Monday" is the second of the month.
  const days = /^\d/.test(text) ? undefined : weekdaysIn(rest);
  if (days) return { repeat: { every: 'week', interval, days }, ...(interval > 1 && { isGuessed: true }) };

  const dayOfMonth = /^(\d\d?)(?:st|nd|rd|th)?$/.exec(text)?.[1]?.padStart(2, '0');
  const coming = Array.from({ length: dayOfMonth ? 62 : 0 }, (_, later) => addDays(now, later));
  const monthly = coming.find((day) => day.slice(8) === dayOfMonth);
  if (monthly) return { due: monthly, repeat: { every: 'month' } };
  const yearly = aroundNow(text, moment).find((day) => day >= now);
  return yearly ? { due: yearly, repeat: { every: 'year' } } : undefined;
}
