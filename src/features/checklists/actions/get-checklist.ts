import { z } from 'zod';
import { nextPage, paged } from '../../../domain/pagination.ts';
import { defineRead, type Outcome } from '../../../engine/action.ts';
import { offset } from '../../../engine/input/fields.ts';
import { counted, quote } from '../../../lib/text/wording.ts';
import { checklistRecord, checklistRecords, checklistSchema, findChecklist, listField } from '../checklists.ts';
import { inShownOrder, itemRecord, itemSchema, itemsOf, sectionsOf } from '../items.ts';

const result = z.strictObject({
  lists: z.array(checklistSchema).optional(),
  list: checklistSchema.optional(),
  sections: z.array(z.string()).optional(),
  items: z.array(itemSchema).optional(),
  ...nextPage.offset,
});

export const getChecklist = defineRead({
  name: 'get_checklist',
  keywords: 'shopping list groceries packing',
  title: 'See a checklist',
  description: "A checklist's items, open ones first. Without list: all checklists, with counts.",
  input: z.strictObject({ list: listField.optional(), offset }),
  result,
  example: { list: 'Shopping' },
  scope: 'checklists:read',
  role: 'member',
  run(ctx, { list: wanted, offset }): Outcome<z.output<typeof result>> {
    if (wanted === undefined) {
      const all = checklistRecords(ctx);
      const summary = `${counted(all.length, 'checklist')}.`;
      return paged(all.slice(offset), { total: all.length, offset }, (lists) => ({ summary, result: { lists } }));
    }
    const row = findChecklist(ctx, wanted, { loosely: true });
    const list = checklistRecord(ctx, row);
    const all = inShownOrder(row, itemsOf(ctx, row));
    return paged(all.slice(offset), { total: all.length, offset }, (items) => {
      const sections = sectionsOf(row, items);
      return {
        summary: `${quote(list.name)}: ${list.open} open, ${list.ticked} ticked.`,
        result: { list, sections: sections.length > 0 ? sections : undefined, items: items.map(itemRecord) },
      };
    });
  },
});
