import type { Context } from '../../engine/context.ts';
import { notFound } from '../../engine/refusal.ts';
import type { Row } from '../../store/capture.ts';
import { noSuchEntry } from './entries.ts';
import { daysOf, type Weekday } from './occurrences.ts';
import type { Duration, Kind, TickMode, WatchType } from './rows.ts';

export interface SubEvent {
  id: number;
  entryId: number;
  title: string;
  date: string;
  endDate?: string;
  startTime?: string;
  endTime?: string;
  days?: Weekday[];
  daysMask?: number;
  /** The occurrences that are ticked. */
  doneDates?: string[];
  addedBy: string;
  viaAi?: string;
}

export interface TimeRule {
  from?: string;
  to?: string;
  yearly?: true;
  days?: Weekday[];
  startTime?: string;
  endTime?: string;
}

/** What one needs to choose. An absent `kind` is an idea. */
export interface BriefEntry {
  id: number;
  title: string;
  kind?: Kind;
  placeName?: string;
  categories?: string[];
  duration?: Duration;
  budget?: number;
  plannedDate?: string;
  plannedTime?: string;
  visited?: boolean;
  rating?: number;
  viaAi?: string;
  changedViaAi?: string;
}

export interface Entry extends BriefEntry {
  kind: Kind;
  emoji?: string;
  details?: string;
  placeLat?: number;
  placeLon?: number;
  placeInTitle?: true;
  indoor?: boolean;
  watchType?: WatchType;
  timeRule?: TimeRule;
  subEvents?: SubEvent[];
  subTickMode?: TickMode;
  visited: boolean;
  visitedOn?: string;
  ratings?: { memberId: number; name: string; stars: number; viaAi?: string }[];
  addedBy: string;
  changedBy?: string;
}

// SQLite writes each record as JSON text with its empty fields left out: `||` makes a field NULL if its value is, and
// concat() skips NULLs. One text crosses into JavaScript several times faster than thirty columns do.
const raw = (name: string, json: string): string => `',"${name}":' || ${json}`;
const plain = (name: string, value = `e.${name}`): string => `',"${name}":"' || ${value} || '"'`;
const typed = (name: string, value = `e.${name}`): string => raw(name, `nullif(json_quote(${value}), 'null')`);
const yes = (name: string, value = `e.${name}`): string => `iif(${value}, ',"${name}":true', NULL)`;
const list = (name: string, item: string, from: string): string =>
  `',"${name}":[' || (SELECT group_concat(${item}) FROM ${from}) || ']'`;
const object = (key: string, id: string, fields: string[]): string =>
  `concat('{"${key}":', ${id}, ${fields.join()}, '}')`;
const nameOf = (id: string): string => `(SELECT name FROM members WHERE id = ${id})`;

const CATEGORIES = list(
  'categories',
  'json_quote(c.name)',
  'entryCategories CROSS JOIN categories c ON c.id = categoryId WHERE entryId = e.id',
);
const RATING = raw('rating', '(SELECT round(avg(stars), 2) FROM ratings WHERE entryId = e.id)');

const SUB_EVENT = object('id', 's.id', [
  raw('entryId', 's.entryId'),
  typed('title', 's.title'),
  ...['date', 'endDate', 'startTime', 'endTime'].map((name) => plain(name, `s.${name}`)),
  raw('daysMask', 's.daysMask'),
  list('doneDates', 'json_quote(t.date)', 'subEventTicks t WHERE subEventId = s.id'),
  typed('addedBy', nameOf('s.addedBy')),
  typed('viaAi', 's.viaAi'),
]);

const STARS = object('memberId', 'r.memberId', [
  typed('name', nameOf('r.memberId')),
  raw('stars', 'r.stars'),
  typed('viaAi', 'r.viaAi'),
]);

const SHARED = [
  typed('placeName'),
  CATEGORIES,
  plain('duration'),
  raw('budget', 'e.budget'),
  plain('plannedDate'),
  plain('plannedTime'),
  RATING,
  typed('viaAi'),
  typed('changedViaAi'),
];

