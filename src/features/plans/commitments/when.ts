import type { Warning } from '../../../engine/action.ts';
import type { Context } from '../../../engine/context.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { addDays, daysBetween } from '../../../lib/time/days.ts';
import { MINUTE } from '../../../lib/time/durations.ts';
import { formatDate } from '../../../lib/time/formatting.ts';
import { instantAt, localParts, localTime, utcMinute, withOffset } from '../../../lib/time/zones.ts';

export type Span = {
  starts: string;
  ends: string | null;
};

interface GivenSpan {
  start?: string;
  end?: string;
  allDay?: boolean;
}

const ASK = 'Ask for the time, and do not invent one. If it lasts all day, give allDay: true.';

export const isDay = (moment: string): boolean => moment.length === 10;

export const inUtc = (instant: number): string => `${utcMinute(instant)}Z`;

/** A moment in the form that is stored, where equal instants are equal texts and sort in order. */
export function stored(moment: string): string {
  return isDay(moment) ? moment : inUtc(Date.parse(moment));
}

/** A stored moment as `YYYY-MM-DD` or `YYYY-MM-DD HH:MM`. */
export function localMoment(moment: string, zone: string): string {
  return isDay(moment) ? moment : localTime(Date.parse(moment), zone);
}

/** The same in parts. */
export function momentParts(moment: string, zone: string): { date: string; time?: string } {
  return isDay(moment) ? { date: moment, time: undefined } : localParts(moment, zone);
}

export function isSameDay(moment: string, other: string, zone: string): boolean {
  return momentParts(moment, zone).date === momentParts(other, zone).date;
}

/** A stored moment as ISO 8601, with the zone's offset. */
export function inZone(moment: string, zone: string): string {
  return isDay(moment) ? moment : withOffset(Date.parse(moment), zone);
}

/** "Sat 9 Jan 2027 at 19:00". The weekday lets a person catch a wrong date. */
export function formatMoment(moment: string, zone: string): string {
  const { date, time } = momentParts(moment, zone);
  return formatDate(date) + (time ? ` at ${time}` : '');
}

/** When an event is, from what was given and what it had. One that is moved keeps its length. */
export function spanOf(given: GivenSpan, zone: string, old?: Span): Span {
  const wasAllDay = old !== undefined && isDay(old.starts);
  const allDay = given.allDay ?? (wasAllDay && staysAllDay(given.start ?? old.starts, zone));
  const read = (field: string, moment: string): string => {
    if (allDay) return momentParts(moment, zone).date;
    if (isDay(moment))
      throw invalidField(
        field,
        (name) => `${name(field)} (${formatDate(moment)}) has no time of day. Give one, or make it last all day.`,
        ASK,
      );
    return stored(moment);
  };
  const starts = read('start', given.start ?? String(old?.starts));
  const kept =
    old?.ends && (allDay || !wasAllDay) ? shifted(read('end', old.ends), read('start', old.starts), starts) : null;
  const last = given.end ? read('end', given.end) : kept;
  const endsAtMidnight = allDay && given.end && last && last > starts && isMidnight(given.end, zone);
  const ends = endsAtMidnight ? addDays(last, -1) : last;
  if (ends !== null && ends < starts) throw invalidField('end', (name) => `${name('end')} is before ${name('start')}.`);
  return { starts, ends: ends === starts ? null : ends };
}

/** Programs write a day as its midnight. That of UTC may be a day, or a time of day here. */
function staysAllDay(start: string, zone: string): boolean {
  if (isDay(start) || isMidnight(start, zone)) return true;
  if (!isMidnight(start, 'UTC')) return false;
  throw invalidField(
    'allDay',
    `It lasts all day now. Say whether it still does, or starts on ${formatMoment(start, zone)}.`,
    'Give allDay: true to keep it all day, or false for that time.',
  );
}

function isMidnight(moment: string, zone: string): boolean {
  return !isDay(moment) && Date.parse(moment) === instantAt(momentParts(moment, zone).date, '00:00', zone);
}

/** The end of something that moves from one start to another and keeps its length. */
export function shifted(end: string, from: string, to: string): string {
  if (isDay(end)) return addDays(end, daysBetween(from, to));
  return inUtc(Date.parse(end) + Date.parse(to) - Date.parse(from));
}

/** Whether a stored moment has passed. A day lasts until its end. */
export function isPast(moment: string, now: number, zone: string): boolean {
  return isDay(moment) ? moment < localParts(now, zone).date : Date.parse(moment) + MINUTE <= now;
}

/** A wrong year or week is the commonest slip, and the others have been told by the time that it is noticed. */
export function pastWarning({ now, zone }: Context, moment: string | null | undefined): Warning[] | undefined {
  return moment && isPast(moment, now, zone) ? [{ code: 'in_the_past', message: 'That is in the past.' }] : undefined;
}
