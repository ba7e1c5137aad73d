import { addDays, dayNumber, daysBetween, weekdayOf } from '../../../lib/time/days.ts';
import { dayTest, type Series, weekdayCode } from '../../../lib/time/recurrence.ts';
import { readRule } from '../../../lib/time/rrule.ts';
import { shifted } from '../commitments/when.ts';
import { AS_SERIES, type Exception, spanOn, type Timing } from '../events/occurrences.ts';
import { CalendarError, type Component } from './components.ts';
import { eventOf, isCancelled, type OutsideEvent, type Source, sequenceOf, whenOf } from './event.ts';
import { endOf, originalDay, type Start, spanFrom, startAt, startOf } from './times.ts';
import { readDateTime, valuesOf } from './values.ts';

const MAX_LISTED_DAYS = 5000;
const MAX_DAYS_OF_AN_OCCURRENCE = 31;

function ruleOf(event: Component, { date, time, zone }: Start): Series | undefined {
  const [rule, second] = new Set(event.all('RRULE').map(({ value }) => value));
  if (second || event.text('EXRULE')) throw new CalendarError('It has more than one repeat rule.');
  if (!rule) return undefined;
  // A weekly rule that names its day is far quicker to expand.
  const day = /WEEKLY/.test(rule) && !/BY/.test(rule) ? `;BYDAY=${weekdayCode(weekdayOf(date))}` : '';
  return readRule(rule + day, date, time ? { time, zone } : undefined);
}

/** Occurrences that outlast the gaps between them pile up on each day. */
function checkLength({ starts, ends, rule }: Timing): void {
  const days = rule === 'FREQ=YEARLY' ? 366 : MAX_DAYS_OF_AN_OCCURRENCE;
  if (rule && ends && daysBetween(starts.slice(0, 10), ends.slice(0, 10)) > days)
    throw new CalendarError(`It repeats, and lasts more than ${days} days each time.`);
}

export function singleEvent(uid: string, event: Component, source: Source): OutsideEvent {
  const start = startOf(event, source.zones);
  return eventOf(uid, event, whenOf(spanFrom(start, endOf(event), source.zones), start, source), source);
}

/** An occurrence's own VEVENT. What it does not mention is as in the series, but for a place and notes. */
function occurrenceOf(master: OutsideEvent, day: string, event: Component, source: Source): OutsideEvent {
  const own = singleEvent(`${master.uid}/${day}`, event, source);
  const { starts, ends } = master.timing;
  if (!event.text('SUMMARY')) own.texts.title = master.texts.title;
  if (!endOf(event) && ends && starts.length === own.timing.starts.length)
    own.timing.ends = shifted(ends, starts, own.timing.starts);
  return { ...own, isPrivate: own.isPrivate || master.isPrivate, cancelled: own.cancelled || master.cancelled };
}

function exceptionOf(master: OutsideEvent, day: string, { timing, texts }: OutsideEvent): Exception | undefined {
  const usual = spanOn(master.timing, day);
  const exception: Exception = { day, ...AS_SERIES };
  const isMoved = timing.starts !== usual.starts || timing.ends !== usual.ends;
  const changed = (['title', 'place', 'notes'] as const).filter((name) => texts[name] !== master.texts[name]);
  for (const name of changed) exception[name] = texts[name] ?? '';
  if (isMoved) return { ...exception, starts: timing.starts, ends: timing.ends };
  return changed.length > 0 ? exception : undefined;
}

