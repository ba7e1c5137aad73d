import { addDays } from '../../../lib/time/days.ts';
import { HOUR } from '../../../lib/time/durations.ts';
import { instantAt, localParts } from '../../../lib/time/zones.ts';
import { inUtc, type Span } from '../commitments/when.ts';
import { ALL_DAY_FLAGS, CalendarError, type Component, type Property } from './components.ts';
import { type DateTimeValue, readDateTime, readDuration } from './values.ts';
import type { Zones } from './zones.ts';

/** Before this, zones were apart by odd seconds. */
const FIRST_TIMED_DAY = '1900-01-01';

/** When an event starts, as it is stored and on its own clock. */
export interface Start {
  starts: string;
  date: string;
  /** Absent if it lasts all day. */
  time?: string;
  zone: string;
}

/** The day of a value that stands for a whole day. Exchange writes its midnight, at times in UTC. */
function wholeDay({ date, time, utc }: DateTimeValue, zones: Zones): string {
  if (!utc || !time || time === '00:00') return date;
  const instant = Date.parse(`${date}T${time}Z`);
  const local = localParts(instant, zones.usual);
  return local.time === '00:00' ? local.date : inUtc(instant + 12 * HOUR).slice(0, 10);
}

export function startAt(written: DateTimeValue, zones: Zones, isAllDay = !written.time): Start {
  const { date, time = '00:00', utc, tzid } = written;
  if (isAllDay) {
    const day = wholeDay(written, zones);
    return { starts: day, date: day, zone: zones.usual };
  }
  if (date < FIRST_TIMED_DAY) throw new CalendarError('It has a time before 1900.');
  const zone = utc ? 'UTC' : zones.of(tzid, date);
  return { starts: utc ? `${date}T${time}Z` : inUtc(instantAt(date, time, zone)), date, time, zone };
}

export function startOf(event: Component, zones: Zones): Start {
  const property = event.first('DTSTART');
  if (!property) throw new CalendarError('It has no start.');
  const written = readDateTime(property);
  return startAt(written, zones, !written.time || ALL_DAY_FLAGS.some((name) => event.keyword(name) === 'TRUE'));
}

function endAfter({ starts, date, time, zone }: Start, duration: string): string {
  const { days, seconds } = readDuration(duration);
  if (!time) return addDays(date, days + Math.ceil(seconds / 86_400) - 1);
  return inUtc((days ? instantAt(addDays(date, days), time, zone) : Date.parse(starts)) + seconds * 1000);
}

function endAt(start: Start, property: Property, zones: Zones): string {
  const written = readDateTime(property);
  if (start.time) {
    const isUnzoned = !written.utc && !written.tzid;
    return startAt(isUnzoned ? { ...written, tzid: start.zone } : written, zones, false).starts;
  }
  // Some write the last minute of the last day in place of the day after.
  return written.time === '23:59' ? written.date : addDays(wholeDay(written, zones), -1);
}

/** From a start to an end or for a duration. An end that is not after the start says nothing. */
export function spanFrom(start: Start, end: Property | undefined, zones: Zones): Span {
  const ends = end && (/^[+-]?P/.test(end.value) ? endAfter(start, end.value) : endAt(start, end, zones));
  return { starts: start.starts, ends: ends && ends > start.starts ? ends : null };
}

export function endOf(event: Component): Property | undefined {
  return event.first('DTEND') ?? event.first('DURATION');
}

/** The day, on the clock of a series, of the occurrence that an EXDATE or RECURRENCE-ID means. */
export function originalDay(property: Property, series: Start, zones: Zones): string {
  const written = readDateTime(property);
  if (!series.time) return wholeDay(written, zones);
  if (!written.time || !(written.utc || written.tzid)) return written.date;
  const { starts, zone } = startAt(written, zones);
  if (zone === series.zone) return written.date;
  const local = localParts(starts, series.zone);
  // A midnight that is not the series' time is just a day.
  return local.time !== series.time && written.time === '00:00' ? written.date : local.date;
}
