import type { MemberRow } from '../../domain/members.ts';
import { byIdOrName, idIn, onlyOne } from '../../domain/names.ts';
import { idsFrom, inList, scanIds } from '../../domain/scan.ts';
import type { Context } from '../../engine/context.ts';
import { roomToday } from '../../engine/context.ts';
import { invalidField } from '../../engine/refusal.ts';
import { Pacer } from '../../lib/pacing.ts';
import { listed, quote } from '../../lib/text/wording.ts';
import type { Row } from '../../store/capture.ts';
import { availability, withNothingOn } from './availability.ts';
import { allCategories, inCategories, resolveCategories } from './categories.ts';
import { centreOf, KM } from './distance.ts';
import type { Filters } from './fields.ts';
import { wordScan } from './word-scan.ts';

/** The entries that pass some filters. */
export interface Matching {
  /** A condition on the entry `e`. With `groups`, it may be only part of the filters. */
  where: string;
  values: Row;
  /** Whether the condition reads more than an entry's room, kind and state. */
  detailed?: true;
  /** Set where finding them is costly: their ids, newest first, in groups that follow each other whatever the sort. */
  groups?: number[][];
  /** Whether `values` has the point from which `KM` measures. */
  hasCentre?: true;
  /** The filters that apply, for an agent: "Filters: kind movie, maxBudget 0." */
  hint?: string;
}

/** Each filter that is one condition, with its value bound under its own name. */
const CONDITIONS = {
  kind: 'e.kind = :kind',
  indoor: 'e.indoor = :indoor',
  duration: 'e.duration = :duration',
  maxBudget: 'e.budget <= :maxBudget',
  maxRuntime: 'e.runtime <= :maxRuntime',
  minRating: `+e.id IN (SELECT entryId FROM ratings WHERE roomId = :room GROUP BY entryId
    HAVING round(avg(stars), 2) >= :minRating)`,
  plannedOn: 'e.plannedDate = :plannedOn',
  plannedFrom: 'e.plannedDate >= :plannedFrom',
  plannedTo: 'e.plannedDate <= :plannedTo',
  planned: '(e.plannedDate IS NOT NULL) = :planned',
  hasPlace: '(e.placeName IS NOT NULL OR e.placeLat IS NOT NULL) = :hasPlace',
};
const SIMPLE = Object.keys(CONDITIONS) as (keyof typeof CONDITIONS)[];
const STATUS = { visited: 'e.visited', unexplored: 'NOT e.visited' };
/** The conditions that `entryCounts` can answer. */
const COUNTED = [CONDITIONS.kind, ...Object.values(STATUS)];

export const ENTRIES = 'entries e INDEXED BY entries_by_room';
/** With more categories than this, one query for all their entries could block the event loop too long. */
const MAX_CATEGORIES_IN_ONE_QUERY = 3;

