import { z } from 'zod';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { affirm } from '../../../engine/changes/effect.ts';
import { quote } from '../../../lib/text/wording.ts';
import { checklistRecord, checklistSchema, findChecklist, listField } from '../checklists.ts';
import { itemRecord, itemSchema, itemsField, named } from '../items.ts';
import { findItems } from '../match-items.ts';

export const tickItems = defineAction({
  name: 'tick_items',
  keywords: 'bought check off shopping grocery checklist',
  title: 'Tick items',
  description: 'Ticks items on a checklist as bought or packed, all or none. done: false unticks.',
  input: z.strictObject({ list: listField, items: itemsField, done: z.boolean().default(true) }),
  result: z.strictObject({ list: checklistSchema, items: z.array(itemSchema) }),
  example: { list: 'Shopping', items: ['milk', 'tomato'] },
  scope: 'checklists:write',
  role: 'member',
  approval: [],
  undo: restoreRecords,
  hints: { destructive: false, idempotent: true },
  run(ctx, { list: wanted, items: given, done }) {
    const row = findChecklist(ctx, wanted, { loosely: true });
    const items = findItems(ctx, row, given);
    for (const item of items) {
      if (item.done === Number(done)) affirm(ctx, 'checklistItems', item, ['done']);
      else ctx.store.update('checklistItems', item.id, { done });
    }
    const list = checklistRecord(ctx, row);
    return {
      summary: `${done ? 'Ticked' : 'Unticked'} ${named(items)}. ${list.open || 'Nothing'} left on ${quote(list.name)}.`,
      result: { list, items: items.map((item) => ({ ...itemRecord(item), done })) },
    };
  },
});