/** The days that RDATE adds, each as an event of its own. */
function* addedDays(
  master: OutsideEvent,
  event: Component,
  first: Start,
  source: Source,
): Generator<[string, OutsideEvent]> {
  for (const property of valuesOf(event.all('RDATE'), MAX_LISTED_DAYS)) {
    const [value = '', end] = property.value.split('/');
    const written = readDateTime({ ...property, value });
    const onOwnClock = { ...written, time: written.time ?? first.time, tzid: written.tzid ?? first.zone };
    const start = startAt(onOwnClock, source.zones, !first.time);
    const { starts, ends } = master.timing;
    const span = end
      ? spanFrom(start, { ...property, value: end }, source.zones)
      : { starts: start.starts, ends: ends && shifted(ends, starts, start.starts) };
    const added = {
      ...master,
      uid: `${master.uid}/${start.starts}`,
      timing: whenOf(span, start, source),
      exceptions: [],
    };
    yield [originalDay({ ...property, value }, first, source.zones), added];
  }
}

/**
 * A VEVENT and those that stand in for its occurrences, as events of ours: mostly one series with its exceptions.
 * It yields wherever the caller may pause.
 */
export function* assemble(
  uid: string,
  event: Component,
  overrides: Component[],
  source: Source,
): Generator<undefined, OutsideEvent[]> {
  const { zones } = source;
  const start = startOf(event, zones);
  const series = ruleOf(event, start);
  const master = eventOf(uid, event, whenOf(spanFrom(start, endOf(event), zones), start, source, series), source);
  checkLength(master.timing);
  if (overrides.length + event.count('RDATE') + event.count('EXDATE') === 0) return [master];
  if (overrides.length > MAX_LISTED_DAYS || event.count('EXDATE') + event.count('RDATE') > 2 * MAX_LISTED_DAYS)
    throw new CalendarError('It has too many changed occurrences.');

  const gives = series && dayTest(series);
  const isInRule = (day: string): boolean =>
    day === start.date || (day > start.date && day <= (series?.until ?? day) && gives?.(dayNumber(day)) === true);
  /** By original day: what stands in an occurrence's place, or null if nothing does. */
  const changed = new Map<string, OutsideEvent | null>();
  const onwards = new Map<string, Start>();
  for (const property of valuesOf(event.all('EXDATE'), MAX_LISTED_DAYS)) {
    changed.set(originalDay(property, start, zones), null);
    yield;
  }
  for (const override of overrides) {
    const id = override.first('RECURRENCE-ID') ?? { value: '' };
    const day = originalDay(id, start, zones);
    // Some apps keep a changed occurrence after a later version of the series has dropped its day.
    if (sequenceOf(override) < sequenceOf(event) && (changed.get(day) === null || !isInRule(day))) continue;
    const isOnwards = series && id.range?.toUpperCase() === 'THISANDFUTURE';
    changed.set(day, isCancelled(override, source) && !isOnwards ? null : occurrenceOf(master, day, override, source));
    if (isOnwards) onwards.set(day, startOf(override, zones));
    yield;
  }

  const events = new Map([[uid, master]]);
  for (const [day, added] of addedDays(master, event, start, source)) {
    const isGiven =
      isInRule(day) &&
      spanOn({ ...master.timing, time: start.time ?? null, zone: start.zone }, day).starts === added.timing.starts;
    if (!isGiven && !changed.has(day)) events.set(added.uid, added);
    yield;
  }
  let current = master;
  for (const [day, own] of [...changed].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const restart = onwards.get(day);
    if (!isInRule(day)) {
      if (own) events.set(own.uid, own);
    } else if (!series) events.set(uid, own ? { ...own, uid } : { ...master, cancelled: true });
    else if (own && restart) {
      if (restart.date !== day) throw new CalendarError('It moves an occurrence and all later ones to other days.');
      if (day === start.date) events.delete(uid);
      current.timing.until = addDays(day, -1);
      current = { ...own, timing: whenOf(own.timing, restart, source, series) };
      checkLength(current.timing);
      events.set(own.uid, current);
    } else if (!own || own.isPrivate !== current.isPrivate) {
      current.exceptions.push({ day, ...AS_SERIES, skipped: 1 });
      if (own) events.set(own.uid, own);
    } else current.exceptions.push(...[exceptionOf(current, day, own) ?? []].flat());
    yield;
  }
  return [...events.values()];
}
