import { z } from 'zod';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { quote } from '../../../lib/text/wording.ts';
import { checklistRecord, checklistSchema, findChecklist, listField } from '../checklists.ts';
import { type ItemRow, itemsField, named } from '../items.ts';
import { eachOnce, findItems } from '../match-items.ts';
import { rememberItems } from '../past-items.ts';

export const removeItems = defineAction({
  name: 'remove_items',
  keywords: 'delete clear shopping grocery checklist',
  title: 'Remove items',
  description: 'Takes items off a checklist. ticked: true clears all that is ticked.',
  input: z.strictObject({
    list: listField,
    items: itemsField.optional(),
    ticked: z.boolean().optional().meta({ label: 'All that is ticked' }),
  }),
  result: z.strictObject({ list: checklistSchema, removed: z.int() }),
  example: { list: 'Shopping', ticked: true },
  scope: 'checklists:write',
  role: 'member',
  approval: [],
  undo: restoreRecords,
  hints: { destructive: true },
  run(ctx, { list: wanted, items: given, ticked }) {
    if (!given && !ticked) throw invalidField('items', (name) => `Give ${name('items')} or ${name('ticked')}.`);
    const list = findChecklist(ctx, wanted);
    const sql = 'SELECT * FROM checklistItems WHERE checklistId = ? AND done = 1';
    const chosen = [...findItems(ctx, list, given ?? []), ...(ticked ? ctx.store.all<ItemRow>(sql, list.id) : [])];
    const items = eachOnce(chosen).sort((a, b) => a.done - b.done || a.id - b.id);
    for (const { id } of items) ctx.store.delete('checklistItems', { id });
    rememberItems(ctx, items);
    return {
      summary:
        items.length > 0
          ? `Removed ${named(items)} from ${quote(list.name)}.`
          : `Nothing is ticked on ${quote(list.name)}.`,
      result: { list: checklistRecord(ctx, list), removed: items.length },
    };
  },
});
