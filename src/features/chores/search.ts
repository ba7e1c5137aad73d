import { inList, newestIds, scanIds } from '../../domain/scan.ts';
import { inTyped, searchValues } from '../../domain/search.ts';
import type { Context } from '../../engine/context.ts';
import type { Found } from '../../engine/search.ts';
import { limitTo } from '../../store/sql.ts';
import { type ChoreRow, chorePath } from './chore.ts';

const OPEN = 'SELECT id FROM chores WHERE roomId = :room AND due IS NOT NULL';
const BEST = `SELECT id, title, notes FROM chores WHERE ${inList('id', 'ids')}
  ORDER BY has_words(foldedTitle, :query) DESC, due, ifnull(time, '~'), id ${limitTo(':limit')}`;

export async function searchChores(ctx: Context, query: string, limit: number): Promise<Found[]> {
  const { store, room } = ctx;
  const [ids] = await scanIds(ctx, {
    table: 'chores',
    rows: newestIds(store, OPEN, { room: room.id }),
    ...inTyped('e.title', 'e.notes'),
    values: searchValues(query),
  });
  return store
    .all<Pick<ChoreRow, 'id' | 'title' | 'notes'>>(BEST, { ids: JSON.stringify(ids), query, limit })
    .map(({ id, title, notes }) => ({ id, title, texts: [notes], path: chorePath(id) }));
}
