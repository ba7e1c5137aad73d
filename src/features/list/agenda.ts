import { idsFrom, inBatch, inBatches } from '../../domain/scan.ts';
import type { AgendaItem, DateRange, Scheduled } from '../../engine/agenda.ts';
import type { Context } from '../../engine/context.ts';
import { recurrenceOf } from './occurrences.ts';
import type { EntryRow, SubEventRow } from './rows.ts';

type Shown = Pick<EntryRow, 'id' | 'title' | 'emoji' | 'placeName' | 'details' | 'viaAi'> & {
  date: string;
  time: string | null;
  endTime?: string | null;
  subEventId?: number;
  done: number;
};
type Plan = Pick<Shown, 'id' | 'date' | 'time'>;
type Occurring = Plan & Pick<SubEventRow, 'endDate' | 'daysMask'>;

const PLANNED_IDS = 'SELECT id FROM entries WHERE roomId = :room AND plannedDate BETWEEN :from AND :to';
const PLANS = `SELECT id, plannedDate AS date, plannedTime AS time FROM entries INDEXED BY entries_by_room
  WHERE roomId = :room AND ${inBatch('id')} AND plannedDate IS NOT NULL`;
const PLANNED = `SELECT id, title, emoji, placeName, details, plannedDate AS date, plannedTime AS time, visited AS done,
  ifnull(changedViaAi, viaAi) AS viaAi FROM entries WHERE id = ? AND plannedDate IS NOT NULL`;

const OCCURRING_IDS =
  'SELECT id FROM subEvents WHERE roomId = :room AND date <= :to AND ifnull(endDate, date) >= :from';
const SCHEDULES = `SELECT id, date, startTime AS time, endDate, daysMask FROM subEvents WHERE ${inBatch('id')}`;
const OCCURRENCE = `
  SELECT e.id, s.id AS subEventId, e.title || ': ' || s.title AS title, e.emoji, e.placeName, e.details, :date AS date,
    s.startTime AS time, s.endTime, s.viaAi,
    EXISTS (SELECT 1 FROM subEventTicks WHERE subEventId = s.id AND date = :date) AS done
  FROM subEvents s CROSS JOIN entries e ON e.id = s.entryId WHERE s.id = :id`;

function itemOf(row: Shown | undefined, zone: string): AgendaItem | undefined {
  if (!row) return undefined;
  return {
    type: 'entry',
    id: row.id,
    title: row.title,
    emoji: row.emoji ?? undefined,
    date: row.date,
    time: row.time ?? undefined,
    zone,
    place: row.placeName ?? undefined,
    details: row.details ?? undefined,
    status: row.done ? 'done' : undefined,
    viaAi: row.viaAi ?? undefined,
    path: `/entries/${row.id}`,
    subEventId: row.subEventId,
    endTime: row.endTime ?? undefined,
  };
}

/** Planned entries, and sub events. */
export function* agenda({ store, room, member }: Context, { from, to }: DateRange): Generator<Scheduled> {
  if (member.role === 'guest') return;
  const ids = (sql: string): number[] => idsFrom(store, sql, { room: room.id, from, to });
  for (const { id, date, time } of inBatches<Plan>(store, ids(PLANNED_IDS), PLANS, { room: room.id })) {
    yield { date, time: time ?? undefined, read: () => itemOf(store.get(PLANNED, id), room.timezone) };
  }
  for (const sub of inBatches<Occurring>(store, ids(OCCURRING_IDS), SCHEDULES)) {
    yield {
      date: sub.date,
      time: sub.time ?? undefined,
      recurrence: recurrenceOf(sub),
      read: (date) => itemOf(store.get(OCCURRENCE, { id: sub.id, date }), room.timezone),
    };
  }
}
