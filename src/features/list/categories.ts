import { idIn, nameConflict, nameTaken } from '../../domain/names.ts';
import { inList } from '../../domain/scan.ts';
import { type Context, via } from '../../engine/context.ts';
import { invalidField, notFound, Refusal } from '../../engine/refusal.ts';
import { fold } from '../../lib/text/folding.ts';
import { matchNames } from '../../lib/text/matching.ts';
import { listed, quote } from '../../lib/text/wording.ts';
import type { CategoryRecord } from './results.ts';
import type { CategoryRow } from './rows.ts';

const MAX_CATEGORIES = 200;

/** The links of the entry `e` to the categories whose ids are bound as `parameter`: what follows SELECT in a subquery. */
export const inCategories = (parameter: string): string =>
  `FROM entryCategories WHERE entryId = e.id AND ${inList('+categoryId', parameter)}`;

export function categoryRecord({ id, name, emoji, groupName, hidden, viaAi }: CategoryRow): CategoryRecord {
  return {
    id,
    name,
    emoji: emoji ?? undefined,
    group: groupName ?? undefined,
    hidden: hidden ? true : undefined,
    viaAi: viaAi ?? undefined,
  };
}

export function allCategories({ store, room }: Context): CategoryRow[] {
  return store.all<CategoryRow>('SELECT * FROM categories WHERE roomId = ? ORDER BY foldedName', room.id);
}

export function offeredCategories(ctx: Context): CategoryRecord[] {
  return allCategories(ctx)
    .filter((category) => !category.hidden)
    .map(categoryRecord);
}

export function findCategory({ store, room }: Context, id: number): CategoryRow {
  const category = store.find<CategoryRow>('categories', { id, roomId: room.id });
  if (!category) throw notFound('category', id, 'list_categories gives their ids.');
  return category;
}

function categoryIdNamed({ store, room }: Context, name: string): number | undefined {
  return store.value<number>('SELECT id FROM categories WHERE roomId = ? AND foldedName = ?', room.id, fold(name));
}

/** The ids of the categories given by id or by name, each once. Ids have a field of their own, so here a name comes first. */
export function resolveCategories(ctx: Context, ids: number[] = [], names: string[] = []): number[] {
  const resolved = new Set(ids.map((id) => findCategory(ctx, id).id));
  const unknown: string[] = [];
  for (const name of names) {
    const id =
      categoryIdNamed(ctx, name) ??
      ctx.store.find<CategoryRow>('categories', { id: idIn(name) ?? 0, roomId: ctx.room.id })?.id;
    if (id) resolved.add(id);
    else unknown.push(name);
  }
  if (unknown.length > 0) throw unknownCategories(ctx, unknown);
  return [...resolved];
}

const MAX_NAMED = 30;

function unknownCategories(ctx: Context, unknown: string[]): Refusal {
  const names = offeredCategories(ctx).map((category) => category.name);
  const sentences = unknown.slice(0, 10).map((name) => {
    const near = listed(
      matchNames(name, names, (one) => [one])
        .matches.slice(0, 3)
        .map(quote),
      'or',
    );
    return `There is no category ${quote(name)}.${near && ` Did you mean ${near}?`}`;
  });
  const all = names.length <= MAX_NAMED ? `The room has ${names.join(', ')}` : 'list_categories gives them all';
  const hint = `${all}. An admin can add one with create_category.`;
  return invalidField('categories', sentences.join(' '), hint);
}

/** The columns for a name that no other category of the room has. */
export function freeCategoryName(
  { store, room }: Context,
  name: string,
  ownId?: number,
): { name: string; foldedName: string } {
  const taken = nameTaken<CategoryRow>(store, 'categories', { roomId: room.id }, name, ownId);
  if (!taken) return { name, foldedName: fold(name) };
  throw nameConflict(
    `There is a ${taken.hidden ? 'hidden ' : ''}category ${quote(taken.name)} already. Use that one, or choose another name.`,
  );
}

export function insertCategory(ctx: Context, category: { name: string; emoji?: string; group?: string }): number {
  const { store, room } = ctx;
  if (store.count('SELECT count(*) FROM categories WHERE roomId = ?', room.id) >= MAX_CATEGORIES) {
    throw new Refusal('conflict', `A room can have ${MAX_CATEGORIES} categories at most. Delete one first.`);
  }
  return store.insert('categories', {
    roomId: room.id,
    ...freeCategoryName(ctx, category.name),
    emoji: category.emoji,
    groupName: category.group,
    viaAi: via(ctx),
  });
}

export function addDefaultCategories(ctx: Context): void {
  const defaults = { Food: '🍜', Outdoors: '🌲', Culture: '🎭', Travel: '🧳', Active: '🚲', Cosy: '🕯️' };
  for (const [name, emoji] of Object.entries(defaults)) insertCategory(ctx, { name, emoji });
}
