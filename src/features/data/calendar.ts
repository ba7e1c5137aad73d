import ical, { type ICalCalendar, ICalEvent, type ICalEventData, ICalEventStatus } from 'ical-generator';
import { Temporal } from 'temporal-polyfill';
import { storedSecret } from '../../auth/secrets.ts';
import { readableFeatures } from '../../domain/agenda.ts';
import { daysWithin } from '../../domain/agenda-days.ts';
import type { AgendaItem, DateRange, FeedEvent, Recurrence, Scheduled } from '../../engine/agenda.ts';
import { type Context, today } from '../../engine/context.ts';
import { addDays, dateOfDay, dayNumber } from '../../lib/time/days.ts';
import { DAY } from '../../lib/time/durations.ts';
import { instantAt } from '../../lib/time/zones.ts';
import { componentsOf, portableRule } from './event-times.ts';
import { icalTime, TimeZone } from './time-zone.ts';

const DAYS_BACK = 90;
const DAYS_AHEAD = 730;
/** An app that goes by the feed's own clock changes needs them for as far as anyone looks ahead. */
const ZONE_DAYS_AHEAD = 5 * 366;
const REFRESH_SECONDS = 3600;
const LINE_BYTES = 74;
const END = 'END:VCALENDAR';

type When = Pick<ICalEventData, 'start' | 'end' | 'allDay' | 'timezone' | 'repeating'>;

/** A timed item's start and end on its own clock, as `YYYY-MM-DDTHH:MM`. */
function hoursOf({ date, time = '00:00', endDate, endTime }: AgendaItem): { start: string; end?: string } {
  const start = `${date}T${time}`;
  if (!endTime) return { start, end: endDate && `${addDays(endDate, 1)}T00:00` };
  return { start, end: `${endDate ?? (endTime < time ? addDays(date, 1) : date)}T${endTime}` };
}

const inZone = (time: string, zone: string): Temporal.ZonedDateTime => Temporal.ZonedDateTime.from(`${time}[${zone}]`);

/** Times are written in UTC, unless `timezone` is added. */
function whenOf(item: AgendaItem): When {
  const { date, time, endDate, zone } = item;
  if (!time) return { allDay: true, start: new Date(date), end: new Date(addDays(endDate ?? date, 1)) };
  const hours = hoursOf(item);
  const start = inZone(hours.start, zone);
  const end = hours.end ? inZone(hours.end, zone) : start;
  return { start, end: end.epochMilliseconds > start.epochMilliseconds ? end : undefined };
}

/** Stays the same when a thing is renamed or moved. */
function uidOf({ type, id, subEventId }: AgendaItem): string {
  return subEventId ? `${type}-${id}-${subEventId}` : `${type}-${id}`;
}

// The library folds only a whole calendar, and takes 10 ms over one long description.
function foldLine(line: string): string {
  if (Buffer.byteLength(line) <= LINE_BYTES) return line;
  const bytes = Buffer.from(line);
  const parts: string[] = [];
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = start + LINE_BYTES;
    // 10xxxxxx continues a character.
    while ((bytes[end] ?? 0) >> 6 === 0b10) end--;
    parts.push(bytes.toString('utf8', start, end));
  }
  return parts.join('\r\n ');
}

class CalendarWriter {
  readonly #ctx: Context;
  readonly #serverId: string;
  readonly #range: DateRange;
  readonly #calendar: ICalCalendar;
  readonly #uids = new Set<string>();
  readonly #zones = new Map<string, TimeZone>();

  constructor(ctx: Context, serverId: string) {
    this.#ctx = ctx;
    this.#serverId = serverId;
    this.#range = { from: addDays(today(ctx), -DAYS_BACK), to: addDays(today(ctx), DAYS_AHEAD) };
    this.#calendar = ical({ name: ctx.room.name, prodId: '//Ourlist//Feed//EN', ttl: REFRESH_SECONDS });
  }

