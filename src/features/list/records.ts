import { fillReply } from '../../domain/pagination.ts';
import type { Context } from '../../engine/context.ts';
import { notFound } from '../../engine/refusal.ts';
import { memoize } from '../../lib/memoize.ts';
import { daysOf } from '../../lib/time/weekday-masks.ts';
import type { Row } from '../../store/capture.ts';
import { noSuchEntry } from './entries.ts';
import { BRIEF, ENTRY, SUB_EVENT, WITHOUT_SUB_EVENTS } from './record-sql.ts';
import type { BriefEntry, Entry, SubEvent } from './results.ts';

const MAX_QUERIES = 200;
export const ROWS_AT_ONCE = 20;
const GIVEN_IDS = 'SELECT value AS id FROM json_each(:ids)';
const ONE_ENTRY = `SELECT ${ENTRY} FROM entries e WHERE e.id = ? AND e.roomId = ?`;
const ONE_SUB_EVENT = `SELECT ${SUB_EVENT} FROM subEvents s WHERE s.id = ? AND s.roomId = ?`;

/** Spells out the weekdays, which arrive as a mask. */
function withWeekdays(entry: Entry): Entry {
  if (entry.timeRule?.days) entry.timeRule.days = daysOf(Number(entry.timeRule.days));
  return entry;
}

/** The rows that the caller can be shown. Only an agent's reply has a limit to its size. */
export function forReply<Item>({ connection }: Context, rows: Iterable<Item>): Item[] {
  return connection ? fillReply(rows).rows : [...rows];
}

function* subEventsById(ctx: Context, ids: unknown[]): Generator<SubEvent> {
  for (const id of ids) yield readSubEvent(ctx, Number(id));
}

/** `take` says how many of its sub events are read. */
function lookUpEntry(ctx: Context, id: number, take: typeof forReply): Entry | undefined {
  const json = ctx.store.value<string>(ONE_ENTRY, id, ctx.room.id);
  if (!json) return undefined;
  const entry: Entry = JSON.parse(json);
  if (entry.subEvents) entry.subEvents = take(ctx, subEventsById(ctx, entry.subEvents));
  return withWeekdays(entry);
}

/** Those of these entries that exist, each read when it is asked for. */
export function* entriesById(ctx: Context, ids: number[], take = forReply): Generator<Entry> {
  for (const id of ids) {
    const entry = lookUpEntry(ctx, id, take);
    if (entry) yield entry;
  }
}

/** The whole list, oldest first. */
export function allEntries(ctx: Context): Generator<Entry> {
  const ids = ctx.store.values<number>('SELECT id FROM entries WHERE roomId = ? ORDER BY id', ctx.room.id);
  return entriesById(ctx, ids, (_ctx, subEvents) => [...subEvents]);
}

export function readEntry(ctx: Context, id: number): Entry {
  const entry = lookUpEntry(ctx, id, forReply);
  if (!entry) throw noSuchEntry(id);
  return entry;
}

export function readSubEvent({ store, room }: Context, id: number): SubEvent {
  const json = store.value<string>(ONE_SUB_EVENT, id, room.id);
  if (!json) throw notFound('sub event', id, 'get_entry gives the sub events of an idea.');
  const subEvent: SubEvent = JSON.parse(json);
  if (subEvent.daysMask) subEvent.days = daysOf(subEvent.daysMask);
  return subEvent;
}

/** Gives the query for these records of the entries whose ids a query gives. It is too long to build for each call. */
function recordsOf(record: string): (ids: string) => string {
  return memoize(
    (ids) =>
      `SELECT concat('[', group_concat(${record}), ']') FROM (${ids}) page CROSS JOIN entries e ON e.id = page.id`,
    MAX_QUERIES,
  );
}

const [briefOf, detailedOf] = [recordsOf(BRIEF), recordsOf(WITHOUT_SUB_EVENTS)];

function readEach<T>({ store }: Context, sql: string, values: Row): T[] {
  return JSON.parse(store.value<string>(sql, values) as string);
}

/** The entries whose ids a query gives, in its order. */
export function briefEntries(ctx: Context, ids: string, values: Row): BriefEntry[] {
  return readEach(ctx, briefOf(ids), values);
}

/** Those of these entries that exist, read a few at a time as they are asked for. */
export function* briefEntriesById(ctx: Context, ids: number[]): Generator<BriefEntry> {
  for (let start = 0; start < ids.length; start += ROWS_AT_ONCE) {
    yield* briefEntries(ctx, GIVEN_IDS, { ids: JSON.stringify(ids.slice(start, start + ROWS_AT_ONCE)) });
  }
}

export function entriesWithoutSubEvents(ctx: Context, ids: number[]): Entry[] {
  return readEach<Entry>(ctx, detailedOf(GIVEN_IDS), { ids: JSON.stringify(ids) }).map(withWeekdays);
}
