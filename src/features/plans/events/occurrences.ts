import { addDays, type DateRange, dayNumber, daysBetween } from '../../../lib/time/days.ts';
import { DAY } from '../../../lib/time/durations.ts';
import { occurrences, type Series } from '../../../lib/time/recurrence.ts';
import { instantAt, ZONE_MARGIN } from '../../../lib/time/zones.ts';
import { inUtc, isDay, momentParts, type Span, shifted } from '../commitments/when.ts';

/** When an event is. A series' `starts` and `ends` are those of its first occurrence. */
export type Timing = Span & {
  /** The zone in which it is meant. Null for an event from before zones were kept, which never repeats. */
  zone: string | null;
  /** A timed series' wall-clock time, which `starts` does not show if the clocks skipped it that day. */
  time: string | null;
  rule: string | null;
  /** The last day on which a series may start an occurrence. */
  until: string | null;
};

/** How one occurrence differs from its series. Null is "as the series", and an empty text is "none". */
export interface Exception {
  /** The day, in the series' zone, on which the rule puts it. */
  day: string;
  skipped: number;
  starts: string | null;
  /** Counts only beside `starts`. */
  ends: string | null;
  title: string | null;
  place: string | null;
  notes: string | null;
}

/** The columns of an exception that changes nothing. */
export const AS_SERIES = { skipped: 0, starts: null, ends: null, title: null, place: null, notes: null };

export type Move = Pick<Exception, 'day' | 'skipped' | 'starts' | 'ends'>;

export interface Occurrence extends Span {
  /** Its original day, if it is one of a series. */
  day?: string;
}

export function firstDayOf({ starts, zone }: Pick<Timing, 'starts' | 'zone'>): string {
  return momentParts(starts, zone ?? 'UTC').date;
}

export function seriesIn(timing: Timing): Series | undefined {
  const { rule, until } = timing;
  return rule ? { start: firstDayOf(timing), rule, until: until ?? undefined, includesStart: true } : undefined;
}

/** Whether the rule of a series gives this day. */
export function occursOn(timing: Timing, day: string): boolean {
  const series = seriesIn(timing);
  return series !== undefined && occurrences(series, { from: day, to: day }).length > 0;
}

/** When a series' occurrence of this day is, unless an exception moves it. */
export function spanOn(timing: Timing, day: string): Span {
  const { time, zone, ends } = timing;
  if (!time || !zone) return { starts: day, ends: ends && shifted(ends, timing.starts, day) };
  const start = instantAt(day, time, zone);
  return { starts: inUtc(start), ends: ends && inUtc(start + Date.parse(ends) - Date.parse(timing.starts)) };
}

export function occurrenceOn(timing: Timing, day: string, move?: Move): Occurrence {
  const { starts, ends } = move?.starts ? (move as Span) : spanOn(timing, day);
  return { day, starts, ends };
}

/** The original days of the occurrences that can reach into a range in some zone, if they are not moved. */
export function daysAround({ starts, ends }: Span, { from, to }: DateRange): DateRange {
  const length = ends ? daysBetween(starts.slice(0, 10), ends.slice(0, 10)) + 1 : 0;
  const margin = isDay(starts) ? 0 : ZONE_MARGIN;
  return { from: addDays(from, -length - margin), to: addDays(to, margin) };
}

function isNear({ starts, ends }: Span, { from, to }: DateRange): boolean {
  return (
    Date.parse(starts) < (dayNumber(to) + ZONE_MARGIN) * DAY &&
    Date.parse(ends ?? starts) >= (dayNumber(from) - 1) * DAY
  );
}

/** An event's occurrences that touch a range of days in any zone, and a few that are only close to it. In no order. */
export function occurrencesNear(timing: Timing, moves: Move[], range: DateRange): Occurrence[] {
  const series = seriesIn(timing);
  if (!series) return isNear(timing, range) ? [{ day: undefined, starts: timing.starts, ends: timing.ends }] : [];
  const gone = new Set(moves.filter(({ skipped, starts }) => skipped || starts).map(({ day }) => day));
  const found = occurrences(series, daysAround(timing, range))
    .filter((day) => !gone.has(day))
    .map((day) => occurrenceOn(timing, day));
  for (const { day, skipped, starts, ends } of moves) {
    if (!skipped && starts && isNear({ starts, ends }, range)) found.push({ day, starts, ends });
  }
  return found;
}
