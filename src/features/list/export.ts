import type { Context } from '../../engine/context.ts';
import { allCategories, categoryRecord } from './categories.ts';
import { wholeEntries } from './records.ts';

export function exportList(ctx: Context): object {
  if (ctx.member.role === 'guest') return {};
  const ids = 'SELECT id FROM entries INDEXED BY entries_by_room WHERE roomId = :room';
  return { categories: allCategories(ctx).map(categoryRecord), entries: wholeEntries(ctx, ids, { room: ctx.room.id }) };
}