  *parts(): Generator<string> {
    yield this.#calendar.toString().trimEnd().slice(0, -END.length);
    for (const { feed, agenda } of readableFeatures(this.#ctx)) {
      if (feed) for (const event of feed(this.#ctx, this.#range)) yield* event ? this.#feedEvent(event) : [''];
      else for (const scheduled of agenda?.(this.#ctx, this.#range) ?? []) yield* this.#scheduled(scheduled);
    }
    yield `${END}\r\n`;
  }

  *#scheduled(scheduled: Scheduled | undefined): Generator<string> {
    if (scheduled?.recurrence) yield* this.#series(scheduled, scheduled.recurrence);
    else yield this.#single(scheduled?.read(scheduled.date));
  }

  /** Writes a zone the first time that it is needed. */
  *#zone(name: string): Generator<string, TimeZone> {
    const known = this.#zones.get(name);
    if (known) return known;
    const zone = new TimeZone(name, { from: this.#range.from, to: addDays(today(this.#ctx), ZONE_DAYS_AHEAD) });
    this.#zones.set(name, zone);
    yield zone.toString();
    return zone;
  }

  *#feedEvent(event: FeedEvent): Generator<string> {
    const zone = event.series?.time ? yield* this.#zone(event.series.zone) : undefined;
    for (const { occurrence, ownDay, lines } of componentsOf(event, this.#range, zone)) {
      const uid = [event.type, event.id, ownDay].filter(Boolean).join('-');
      // The library cannot write a wall-clock time that the clocks skip, or the RECURRENCE-ID of a whole day.
      const text = this.#event({ ...event, ...occurrence }, uid, { start: new Date(0) });
      yield text.replace(/^DTSTART.*/m, lines.map(foldLine).join('\r\n'));
    }
  }

  #single(item: AgendaItem | undefined): string {
    if (!item) return '';
    return this.#event(
      item,
      item.subEventId || item.occurrence ? `${uidOf(item)}-${item.date}` : uidOf(item),
      whenOf(item),
    );
  }

  *#series(scheduled: Scheduled, recurrence: Recurrence): Generator<string> {
    const { rule, gives } = portableRule(recurrence.rule);
    const all = daysWithin(scheduled, this.#range);
    const days = all.filter((day) => gives(dateOfDay(day)));
    const read = (day?: number): AgendaItem | undefined =>
      day === undefined ? undefined : scheduled.read(dateOfDay(day));
    for (const day of all) if (!gives(dateOfDay(day))) yield this.#single(read(day));
    const item = read(days[0]);
    if (!item) return;
    if (!item.time) {
      const until = dateOfDay(Math.max(...days)).replaceAll('-', '');
      yield this.#event(item, uidOf(item), { ...whenOf(item), repeating: `RRULE:${rule};UNTIL=${until}` });
      return;
    }

    const zone = yield* this.#zone(item.zone);

    // Under a rule every occurrence lasts as long as the first, and calendar apps differ on a start that the clock
    // skips or repeats. So an occurrence that meets a clock change is an event of its own.
    const hours = hoursOf(item);
    const sinceMidnight = (time: string): number => Date.parse(`${time}Z`) - dayNumber(item.date) * DAY;
    const [start, end] = [sinceMidnight(hours.start), sinceMidnight(hours.end ?? hours.start)];
    const apart = days.filter((day) => zone.changesDuring(day * DAY + start, day * DAY + end));
    for (const day of apart) yield this.#single(read(day));

    const regular = days.filter((day) => !apart.includes(day));
    const first = read(regular[0]);
    if (!first) return;
    const [firstDay, lastDay] = [Math.min(...regular), Math.max(...regular)];
    const until = instantAt(dateOfDay(lastDay), item.time, item.zone);
    const repeating = [
      `RRULE:${rule};UNTIL=${icalTime(until)}Z`,
      ...apart
        .filter((day) => day > firstDay && day < lastDay)
        .map((day) => `EXDATE;TZID=${item.zone}:${icalTime(day * DAY + start)}`),
    ].join('\n');
    yield this.#event(first, uidOf(first), { ...whenOf(first), timezone: item.zone, repeating });
  }

  #event(
    item: Pick<AgendaItem, 'title' | 'details' | 'place' | 'path' | 'status'> & { date?: string },
    wanted: string,
    when: When,
  ): string {
    // One thing can be two events, as a chore's present turn and its later days are.
    const uid = item.date && this.#uids.has(wanted) ? `${wanted}-${item.date}` : wanted;
    this.#uids.add(uid);
    const data = {
      id: `${uid}@${this.#serverId}`,
      stamp: new Date(this.#ctx.now),
      ...when,
      summary: item.title,
      description: item.details,
      location: item.place,
      url: this.#ctx.origin + item.path,
      status: item.status === 'pending' ? ICalEventStatus.TENTATIVE : undefined,
    };
    return new ICalEvent(data, this.#calendar).toString().split('\r\n').map(foldLine).join('\r\n');
  }
}

/** The member's agenda in iCalendar format, written as its parts are asked for. */
export async function calendarOf(ctx: Context): Promise<Iterable<string>> {
  // Ids repeat between servers, and one server can have several addresses.
  return new CalendarWriter(ctx, await storedSecret(ctx.store, 'calendarId')).parts();
}
