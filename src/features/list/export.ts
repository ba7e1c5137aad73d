import type { Context } from '../../engine/context.ts';
import { allCategories, categoryRecord } from './categories.ts';
import { allEntries } from './records.ts';

function* entryParts(ctx: Context): Generator<object[]> {
  for (const entry of allEntries(ctx)) yield entry ? [entry] : [];
}

export function exportList(ctx: Context): object {
  if (ctx.member.role === 'guest') return {};
  return { categories: allCategories(ctx).map(categoryRecord), entries: entryParts(ctx) };
}
