import type { AgendaDay, AgendaItem, DateRange, Scheduled } from '../engine/agenda.ts';
import type { Context } from '../engine/context.ts';
import { mapPaced } from '../lib/pacing.ts';
import { addDays, dateOfDay, dayNumber, daysBetween, widened } from '../lib/time/days.ts';
import { DAY, MINUTE } from '../lib/time/durations.ts';
import { clockTime, instantAt, localParts, minuteOfDay, offsetAt, ZONE_MARGIN } from '../lib/time/zones.ts';

const MINUTES_A_DAY = DAY / MINUTE;
const ALL_DAY = -1;

/** The numbers of the days in a range on which something occurs. */
export function daysWithin({ date, lastDate = date, recurrence }: Scheduled, { from, to }: DateRange): number[] {
  const until = recurrence?.until ?? lastDate;
  if (!recurrence && date === until) return date >= from && date <= to ? [dayNumber(date)] : [];
  const days: number[] = [];
  const last = dayNumber(until < to ? until : to);
  for (let day = dayNumber(date > from ? date : from); day <= last; day++) {
    if (!recurrence || recurrence.includes(day)) days.push(day);
  }
  return days;
}

interface Slot {
  scheduled: Scheduled;
  /** Its first and last day, in its own zone. */
  first: number;
  last: number;
  /** The minute of the day, in that zone. */
  minute: number;
  /** That zone, unless its clock is the reader's. */
  zone?: string;
  /** Decides between things at the same time. */
  rank: number;
}

/** One occurrence: its day in its own zone, and its minute on the reader's clock. */
interface Placed {
  slot: Slot;
  day: number;
  minute: number;
}

/** An item with a time, as a clock in another zone shows it. */
function inZone(item: AgendaItem, zone: string): AgendaItem {
  const { date, time, endTime, endDate } = item;
  if (!time || item.zone === zone) return item;
  const convert = (day: string, clock: string): { date: string; time: string } =>
    localParts(instantAt(day, clock, item.zone), zone);
  const start = convert(date, time);
  const end = endTime ? convert(endDate ?? (endTime < time ? addDays(date, 1) : date), endTime) : undefined;
  return { ...item, ...start, zone, endTime: end?.time, endDate: end?.date === start.date ? undefined : end?.date };
}

/** When things are on in a range of the reader's days. An item is read only once it is asked for. */
export class Agenda {
  readonly range: DateRange;
  /** How many items there are, counting each occurrence. */
  total = 0;
  readonly #zone: string;
  readonly #firstDay: number;
  /** How many items each day has, by its distance from the first. */
  readonly #counts: Uint32Array;
  /** The first so many items can be read. Days after theirs are only counted, which bounds a year's memory. */
  readonly #readable: number;
  #lastKept: number;
  #kept = 0;
  readonly #once = new Map<number, Slot[]>();
  readonly #others: Slot[] = [];
  /** By zone and day: the minutes by which the reader's clock is ahead all that day, or null near a clock change. */
  readonly #shifts = new Map<string, number | null>();

  constructor(range: DateRange, zone: string, readable = Number.POSITIVE_INFINITY) {
    this.range = range;
    this.#zone = zone;
    this.#firstDay = dayNumber(range.from);
    this.#lastKept = daysBetween(range.from, range.to);
    this.#counts = new Uint32Array(this.#lastKept + 1);
    this.#readable = readable;
  }

