import { idIn, onlyOne } from '../../domain/names.ts';
import type { Context } from '../../engine/context.ts';
import { problem, refuseFields } from '../../engine/refusal.ts';
import { fold } from '../../lib/text/folding.ts';
import { clip, listed, quote } from '../../lib/text/wording.ts';
import type { ChecklistRow } from './checklists.ts';
import { isSameItem, itemKey } from './item-text.ts';
import { type ItemRow, itemsOf } from './items.ts';

const MAX_OFFERED = 30;

/** The items of a checklist that a text means: any with that very text first, and then open before ticked. */
export function itemsLike({ store }: Context, checklistId: number, text: string): ItemRow[] {
  const sql = 'SELECT * FROM checklistItems WHERE checklistId = ? AND key = ? ORDER BY done, id';
  const alike = store.all<ItemRow>(sql, checklistId, itemKey(text));
  const exact = alike.filter((item) => fold(item.text) === fold(text));
  return [...exact, ...alike.filter((item) => !exact.includes(item) && isSameItem(item.text, text))];
}

/** The items with these texts or ids, each once. Refuses, naming every one that is not there. */
export function findItems(ctx: Context, list: ChecklistRow, wanted: string[]): ItemRow[] {
  const found = wanted.map((each) => matchItem(ctx, list, each));
  const misses = wanted.flatMap((each, index) => (found[index] ? [] : quote(clip(each, 60))));
  if (misses.length === 0) return eachOnce(found);
  const sentence =
    wanted.length === 1 && wanted[0]?.startsWith('#')
      ? `That item is no longer on ${quote(list.name)}.`
      : `${quote(list.name)} has no ${listed(misses, 'or')}.`;
  throw refuseFields('not_found', [problem('items', sentence)], `Nothing was changed. ${contentsHint(ctx, list)}`);
}

export function eachOnce(items: (ItemRow | undefined)[]): ItemRow[] {
  return [...new Map(items.flatMap((item) => (item ? [[item.id, item]] : []))).values()];
}

function matchItem(ctx: Context, list: ChecklistRow, wanted: string): ItemRow | undefined {
  const id = idIn(wanted);
  const byId = id ? ctx.store.find<ItemRow>('checklistItems', { id, checklistId: list.id }) : undefined;
  if (id !== undefined && wanted.startsWith('#')) return byId;
  const [byText] = itemsLike(ctx, list.id, wanted);
  const matches = eachOnce([byId, byText]).map((item) => ({ id: item.id, name: item.text, item }));
  return onlyOne('items', wanted, matches)?.item;
}

function contentsHint(ctx: Context, list: ChecklistRow): string {
  const items = itemsOf(ctx, list);
  if (items.length > MAX_OFFERED) return 'get_checklist gives its items.';
  return items.length > 0 ? `It has ${listed(items.map((item) => quote(clip(item.text, 60))))}.` : 'It is empty.';
}
