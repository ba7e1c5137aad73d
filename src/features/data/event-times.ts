import type { DateRange, FeedEvent, FeedOccurrence } from '../../engine/agenda.ts';
import { addDays } from '../../lib/time/days.ts';
import { DAY, MINUTE } from '../../lib/time/durations.ts';
import { firstOccurrence, occurrences } from '../../lib/time/recurrence.ts';
import { instantAt, isoInstant } from '../../lib/time/zones.ts';
import { icalTime, type TimeZone } from './time-zone.ts';

/** One VEVENT of an event, with the lines that say when it is. */
interface Component {
  occurrence: FeedOccurrence;
  /** The day of an occurrence that stands apart from its series, and so needs a UID of its own. */
  ownDay?: string;
  lines: string[];
}

const icalDay = (date: string): string => date.replaceAll('-', '');
const icalInstant = (instant: number): string => `${icalTime(instant)}Z`;

/**
 * Some readers ignore BYSETPOS beside BYMONTHDAY, and would show "the 30th, or else the last day" three times a month.
 * They get the plain day, and the days that this does not give are written one by one.
 */
export function portableRule(rule: string): { rule: string; gives(date: string): boolean } {
  const [part, day] = /BYMONTHDAY=28,(?:29,)?(29|30);BYSETPOS=-1$/.exec(rule) ?? [];
  if (!part) return { rule, gives: () => true };
  return { rule: rule.replace(part, `BYMONTHDAY=${day}`), gives: (date) => date.endsWith(`-${day}`) };
}

function plainLines({ starts, ends }: FeedOccurrence): string[] {
  if (!starts.includes('T'))
    return [`DTSTART;VALUE=DATE:${icalDay(starts)}`, `DTEND;VALUE=DATE:${icalDay(addDays(ends ?? starts, 1))}`];
  return [`DTSTART:${icalInstant(Date.parse(starts))}`, ...(ends ? [`DTEND:${icalInstant(Date.parse(ends))}`] : [])];
}

/** The VEVENTs of an event. A series is a rule from its first occurrence in the range, with its exceptions. */
export function* componentsOf(event: FeedEvent, range: DateRange, zone?: TimeZone): Generator<Component> {
  const { series } = event;
  if (!series) {
    yield { occurrence: event, lines: plainLines(event) };
    return;
  }
  const { time, exceptions, until } = series;
  const length = event.ends ? Date.parse(event.ends) - Date.parse(event.starts) : 0;
  const wall = (day: string): number => Date.parse(`${day}T${time ?? '00:00'}Z`);
  const instant = (day: string): number => (time ? instantAt(day, time, series.zone) : wall(day));
  const moment = (at: number): string => isoInstant(at).slice(0, time ? undefined : 10);
  const usual = (day: string): FeedOccurrence => ({
    ...event,
    starts: moment(instant(day)),
    ends: length ? moment(instant(day) + length) : null,
  });
  const local = (at: number): string => `;TZID=${series.zone}:${icalTime(at)}`;
  const startOf = (day: string): string => (time ? local(wall(day)) : `;VALUE=DATE:${icalDay(day)}`);
  // Calendar apps differ on the times of an occurrence that meets a clock change, so those are spelled out.
  const meetsChange = (day: string): boolean => zone?.changesDuring(wall(day), wall(day) + length) ?? false;

  const { rule, gives } = portableRule(series.rule);
  const from = addDays(range.from, -Math.ceil(length / DAY));
  const near = occurrences(series, { from, to: range.to });
  const days = near.length > 0 ? near : [firstOccurrence(series, range.to) ?? []].flat();
  // A start that its own rule does not give is another thing on which apps differ.
  const startFits = occurrences({ ...series, includesStart: undefined }, { from: series.start, to: series.start })[0];
  const ruled = new Set(days.filter((day) => gives(day) && (day !== series.start || startFits)));
  const [first] = ruled;
  const isRuled = (day: string): boolean =>
    ruled.has(day) ||
    (first !== undefined && day > range.to && gives(day) && occurrences(series, { from: day, to: day }).length > 0);

  if (first) {
    const last =
      until &&
      `;UNTIL=${time ? icalInstant(instant(until) + (meetsChange(until) ? 120 * MINUTE : 0)) : icalDay(until)}`;
    const end = meetsChange(first) ? `DURATION:PT${length / MINUTE}M` : `DTEND${local(wall(first) + length)}`;
    const skipped = [...exceptions].filter(([day, occurrence]) => !occurrence && isRuled(day));
    yield {
      occurrence: event,
      lines: [
        ...(time ? [`DTSTART${startOf(first)}`, ...(length ? [end] : [])] : plainLines(usual(first))),
        `RRULE:${rule}${last ?? ''}`,
        ...skipped.map(([day]) => `EXDATE${startOf(day)}`),
      ],
    };
  }
  for (const day of new Set([...days.filter((each) => !ruled.has(each) || meetsChange(each)), ...exceptions.keys()])) {
    const occurrence = exceptions.has(day) ? exceptions.get(day) : usual(day);
    if (!occurrence) continue;
    const lines = plainLines(occurrence);
    if (isRuled(day)) yield { occurrence, lines: [`RECURRENCE-ID${startOf(day)}`, ...lines] };
    else if ((occurrence.ends ?? occurrence.starts) >= range.from) yield { occurrence, ownDay: day, lines };
  }
}