const BRIEF = object('id', 'e.id', [
  typed('title'),
  plain('kind', "nullif(e.kind, 'idea')"),
  yes('visited'),
  ...SHARED,
]);

const RULE = [
  plain('from', 'e.ruleFrom'),
  plain('to', 'e.ruleTo'),
  yes('yearly', 'e.ruleYearly'),
  raw('days', 'e.ruleDays'),
  plain('startTime', 'e.ruleStart'),
  plain('endTime', 'e.ruleEnd'),
];

const WHOLE = object('id', 'e.id', [
  typed('title'),
  plain('kind'),
  typed('emoji'),
  typed('details'),
  ...SHARED,
  raw('placeLat', 'e.placeLat'),
  raw('placeLon', 'e.placeLon'),
  yes('placeInTitle'),
  raw('indoor', "CASE e.indoor WHEN 1 THEN 'true' WHEN 0 THEN 'false' END"),
  plain('watchType'),
  `',"timeRule":{' || nullif(substr(concat(${RULE.join()}), 2), '') || '}'`,
  list('subEvents', SUB_EVENT, 'subEvents s INDEXED BY subEvents_by_entry WHERE s.entryId = e.id'),
  plain('subTickMode', "iif(e.kind = 'idea', e.subTickMode, NULL)"),
  raw('visited', "iif(e.visited, 'true', 'false')"),
  plain('visitedOn'),
  list('ratings', STARS, 'ratings r WHERE r.entryId = e.id'),
  typed('addedBy', nameOf('e.addedBy')),
  typed('changedBy', nameOf('e.changedBy')),
]);

const ONE_ENTRY = `SELECT ${WHOLE} FROM entries e WHERE e.id = ? AND e.roomId = ?`;
const ONE_SUB_EVENT = `SELECT ${SUB_EVENT} FROM subEvents s WHERE s.id = ? AND s.roomId = ?`;

function withDays(subEvent: SubEvent): SubEvent {
  if (subEvent.daysMask) subEvent.days = daysOf(subEvent.daysMask);
  return subEvent;
}

/** Spells out the weekdays, which arrive as masks. */
function withWeekdays(entry: Entry): Entry {
  if (entry.timeRule?.days) entry.timeRule.days = daysOf(Number(entry.timeRule.days));
  entry.subEvents?.forEach(withDays);
  return entry;
}

export function readEntry({ store, room }: Context, id: number): Entry {
  const json = store.value<string>(ONE_ENTRY, id, room.id);
  if (!json) throw noSuchEntry(id);
  return withWeekdays(JSON.parse(json));
}

export function readSubEvent({ store, room }: Context, id: number): SubEvent {
  const json = store.value<string>(ONE_SUB_EVENT, id, room.id);
  if (!json) throw notFound('sub event', id, 'get_entry gives the sub events of an idea.');
  return withDays(JSON.parse(json));
}

function readEach<T>({ store }: Context, record: string, ids: string, values: Row): T[] {
  const sql = `SELECT concat('[', group_concat(${record}), ']') FROM (${ids}) page CROSS JOIN entries e ON e.id = page.id`;
  return JSON.parse(store.value<string>(sql, values) as string);
}

/** The entries whose ids a query gives, in its order. */
export function briefEntries(ctx: Context, ids: string, values: Row): BriefEntry[] {
  return readEach(ctx, BRIEF, ids, values);
}

export function wholeEntries(ctx: Context, ids: string, values: Row): Entry[] {
  return readEach<Entry>(ctx, WHOLE, ids, values).map(withWeekdays);
}

export function briefEntriesById(ctx: Context, entries: { id: number }[]): BriefEntry[] {
  const ids = JSON.stringify(entries.map((entry) => entry.id));
  return briefEntries(ctx, 'SELECT value AS id FROM json_each(:ids)', { ids });
}
