import { fillReply, paged } from '../../domain/pagination.ts';
import { inList } from '../../domain/scan.ts';
import type { Outcome } from '../../engine/action.ts';
import type { Context } from '../../engine/context.ts';
import { counted } from '../../lib/text/wording.ts';
import type { Row } from '../../store/capture.ts';
import { limitTo } from '../../store/sql.ts';
import { KM, withDistances } from './distance.ts';
import type { Listing } from './fields.ts';
import { ENTRIES, type Matching, matching } from './filters.ts';
import { briefEntries, briefEntriesById, entriesById, forReply, ROWS_AT_ONCE } from './records.ts';
import type { EntriesResult } from './results.ts';

/** Below this many matches, sorting them is quicker than reading the titles in order until a page is full. */
const MAX_SORTED = 1500;
const PAGE = `${limitTo(':limit')} OFFSET :offset`;

const ORDERS = {
  newest: 'e.id DESC',
  oldest: 'e.id',
  title: 'e.foldedTitle, e.id',
  rating: '(SELECT avg(stars) FROM ratings WHERE entryId = e.id) DESC, e.id DESC',
  planned: 'e.plannedDate NULLS LAST, e.plannedTime, e.id DESC',
  budget: 'e.budget NULLS LAST, e.id DESC',
  nearest: `${KM}, e.id DESC`,
};

interface Page {
  limit: number;
  offset: number;
}

type Order = keyof typeof ORDERS;

function countOf({ store }: Context, { where, values, detailed, groups }: Matching): number {
  if (groups) return groups.reduce((total, ids) => total + ids.length, 0);
  return store.count(
    `SELECT ${detailed ? `count(*) FROM ${ENTRIES}` : 'sum(count) FROM entryCounts e'} WHERE ${where}`,
    values,
  );
}

/** A query for the ids of one page, in order. It needs `:limit` and `:offset`. */
function pageOfIds(where: string, sort: Order, total: number): string {
  if (total > MAX_SORTED && sort === 'rating') return ratedFirst(where);
  const from = total > MAX_SORTED && sort === 'title' ? 'entries e INDEXED BY entries_by_title' : ENTRIES;
  return `SELECT e.id FROM ${from} WHERE ${where} ORDER BY ${ORDERS[sort]} ${PAGE}`;
}

/** The same order as `ORDERS.rating`, from one pass over the ratings instead of a look-up for each entry. */
function ratedFirst(where: string): string {
  return `SELECT id FROM (
      SELECT e.id FROM (SELECT entryId, avg(stars) AS mean FROM ratings WHERE roomId = :room GROUP BY entryId)
      CROSS JOIN ${ENTRIES} ON e.id = entryId WHERE ${where} ORDER BY mean DESC, entryId DESC LIMIT :limit + :offset)
    UNION ALL SELECT id FROM (
      SELECT e.id FROM ${ENTRIES} WHERE ${where} AND NOT EXISTS (SELECT 1 FROM ratings WHERE entryId = e.id)
      ORDER BY e.id DESC LIMIT -1)
    ${PAGE}`;
}

/** One page of what a scan found. Only the groups that it reaches are sorted. */
function pageOfGroups(
  { store }: Context,
  groups: number[][],
  sort: Order,
  values: Row,
  { limit, offset }: Page,
): number[] {
  const page: number[] = [];
  let passed = 0;
  for (const ids of groups) {
    const part = { limit: limit - page.length, offset: Math.max(0, offset - passed) };
    passed += ids.length;
    if (part.limit === 0 || part.offset >= ids.length) continue;
    if (sort === 'newest') page.push(...ids.slice(part.offset, part.offset + part.limit));
    else {
      // The plus keeps SQLite from going through a long list once for each row of a join.
      const among = inList(ids.length > MAX_SORTED ? '+e.id' : 'e.id', 'ids');
      const sql = pageOfIds(`e.roomId = :room AND ${among}`, sort, ids.length);
      page.push(...store.values<number>(sql, { ...values, ...part, ids: JSON.stringify(ids) }));
    }
  }
  return page;
}

/** A listing's input, with the entries that pass its filters. */
type Prepared = Listing & { match: Matching };

export async function prepareListing(ctx: Context, input: Listing): Promise<Prepared> {
  return { ...input, match: await matching(ctx, input) };
}

function readPage(
  ctx: Context,
  { where, values, groups }: Matching,
  sort: Order,
  page: Page & { total: number },
  full: boolean | undefined,
): EntriesResult['entries'] {
  const [sql, bound] = [pageOfIds(where, sort, page.total), { ...values, ...page }];
  // The usual page takes one query.
  if (!groups && !full && page.limit <= ROWS_AT_ONCE) return briefEntries(ctx, sql, bound);
  const ids = groups ? pageOfGroups(ctx, groups, sort, values, page) : ctx.store.values<number>(sql, bound);
  return full ? fillReply(entriesById(ctx, ids)).rows : forReply(ctx, briefEntriesById(ctx, ids));
}

export function listPage(ctx: Context, { match, limit, offset = 0, sort, full }: Prepared): Outcome<EntriesResult> {
  const order = sort ?? (match.hasCentre ? 'nearest' : 'newest');
  const total = countOf(ctx, match);
  // Asking for no more than there is lets a query stop at the last match.
  const page = { limit: Math.min(limit, total - offset), offset };
  const rows = offset < total ? readPage(ctx, match, order, { ...page, total }, full) : [];
  return paged(match.hasCentre ? withDistances(ctx, rows, match.values) : rows, { total, offset }, (entries) => ({
    summary: `${entries.length} of ${counted(total, 'entry', 'entries')}.`,
    hint: match.hint,
    result: { entries },
  }));
}