  add(scheduled: Scheduled, ownZone: string): void {
    const zone = scheduled.time && ownZone !== this.#zone ? ownZone : undefined;
    const days = daysWithin(scheduled, zone ? widened(this.range, ZONE_MARGIN) : this.range);
    const [first] = days;
    if (first === undefined) return;
    const minute = scheduled.time ? minuteOfDay(scheduled.time) : ALL_DAY;
    const slot = { scheduled, first, last: days.at(-1) ?? first, minute, zone, rank: this.total };
    for (const day of days) {
      const index = (zone ? Math.floor(this.#onReadersClock(zone, day, minute) / MINUTES_A_DAY) : day) - this.#firstDay;
      if (index >= 0 && index < this.#counts.length) this.#count(index);
    }
    if (first - (zone ? ZONE_MARGIN : 0) > this.#firstDay + this.#lastKept) return;
    if (zone || days.length > 1) this.#others.push(slot);
    else if (this.#once.has(first)) this.#once.get(first)?.push(slot);
    else this.#once.set(first, [slot]);
  }

  /** The days with something on. */
  get dates(): string[] {
    return [...this.#counts].flatMap((count, index) => (count ? dateOfDay(this.#firstDay + index) : []));
  }

  /** Every item, in order. */
  *items(): Generator<AgendaItem> {
    for (const date of this.dates) yield* this.#read(this.#placedOn(date), date);
  }

  day(date: string, limit: number, offset = 0): AgendaDay {
    const placed = this.#placedOn(date);
    return { date, total: placed.length, items: [...this.#read(placed.slice(offset, offset + limit), date)] };
  }

  /** The first few items of each of these days. */
  days(ctx: Context, dates: string[], limit: number): Promise<AgendaDay[]> {
    return mapPaced(ctx, dates, (date) => this.day(date, limit));
  }

  #count(index: number): void {
    const countOn = (day: number): number => this.#counts[day] ?? 0;
    this.#counts[index] = countOn(index) + 1;
    this.total++;
    if (index <= this.#lastKept) this.#kept++;
    while (this.#kept - countOn(this.#lastKept) >= this.#readable) this.#kept -= countOn(this.#lastKept--);
  }

  /** What the reader's clock shows at a time in another zone, in minutes since 1970. */
  #onReadersClock(zone: string, day: number, minute: number): number {
    const key = `${zone} ${day}`;
    if (!this.#shifts.has(key)) {
      const [before = 0, after] = [day - 1, day + 2].map(
        (each) => (offsetAt(each * DAY, this.#zone) - offsetAt(each * DAY, zone)) / MINUTE,
      );
      const isSteady = before === after && offsetAt((day - 1) * DAY, zone) === offsetAt((day + 2) * DAY, zone);
      this.#shifts.set(key, isSteady ? before : null);
    }
    const shift = this.#shifts.get(key) ?? null;
    if (shift !== null) return day * MINUTES_A_DAY + minute + shift;
    const instant = instantAt(dateOfDay(day), clockTime(minute), zone);
    return (instant + offsetAt(instant, this.#zone)) / MINUTE;
  }

  #placedOn(date: string): Placed[] {
    const wanted = dayNumber(date);
    const placed: Placed[] = [];
    for (const slot of this.#others.concat(this.#once.get(wanted) ?? [])) {
      const { scheduled, first, last, zone } = slot;
      const margin = zone ? ZONE_MARGIN : 0;
      for (let day = Math.max(first, wanted - margin); day <= Math.min(last, wanted + margin); day++) {
        if (scheduled.recurrence && !scheduled.recurrence.includes(day)) continue;
        const goesOn = scheduled.lastDate !== undefined && scheduled.date < date;
        const own = goesOn ? ALL_DAY : slot.minute;
        const minute = zone ? this.#onReadersClock(zone, day, own) - wanted * MINUTES_A_DAY : own;
        if (!zone || (minute >= 0 && minute < MINUTES_A_DAY)) placed.push({ slot, day, minute });
      }
    }
    return placed.sort((a, b) => a.minute - b.minute || a.slot.rank - b.slot.rank);
  }

  *#read(placed: Placed[], date: string): Generator<AgendaItem> {
    for (const { slot, day } of placed) {
      const read = slot.scheduled.read(dateOfDay(day));
      const item = read && slot.zone ? inZone(read, this.#zone) : read;
      if (item?.date === date) yield item;
    }
  }
}
