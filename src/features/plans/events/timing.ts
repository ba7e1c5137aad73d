import type { z } from 'zod';
import { repeatInput, settleRepeat } from '../../../domain/repeat.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { addDays, WEEKDAYS, weekdayOf, weekOfMonth } from '../../../lib/time/days.ts';
import { DAY } from '../../../lib/time/durations.ts';
import { firstOccurrence, nthOccurrence, type Series } from '../../../lib/time/recurrence.ts';
import { type Repeat, ruleOf, seriesOf } from '../../../lib/time/repeat.ts';
import { repeatOfSeries } from '../../../lib/time/rrule.ts';
import type { EventRow } from '../commitments/rows.ts';
import { isDay, type Span } from '../commitments/when.ts';
import { firstDayOf, seriesIn, spanOn, type Timing } from './occurrences.ts';
import { timingOf } from './write.ts';

export const eventRepeat = repeatInput.omit({ afterDone: true });
type GivenRepeat = z.output<typeof eventRepeat>;

/** The columns of the field `when`. */
export type When = Timing & { repeat: string | null };

export const LONGEST_PERIOD = { day: 1, week: 7, month: 31, year: 366 };

/** An end that is meant as the series' last day is a common slip, and would put each occurrence on every day. */
function checkLength({ starts, ends }: Span, { every, interval }: Pick<Repeat, 'every' | 'interval'>): void {
  const days = ends ? (Date.parse(ends) - Date.parse(starts)) / DAY + Number(isDay(ends)) : 0;
  if (days <= Math.min(LONGEST_PERIOD[every] * interval, LONGEST_PERIOD.year)) return;
  const message = 'It would not be over before it repeats. Give the end of its first time, not that of the series.';
  throw invalidField('end', message, 'The last day of a series is repeat.until.');
}

/** A series starts on the first day from its start that its repeat gives. */
function repeating(span: Span, zone: string, repeat: Repeat, time?: string | null, rule?: string): When {
  checkLength(span, repeat);
  const given = firstDayOf({ starts: span.starts, zone });
  const start = firstOccurrence(seriesOf({ ...repeat, interval: 1, count: undefined }, given), given);
  if (!start) throw invalidField('repeat.until', 'The repeat would end before its first day.');
  const series = rule
    ? { start, rule, until: repeat.count ? nthOccurrence({ start, rule }, repeat.count) : repeat.until }
    : seriesOf(repeat, start);
  if (repeat.count && !series.until) throw invalidField('repeat.count', 'That many repeats would take centuries.');
  const timing = timingOf(span, zone, series, time);
  return { ...timing, ...(start !== given && spanOn(timing, start)), repeat: JSON.stringify(repeat) };
}

export function newWhen(span: Span, zone: string, repeat?: GivenRepeat): When {
  return repeat ? repeating(span, zone, settleRepeat(repeat)) : { ...timingOf(span, zone), repeat: null };
}

/** The repeat of a series whose first day moves: "every Tuesday" becomes "every Wednesday". */
function movedRepeat(old: EventRow, series: Series, start: string): Repeat {
  const repeat: Repeat | undefined = old.repeat ? JSON.parse(old.repeat) : repeatOfSeries(series);
  if (!repeat) {
    const message =
      'This series was imported with a rule that fixes its days. To move it to another day, choose how it repeats.';
    throw invalidField('repeat', message, 'Give repeat as well.');
  }
  if (!repeat.days) return repeat;
  const [from, to] = [weekdayOf(series.start), weekdayOf(start)];
  const kept = repeat.days.includes(to) ? repeat.days : [...repeat.days.filter((day) => day !== from), to];
  const staysLast = repeat.week === -1 && addDays(start, 7).slice(0, 7) !== start.slice(0, 7);
  const week = repeat.week && (staysLast ? -1 : weekOfMonth(start));
  return { ...repeat, days: WEEKDAYS.filter((day) => kept.includes(day)), week };
}

/** When an event is after an update. `repeat` is null to end its repeating. */
export function changedWhen(
  old: EventRow,
  span: Span,
  given: { zone?: string; repeat?: GivenRepeat | null },
  membersZone: string,
): Partial<When> {
  const series = given.repeat === null ? undefined : seriesIn(old);
  if (!series && !given.repeat) return { ...span, zone: given.zone, time: null, rule: null, until: null, repeat: null };
  const zone = given.zone ?? old.zone ?? membersZone;
  const time = span.starts === old.starts && zone === old.zone ? old.time : undefined;
  const start = firstDayOf({ starts: span.starts, zone });
  const repeat = given.repeat ? settleRepeat(given.repeat) : undefined;
  if (repeat && JSON.stringify(repeat) !== old.repeat) {
    // A series of the 31st that was split on 28 February has its day only in its rule.
    const isSameRule = series?.start === start && old.repeat && ruleOf(JSON.parse(old.repeat)) === ruleOf(repeat);
    return repeating(span, zone, repeat, time, isSameRule ? series.rule : undefined);
  }
  if (series?.start !== start) return repeating(span, zone, movedRepeat(old, series as Series, start), time);
  if (span.ends !== old.ends) checkLength(span, old.repeat ? JSON.parse(old.repeat) : { every: 'year', interval: 1 });
  return timingOf(span, zone, series, time);
}
