import { fillReply } from '../../domain/pagination.ts';
import type { Context } from '../../engine/context.ts';
import { notFound } from '../../engine/refusal.ts';
import { memoize } from '../../lib/memoize.ts';
import { daysOf } from '../../lib/time/weekday-masks.ts';
import type { Row } from '../../store/capture.ts';
import { noSuchEntry } from './entries.ts';
import { BRIEF, DETAILED, SUB_EVENT } from './record-sql.ts';
import type { BriefEntry, Entry, SubEvent } from './results.ts';

const MAX_QUERIES = 200;
export const ROWS_AT_ONCE = 20;
const GIVEN_IDS = 'SELECT value AS id FROM json_each(:ids)';
// Sub events are read one by one, since with all their ticks they can be over 1 MB.
const SUB_EVENT_IDS = 'SELECT group_concat(id) FROM subEvents INDEXED BY subEvents_by_entry WHERE entryId = e.id';
const ONE_ENTRY = `SELECT concat('[', ${DETAILED}, ',[', (${SUB_EVENT_IDS}), ']]') FROM entries e WHERE e.id = ? AND e.roomId = ?`;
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

function lookUpSubEvent({ store, room }: Context, id: number): SubEvent | undefined {
  const json = store.value<string>(ONE_SUB_EVENT, id, room.id);
  const subEvent: SubEvent | undefined = json && JSON.parse(json);
  if (subEvent?.daysMask) subEvent.days = daysOf(subEvent.daysMask);
  return subEvent;
}

export function readSubEvent(ctx: Context, id: number): SubEvent {
  const subEvent = lookUpSubEvent(ctx, id);
  if (!subEvent) throw notFound('sub event', id, 'get_entry gives the sub events of an idea.');
  return subEvent;
}

function* subEventsById(ctx: Context, ids: number[]): Generator<SubEvent> {
  for (const id of ids) {
    const subEvent = lookUpSubEvent(ctx, id);
    if (subEvent) yield subEvent;
  }
}

/** An entry, and apart from it any sub events, which are read as they are asked for. */
interface EntryParts {
  entry: Entry;
  subEvents?: Iterable<SubEvent>;
}

function lookUpParts(ctx: Context, id: number): EntryParts | undefined {
  const json = ctx.store.value<string>(ONE_ENTRY, id, ctx.room.id);
  if (!json) return undefined;
  const [entry, subEventIds]: [Entry, number[]] = JSON.parse(json);
  return {
    entry: withWeekdays(entry),
    subEvents: subEventIds.length > 0 ? subEventsById(ctx, subEventIds) : undefined,
  };
}

export function readEntryParts(ctx: Context, id: number): EntryParts {
  const parts = lookUpParts(ctx, id);
  if (!parts) throw noSuchEntry(id);
  return parts;
}

function joined(ctx: Context, { entry, subEvents }: EntryParts): Entry {
  if (subEvents) entry.subEvents = forReply(ctx, subEvents);
  return entry;
}

export function readEntry(ctx: Context, id: number): Entry {
  return joined(ctx, readEntryParts(ctx, id));
}

/** Those of these entries that exist, each read when it is asked for. */
export function* entriesById(ctx: Context, ids: number[]): Generator<Entry> {
  for (const id of ids) {
    const parts = lookUpParts(ctx, id);
    if (parts) yield joined(ctx, parts);
  }
}

/** The whole list, oldest first, and uncut whoever asks. It gives undefined after each sub event, to allow a pause. */
export function* allEntries(ctx: Context): Generator<Entry | undefined> {
  for (const id of ctx.store.values<number>('SELECT id FROM entries WHERE roomId = ? ORDER BY id', ctx.room.id)) {
    const { entry, subEvents = [] } = lookUpParts(ctx, id) ?? {};
    if (!entry) continue;
    for (const subEvent of subEvents) {
      entry.subEvents ??= [];
      entry.subEvents.push(subEvent);
      yield;
    }
    yield entry;
  }
}

/** Gives the query for these records of the entries whose ids a query gives. It is too long to build for each call. */
function recordsOf(record: string): (ids: string) => string {
  return memoize(
    (ids) =>
      `SELECT concat('[', group_concat(${record}), ']') FROM (${ids}) page CROSS JOIN entries e ON e.id = page.id`,
    MAX_QUERIES,
  );
}

const [briefOf, detailedOf] = [recordsOf(BRIEF), recordsOf(DETAILED)];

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
