import { Temporal } from 'temporal-polyfill';
import { memoize } from '../memoize.ts';
import { dateOfDay, dayNumber } from './days.ts';
import { DAY, MINUTE } from './durations.ts';

/** Milliseconds since 1970, or ISO 8601 with an offset. */
export type Instant = number | string;

/** The calendars of two zones are never more than this many days apart. */
export const ZONE_MARGIN = 2;

/** In these years every zone's offset is whole minutes, and changes at most once a day. */
const REGULAR_YEARS = { from: Date.UTC(1980, 0), to: Date.UTC(2200, 0) };

// An Intl formatter costs far more to make than to use. Swedish writes dates in ISO order.
const wallClock = memoize(
  (timeZone) => new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' }),
);

const askOffset = (instant: number, zone: string): number =>
  Date.parse(`${wallClock(zone.toLowerCase()).format(instant).replace(' ', 'T')}Z`) - instant;

/** By zone and day in UTC, the offset at the start of that day. Asking Intl takes fifty times as long. */
const dayOffsets = memoize((zone) => memoize((day: number) => askOffset(day * DAY, zone), 2000), 1000);

/** The zone's offset, if it is the same all that day. */
function steadyOffset(instant: number, zone: string): number | undefined {
  if (!(instant >= REGULAR_YEARS.from && instant < REGULAR_YEARS.to)) return undefined;
  const [offsetOn, day] = [dayOffsets(zone), Math.floor(instant / DAY)];
  const offset = offsetOn(day);
  return offset === offsetOn(day + 1) ? offset : undefined;
}

/** So many minutes after midnight, as `HH:MM`. */
export const clockTime = memoize((minute: number): string => new Date(minute * MINUTE).toISOString().slice(11, 16));

/** The minutes after midnight of `HH:MM`. */
export const minuteOfDay = memoize((time: string): number => Date.parse(`1970-01-01T${time}Z`) / MINUTE);

interface LocalParts {
  date: string;
  time: string;
}

function utcParts(instant: number): LocalParts {
  const day = Math.floor(instant / DAY);
  return { date: dateOfDay(day), time: clockTime(Math.floor((instant - day * DAY) / MINUTE)) };
}

/** An instant in UTC, as `YYYY-MM-DDTHH:MM`. */
export function utcMinute(instant: number): string {
  const { date, time } = utcParts(instant);
  return `${date}T${time}`;
}

/** The `YYYY-MM-DD` and `HH:MM` that a clock in the zone shows at an instant. Throws a RangeError for an unknown zone. */
export function localParts(at: Instant, zone: string): LocalParts {
  const instant = typeof at === 'string' ? Date.parse(at) : at;
  const offset = steadyOffset(instant, zone);
  if (offset !== undefined) return utcParts(instant + offset);
  const [date = '', time = ''] = wallClock(zone.toLowerCase()).format(instant).split(' ');
  return { date, time };
}

/** The same, as `YYYY-MM-DD HH:MM`. */
export function localTime(instant: number, zone: string): string {
  const { date, time } = localParts(instant, zone);
  return `${date} ${time}`;
}

/** An instant as ISO 8601 in UTC, to the second. */
export function isoInstant(instant: number): string {
  return `${utcMinute(instant)}:${String(new Date(instant).getUTCSeconds()).padStart(2, '0')}Z`;
}

/** How many milliseconds the zone's clocks are ahead of UTC, at a whole minute. */
export function offsetAt(instant: number, zone: string): number {
  return steadyOffset(instant, zone) ?? askOffset(instant, zone);
}

/** An instant as ISO 8601 with the zone's offset, to the minute. */
export function withOffset(instant: number, zone: string): string {
  const local = localTime(instant, zone).replace(' ', 'T');
  const minutes = Math.round((Date.parse(`${local}Z`) - instant) / MINUTE);
  return `${local}${minutes < 0 ? '-' : '+'}${clockTime(Math.abs(minutes))}`;
}

/**
 * The instant at which a clock in the zone shows that day and time. As in RFC 5545, a time that the clock skips is
 * moved on by the gap, and one that it repeats is the first of the two.
 */
export function instantAt(date: string, time: string, zone: string): number {
  const wall = dayNumber(date) * DAY + minuteOfDay(time) * MINUTE;
  const offset = offsetAt(wall - DAY, zone);
  // Temporal is many times slower, and needed only near a clock change.
  if (offset === offsetAt(wall + DAY, zone)) return wall - offset;
  return Temporal.PlainDateTime.from(`${date}T${time}`).toZonedDateTime(zone).epochMilliseconds;
}
