import { z } from 'zod';
import { idText } from '../../../domain/names.ts';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { updateSummary } from '../../../engine/changes/describe.ts';
import { clear, idOf, name, title, update } from '../../../engine/input/fields.ts';
import { problem, refuseFields } from '../../../engine/refusal.ts';
import { quote } from '../../../lib/text/wording.ts';
import { findChecklist, listField } from '../checklists.ts';
import { checkSize, findItem, itemRecord, itemSchema, noteField, sectionSpeller, textColumns } from '../items.ts';
import { itemsLike } from '../match-items.ts';

export const updateItem = defineAction({
  name: 'update_item',
  keywords: 'edit shopping grocery checklist quantity',
  title: 'Change an item',
  description: 'Changes only the given fields of a checklist item. list moves it to another checklist.',
  input: update({
    id: idOf('item'),
    text: title.optional(),
    note: noteField.optional(),
    section: name.optional().describe('Such as Dairy'),
    list: listField.optional(),
    clear: clear(['note', 'section']),
  }),
  result: z.strictObject({ item: itemSchema }),
  example: { id: 1, note: 'The big one', section: 'Dairy' },
  scope: 'checklists:write',
  role: 'member',
  approval: [],
  undo: restoreRecords,
  hints: { destructive: true },
  run(ctx, { id, clear: cleared = [], ...given }) {
    const old = findItem(ctx, id);
    const list = findChecklist(ctx, given.list ?? idText(old.checklistId));
    const text = given.text ?? old.text;
    const duplicate =
      (text !== old.text || list.id !== old.checklistId) &&
      itemsLike(ctx, list.id, text).find((item) => item.id !== id);
    if (duplicate) {
      const sentence = `${quote(list.name)} has ${quote(duplicate.text)} already${duplicate.done ? ', ticked' : ''}.`;
      throw refuseFields('conflict', [problem('text', sentence)], `It is item ${duplicate.id}. Nothing was changed.`);
    }
    const note = cleared.includes('note') ? null : (given.note ?? old.note);
    const section = cleared.includes('section') ? null : (given.section ?? old.section);
    ctx.store.update('checklistItems', id, {
      checklistId: list.id,
      ...textColumns(text, note),
      section: section && sectionSpeller(ctx, list, id)(section),
    });
    checkSize(ctx, list);
    return { summary: updateSummary(ctx, quote(old.text)), result: { item: itemRecord(findItem(ctx, id)) } };
  },
});
