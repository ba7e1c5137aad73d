import type { Context } from '../../engine/context.ts';
import { type CheckinRow, goodAmounts, isDecided, statusOf } from './checkin.ts';
import { type HabitRow, isScheduled, pausesOf } from './habit.ts';

const RECENT_DAYS = 90;

type Reader = Pick<Context, 'store'>;

/** A habit's days. Most questions need only the recent ones, so older days are read when first asked about. */
export class History {
  /** The day it was made, or of its first check-in if that is earlier. */
  readonly start: number;
  readonly today: number;
  /** Whether today can still turn out good or bad. */
  readonly todayIsOpen: boolean;
  readonly #ctx: Reader;
  readonly #habit: HabitRow;
  /** 1 for an archived day, by its distance from the start. The last stands for every day after today. */
  readonly #archived: Uint8Array;
  /** 1 for a good day, by its distance from today. */
  readonly #good: Uint8Array;
  #readFrom: number;

  constructor(ctx: Reader, habit: HabitRow, today: number, todaysCheckin: CheckinRow | undefined) {
    this.start = startOf(ctx, habit);
    this.today = today;
    this.todayIsOpen = !isDecided(statusOf(habit, todaysCheckin));
    this.#ctx = ctx;
    this.#habit = habit;
    const periods = archivedPeriods(habit);
    this.#archived = daysCovered(periods, this.start, today + 1);
    const pauses = periods.filter(([, last]) => last !== Infinity);
    for (const day of decidedIn(ctx, habit, pauses)) this.#archived[day - this.start] = 0;
    this.#good = new Uint8Array(Math.max(0, today - this.start + 1));
    this.#readFrom = today + 1;
  }

  /** False before the start, and while archived unless the day was filled in later. */
  counts(day: number): boolean {
    return day >= this.start && !this.#archived[Math.min(day, this.today + 1) - this.start];
  }

  /** Whether the day counts and is one of the habit's weekdays. */
  asksFor(day: number): boolean {
    return this.counts(day) && isScheduled(this.#habit, day);
  }

  /** Whether the day counts and was good. */
  isGood(day: number): boolean {
    if (!this.counts(day)) return false;
    while (day < this.#readFrom) this.#readMore();
    return this.#good[this.today - day] === 1;
  }

  #readMore(): void {
    const last = this.#readFrom - 1;
    this.#readFrom -= Math.max(RECENT_DAYS, 3 * (this.today - last));
    for (const day of goodDays(this.#ctx, this.#habit, this.#readFrom, last)) this.#good[this.today - day] = 1;
  }
}

export function startOf({ store }: Reader, habit: HabitRow): number {
  const first = store.value<number | null>('SELECT min(day) FROM checkins WHERE habitId = ?', habit.id);
  return Math.min(habit.createdDay, first ?? Infinity);
}

export function archivedPeriods(habit: HabitRow): [first: number, last: number][] {
  return habit.archivedDay === null ? pausesOf(habit) : [...pausesOf(habit), [habit.archivedDay, Infinity]];
}

/** For each day from `first` to `last`, 1 if it is in one of these periods. */
export function daysCovered(periods: [first: number, last: number][], first: number, last: number): Uint8Array {
  const days = new Uint8Array(Math.max(0, last - first + 1));
  for (const [from, to] of periods) if (to >= first) days.fill(1, Math.max(0, from - first), to - first + 1);
  return days;
}

/** The days that are good or missed, from the first pause to the last. */
function decidedIn({ store }: Reader, habit: HabitRow, pauses: [first: number, last: number][]): number[] {
  if (pauses.length === 0) return [];
  const first = Math.min(...pauses.map(([from]) => from));
  const last = Math.max(...pauses.map(([, to]) => to));
  const sql = `SELECT json_group_array(day) FROM checkins INDEXED BY checkins_for_streaks
    WHERE habitId = ? AND day BETWEEN ? AND ? AND ifnull(met OR amount = 0 OR amount >= ?, needsDetail)`;
  const [least] = goodAmounts(habit);
  return JSON.parse(String(store.value(sql, habit.id, first, last, least)));
}

// One JSON value crosses from SQLite several times faster than a row for each day.
export function goodDays({ store }: Reader, habit: HabitRow, first: number, last: number): number[] {
  const sql = `SELECT json_group_array(day) FROM checkins INDEXED BY checkins_for_streaks
    WHERE habitId = ? AND day BETWEEN ? AND ? AND (met OR amount BETWEEN ? AND ?)`;
  return JSON.parse(String(store.value(sql, habit.id, first, last, ...goodAmounts(habit))));
}