/** With `limit`, a search may stop once the newest so many are known. */
export async function matching(ctx: Context, filters: Filters, limit?: number): Promise<Matching> {
  const { status, plannedFrom, plannedTo, atTime, query, near, withinKm } = filters;
  if (plannedFrom && plannedTo && plannedTo < plannedFrom) {
    throw invalidField(
      'plannedTo',
      (name) => `${name('plannedTo')} is before ${name('plannedFrom')}.`,
      `plannedFrom is ${plannedFrom}, and plannedTo ${plannedTo}.`,
    );
  }
  const match: Matching = { where: 'e.roomId = :room', values: { room: ctx.room.id } };
  const labels: string[] = [];
  /** Conditions whose cost has no small bound, and which are therefore tested with pauses. */
  const costly: string[] = [];
  const add = (label: string, condition: string, values?: Row): void => {
    labels.push(label);
    if (!COUNTED.includes(condition)) match.detailed = true;
    match.where += ` AND ${condition}`;
    Object.assign(match.values, values);
  };

  if (status && status !== 'all') add(`status ${status}`, STATUS[status]);
  if (filters.freeOnly) add('freeOnly', 'e.budget = 0');
  if (filters.addedBy) {
    const { id, name } = findAuthor(ctx, filters.addedBy);
    add(`addedBy ${name}`, 'e.addedBy = :addedBy', { addedBy: id });
  }
  for (const name of SIMPLE) {
    const value = filters[name];
    if (value === undefined) continue;
    add(`${name} ${value}`, CONDITIONS[name], { [name]: typeof value === 'boolean' ? Number(value) : value });
  }
  if (filters.categoryIds || filters.categories) {
    const ids = resolveCategories(ctx, filters.categoryIds, filters.categories);
    const names = allCategories(ctx).flatMap(({ id, name }) => (ids.includes(id) ? [name] : []));
    const label = `categories ${listed(names, filters.matchAll ? 'and' : 'or')}`;
    match.values.categories = JSON.stringify(ids);
    if (ids.length <= MAX_CATEGORIES_IN_ONE_QUERY) {
      const having = filters.matchAll ? 'GROUP BY entryId HAVING count(*) = json_array_length(:categories)' : '';
      add(
        label,
        `+e.id IN (SELECT entryId FROM entryCategories WHERE ${inList('categoryId', 'categories')} ${having})`,
      );
    } else {
      labels.push(label);
      const links = inCategories('categories');
      costly.push(filters.matchAll ? `(SELECT count(*) ${links}) = ${ids.length}` : `EXISTS (SELECT 1 ${links})`);
    }
  }
  if (filters.availableOn || atTime) {
    const date = filters.availableOn ?? roomToday(ctx);
    const { byRule, values } = availability(date, atTime);
    values.nothingOn = JSON.stringify(await withNothingOn(ctx, values));
    add(
      `availableOn ${date}${atTime ? ` at ${atTime}` : ''}`,
      `${byRule} AND NOT ${inList('e.id', 'nothingOn')}`,
      values,
    );
  }
  if (near || withinKm) {
    const { name, lat, lon } = await centreOf(ctx, near ?? 'home');
    const label = withinKm ? `within ${withinKm} km of ${name}` : `near ${name}`;
    add(`${label}; those without placeLat and placeLon left out`, 'e.placeLat IS NOT NULL', { lat, lon });
    if (withinKm) costly.push(`${KM} <= :withinKm`);
    match.values.withinKm = withinKm ?? null;
    match.hasCentre = true;
  }
  if (query) labels.push(`query ${quote(query)}`);
  if (filters.freeOnly || filters.maxBudget !== undefined) labels.push('unknown budgets left out');
  if (filters.maxRuntime) labels.push('unknown runtimes left out');
  if (labels.length > 0) match.hint = `Filters: ${labels.join(', ')}.`;
  if (query || costly.length > 0) match.groups = await scanned(ctx, match, costly, query, limit);
  // Counting and paging would each run the subqueries.
  else if (match.where.includes('SELECT')) match.groups = [await newestFirst(ctx, match)];
  return match;
}

async function scanned(
  ctx: Context,
  match: Matching,
  costly: string[],
  query?: string,
  limit?: number,
): Promise<number[][]> {
  const words = query ? wordScan(ctx, query) : undefined;
  return scanIds(ctx, {
    ...words,
    table: 'entries',
    // A detailed condition may hold a subquery, which each batch of the scan would run again.
    rows: match.detailed ? await newestFirst(ctx, match) : { index: 'entries_by_room', where: match.where },
    test: [...costly, words?.test ?? 'TRUE'].join(' AND '),
    limit,
    values: { ...match.values, ...words?.values },
  });
}

async function newestFirst(ctx: Context, match: Matching): Promise<number[]> {
  const pacer = new Pacer(ctx);
  const ids = matchingIds(ctx, match).reverse();
  if (pacer.due) await pacer.pause();
  return ids;
}

/** Oldest first. */
export function matchingIds({ store }: Context, { where, values, groups }: Matching): number[] {
  return (
    groups?.flat().sort((a, b) => a - b) ??
    idsFrom(store, `SELECT e.id FROM ${ENTRIES} WHERE ${where} ORDER BY e.id`, values)
  );
}

/** Whoever has that name or id, even if they have left: what they added stays. */
function findAuthor({ store, room }: Context, nameOrId: string): MemberRow {
  const sql = "SELECT * FROM members WHERE roomId = ? AND role != 'guest' ORDER BY removed, id";
  const members = store.all<MemberRow>(sql, room.id);
  const matches = byIdOrName(nameOrId, members, ({ foldedName }) => [foldedName]);
  // A name can be taken again once its member has left, and then means whoever has it now.
  const member = onlyOne('addedBy', nameOrId, idIn(nameOrId) === undefined ? matches.slice(0, 1) : matches);
  if (member) return member;
  const names = members.map(({ name }) => name);
  throw invalidField(
    'addedBy',
    (name) => `There is no member ${quote(nameOrId)}. ${name('addedBy')} can be ${listed(names, 'or')}.`,
  );
}
