import { z } from 'zod';
import { type Context, via } from '../../engine/context.ts';
import { line, nameOf } from '../../engine/input/fields.ts';
import { notFound, Refusal } from '../../engine/refusal.ts';
import { fold } from '../../lib/text/folding.ts';
import { counted, listed, quote } from '../../lib/text/wording.ts';
import { type ChecklistRow, sectionOrder } from './checklists.ts';
import { itemKey } from './item-text.ts';

const MAX_ITEMS = 1000;
export const MAX_ITEMS_A_CALL = 100;
const MAX_NAMED = 5;

/** What is shown of an item. */
export interface Item {
  id: number;
  text: string;
  note: string | null;
  section: string | null;
  done: number;
  viaAi: string | null;
}

export interface ItemRow extends Item {
  checklistId: number;
  key: string;
  searchText: string;
}

export const itemsField = z.array(nameOf('item')).min(1).max(MAX_ITEMS_A_CALL).describe('Texts or ids');

export const noteField = line(500);

export const itemSchema = z
  .strictObject({
    id: z.int(),
    text: z.string(),
    note: z.string().optional(),
    section: z.string().optional(),
    done: z.boolean(),
    viaAi: z.string().optional(),
  })
  .meta({ record: 'item' });

export type ItemRecord = z.output<typeof itemSchema>;

export function itemRecord({ id, text, note, section, done, viaAi }: Item): ItemRecord {
  return {
    id,
    text,
    note: note ?? undefined,
    section: section ?? undefined,
    done: done === 1,
    viaAi: viaAi ?? undefined,
  };
}

export function searchTextOf({ text, note }: Pick<Item, 'text' | 'note'>): string {
  return fold(`${text}\n${note ?? ''}`);
}

/** The columns for an item's text and note, with those that follow from them. */
export function textColumns(text: string, note: string | null): Pick<ItemRow, 'text' | 'note' | 'key' | 'searchText'> {
  return { text, note, key: itemKey(text), searchText: searchTextOf({ text, note }) };
}

export function insertItem(
  ctx: Context,
  list: ChecklistRow,
  { text, note, section, done }: { text: string; note?: string; section?: string; done?: boolean },
): ItemRow {
  const columns = {
    checklistId: list.id,
    ...textColumns(text, note ?? null),
    section: section ?? null,
    done: Number(done ?? false),
    viaAi: via(ctx),
  };
  return { id: ctx.store.insert('checklistItems', columns), ...columns };
}

/** Open ones first, each kind in the order in which they were added. */
export function itemsOf({ store }: Context, list: ChecklistRow): Item[] {
  const sql = 'SELECT id, text, note, section, done, viaAi FROM checklistItems WHERE checklistId = ? ORDER BY done, id';
  return store.all<Item>(sql, list.id);
}

/** The sections that have items: those that the household has put in order, and then the rest as they came. */
export function sectionsOf(list: ChecklistRow, items: Item[]): string[] {
  const inSections = items.filter(({ section }) => section !== null).sort((a, b) => a.id - b.id);
  const used = new Set(inSections.map(({ section }) => String(section)));
  return [...new Set([...sectionOrder(list).filter((section) => used.has(section)), ...used])];
}

/** Open ones first, and within that by section, after those that have none. */
export function inShownOrder(list: ChecklistRow, items: Item[]): Item[] {
  const places = new Map<string | null, number>(sectionsOf(list, items).map((section, index) => [section, index]));
  const place = (item: Item): number => places.get(item.section) ?? -1;
  return items.toSorted((a, b) => a.done - b.done || place(a) - place(b));
}

/** Gives a section's name as this checklist spells it, so that "dairy" joins "Dairy". One item can be left out. */
export function sectionSpeller({ store }: Context, list: ChecklistRow, exceptId = 0): (section: string) => string {
  const sql = 'SELECT DISTINCT section FROM checklistItems WHERE checklistId = ? AND section NOT NULL AND id != ?';
  const sections = [...sectionOrder(list), ...store.values<string>(sql, list.id, exceptId)];
  const known = new Map(sections.map((section) => [fold(section), section]));
  return (section) => {
    const spelt = known.get(fold(section)) ?? section;
    known.set(fold(section), spelt);
    return spelt;
  };
}

export function findItem({ store, room }: Context, id: number): ItemRow {
  const sql =
    'SELECT i.* FROM checklistItems i JOIN checklists c ON c.id = i.checklistId WHERE i.id = ? AND c.roomId = ?';
  const item = store.get<ItemRow>(sql, id, room.id);
  if (!item) throw notFound('item', id, 'get_checklist gives the ids.');
  return item;
}

/** Refuses once a checklist has grown past its limit. */
export function checkSize({ store }: Context, list: ChecklistRow): void {
  if (!isOverfull({ store }, list.id)) return;
  const message = `A checklist holds up to 1,000 items, and ${quote(list.name)} has no room for this. Clear what is ticked, or start another.`;
  throw new Refusal('conflict', message);
}

export function isOverfull({ store }: Pick<Context, 'store'>, checklistId: number): boolean {
  return store.count('SELECT count(*) FROM checklistItems WHERE checklistId = ?', checklistId) > MAX_ITEMS;
}

/** A few by name, and more by their number. */
export function named(items: { text: string }[]): string {
  return items.length > MAX_NAMED ? counted(items.length, 'item') : listed(items.map((item) => quote(item.text)));
}
