import { z } from 'zod';
import { idText } from '../../../domain/names.ts';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { updateSummary } from '../../../engine/changes/describe.ts';
import type { Context } from '../../../engine/context.ts';
import { clear, emoji, name } from '../../../engine/input/fields.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { counted, quote } from '../../../lib/text/wording.ts';
import {
  type ChecklistRow,
  checklistRecord,
  checklistSchema,
  createChecklist,
  findChecklist,
  listField,
  nameColumns,
} from '../checklists.ts';
import { sectionSpeller } from '../items.ts';

export const MAX_ORDERED_SECTIONS = 100;

export const saveChecklist = defineAction({
  name: 'save_checklist',
  keywords: 'create rename shopping packing list',
  title: 'Make or change a checklist',
  description:
    'Changes the checklist given as list, or without list makes one. reset unticks everything, to pack again.',
  input: z.strictObject({
    list: listField.optional(),
    name: name.optional(),
    emoji: emoji.optional(),
    sections: z.array(name).max(MAX_ORDERED_SECTIONS).optional().describe('In the order to show them'),
    reset: z.boolean().optional().meta({ label: 'Untick everything' }),
    clear: clear(['emoji']),
  }),
  result: z.strictObject({ list: checklistSchema }),
  example: { name: 'Party', emoji: '🎈' },
  scope: 'checklists:write',
  role: 'member',
  approval: [],
  undo: restoreRecords,
  creates: true,
  hints: { destructive: true },
  run(ctx, { list: wanted, reset, ...given }) {
    const old = wanted === undefined ? create(ctx, given.name) : findChecklist(ctx, wanted);
    ctx.store.update('checklists', old.id, {
      ...(given.name && nameColumns(ctx, given.name, old.id)),
      emoji: given.clear?.includes('emoji') ? null : given.emoji,
      sections: given.sections && JSON.stringify([...new Set(given.sections.map(sectionSpeller(ctx, old)))]),
    });
    const edited = !reset || Object.values(given).some((value) => value !== undefined);
    const sentences = [
      wanted === undefined ? `Made the checklist ${quote(old.name)}.` : edited && updateSummary(ctx, quote(old.name)),
    ];
    const list = findChecklist(ctx, idText(old.id));
    if (reset) {
      const unticked = ctx.store.run('UPDATE checklistItems SET done = 0 WHERE checklistId = ? AND done = 1', list.id);
      sentences.push(`Unticked ${counted(unticked, 'item')} on ${quote(list.name)}.`);
    }
    return { summary: sentences.filter(Boolean).join(' '), result: { list: checklistRecord(ctx, list) } };
  },
});

function create(ctx: Context, newName: string | undefined): ChecklistRow {
  if (!newName) throw invalidField('name', 'A new checklist needs a name.', 'To change one, give list.');
  return createChecklist(ctx, newName);
}
