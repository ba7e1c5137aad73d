import type { Context } from '../../engine/context.ts';
import { fold } from '../../lib/text/folding.ts';
import { itemKey, withoutAmount } from './item-text.ts';
import type { ItemRow } from './items.ts';

const MAX_REMEMBERED = 2000;
const MAX_SUGGESTIONS = 300;

// With both columns of the index given, SQLite reads only the newest end of each of its ranges.
const NEWEST_ITEMS = `SELECT id FROM checklistItems INDEXED BY checklistItems_by_checklist
  WHERE checklistId IN (SELECT id FROM checklists WHERE roomId = :room) AND done IN (0, 1)
    AND (done OR checklistId != :checklistId)
  ORDER BY id DESC LIMIT ${MAX_SUGGESTIONS}`;

/** Keeps the names and sections of items that leave a checklist, for when they are added again. */
export function rememberItems({ store, room }: Context, items: ItemRow[]): void {
  for (const { id, key, text, section } of items)
    store.run('REPLACE INTO pastItems VALUES (?, ?, ?, ?, ?)', room.id, key, id, withoutAmount(text), section);
  store.run(
    `DELETE FROM pastItems WHERE roomId = :room AND itemId <=
       (SELECT itemId FROM pastItems WHERE roomId = :room ORDER BY itemId DESC LIMIT 1 OFFSET ${MAX_REMEMBERED})`,
    { room: room.id },
  );
}

export function forgetItem({ store, room }: Context, item: ItemRow): void {
  store.delete('pastItems', { roomId: room.id, key: itemKey(item.text), itemId: item.id });
}

export function lastSection({ store, room }: Context, text: string): string | undefined {
  return (
    store.value<string>('SELECT section FROM pastItems WHERE roomId = ? AND key = ?', room.id, itemKey(text)) ??
    undefined
  );
}

/** What the household has added before, newest first, less what is open on this checklist. */
export function suggestionsFor({ store, room }: Context, checklistId: number, open: { text: string }[]): string[] {
  const texts = store.values<string>(
    `SELECT text, itemId FROM pastItems WHERE roomId = :room
     UNION ALL SELECT text, id FROM checklistItems WHERE id IN (${NEWEST_ITEMS})
     ORDER BY 2 DESC LIMIT ${MAX_SUGGESTIONS}`,
    { room: room.id, checklistId },
  );
  const byName = new Map(texts.map(withoutAmount).map((text) => [fold(text), text]));
  for (const { text } of open) byName.delete(fold(withoutAmount(text)));
  return [...byName.values()];
}
