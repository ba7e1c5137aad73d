import { newestIds, scanIds } from '../../domain/scan.ts';
import type { Warning } from '../../engine/action.ts';
import type { Context } from '../../engine/context.ts';
import { quote } from '../../lib/text/wording.ts';
import { dateOfDay, dayNumber } from '../../lib/time/days.ts';
import { maskOfDay } from '../../lib/time/weekday-masks.ts';
import type { Row } from '../../store/capture.ts';
import type { EntryRow } from './rows.ts';
import { describePlan, describeRule, isoDay, readableDay } from './wording.ts';

/** The day asked about, or the one before it, whose hours may run past midnight. */
type Day = 'day' | 'prevDay';

// Tested first, because most entries have no time rule.
const NO_RULE = 'coalesce(e.ruleEnd, e.ruleStart, e.ruleDays, e.ruleTo, e.ruleFrom) IS NULL';

function ruleAllows(day: Day): string {
  const [from, to, date] = ['substr(e.ruleFrom, 6)', 'substr(e.ruleTo, 6)', `substr(:${day}, 6)`];
  return `(e.ruleDays IS NULL OR e.ruleDays & :${day}Mask) AND CASE
    WHEN NOT e.ruleYearly THEN (e.ruleFrom IS NULL OR e.ruleFrom <= :${day}) AND (e.ruleTo IS NULL OR e.ruleTo >= :${day})
    WHEN ${from} > ${to} THEN ${from} <= ${date} OR ${to} >= ${date}
    ELSE ifnull(${from} <= ${date}, 1) AND ifnull(${to} >= ${date}, 1) END`;
}

function subEventOccurs(day: Day): string {
  return `s.date <= :${day} AND ifnull(s.endDate, s.date) >= :${day} AND (s.daysMask IS NULL OR s.daysMask & :${day}Mask)`;
}

function isOpen(on: (day: Day) => string, start: string, end: string, timed: boolean): string {
  if (!timed) return `(${on('day')})`;
  return `(${on('day')} AND (${start} IS NULL OR ${start} <= :time) AND (${end} IS NULL OR ${end} >= :time OR ${end} < ${start})
    OR ${end} < ${start} AND ${end} >= :time AND ${on('prevDay')})`;
}

/** The condition that the time rule of the entry `e` allows that day and time. */
export function availability(date: string, time?: string | null): { byRule: string; values: Row } {
  const day = dayNumber(date);
  return {
    byRule: `(${NO_RULE} OR ${isOpen(ruleAllows, 'e.ruleStart', 'e.ruleEnd', Boolean(time))})`,
    values: {
      day: date,
      dayMask: maskOfDay(day),
      prevDay: dateOfDay(day - 1),
      prevDayMask: maskOfDay(day - 1),
      time: time ?? null,
    },
  };
}

/** The ids of the entries that have sub events, but none at the time that `availability` gave the values for. */
export async function withNothingOn(ctx: Context, values: Row): Promise<number[]> {
  const isOn = isOpen(subEventOccurs, 's.startTime', 's.endTime', Boolean(values.time));
  const [ids] = await scanIds(ctx, {
    table: 'entries',
    rows: newestIds(ctx.store, 'SELECT DISTINCT entryId AS id FROM subEvents WHERE roomId = :room', {
      room: ctx.room.id,
    }),
    test: `NOT EXISTS (SELECT 1 FROM subEvents s WHERE s.entryId = e.id AND ${isOn})`,
    values,
  });
  return ids;
}

/** Warns if the entry, as stored, is planned for when its time rule says that it cannot be done. */
export function planWarnings(ctx: Context, entry: EntryRow): Warning[] {
  if (!entry.plannedDate) return [];
  const { byRule, values } = availability(entry.plannedDate, entry.plannedTime);
  if (ctx.store.value(`SELECT ${byRule} FROM entries e WHERE id = :id`, { ...values, id: entry.id })) return [];
  const day = readableDay(ctx);
  const message = `${quote(entry.title)} may not be possible on ${describePlan(entry, day)}. Its times: ${describeRule(entry, day)}.`;
  return [
    { code: 'outside_time_rule', message, hint: `The timeRule of entry ${entry.id}: ${describeRule(entry, isoDay)}.` },
  ];
}
