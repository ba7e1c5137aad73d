import { z } from 'zod';
import { refuseOtherExports, sheetInput } from '../../../domain/sheets/input.ts';
import { someNames, warningAbout } from '../../../domain/sheets/problems.ts';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import type { Context } from '../../../engine/context.ts';
import { idOf } from '../../../engine/input/fields.ts';
import { fold } from '../../../lib/text/folding.ts';
import { counted } from '../../../lib/text/wording.ts';
import { allChecklists, type ChecklistRow, createChecklist } from '../checklists.ts';
import type { ImportedItem } from '../import/read.ts';
import { checkSize, insertItem, sectionSpeller } from '../items.ts';
import { itemsLike } from '../match-items.ts';

/** Gives the texts of those that the checklist has already. */
function addNew(ctx: Context, list: ChecklistRow, items: ImportedItem[]): string[] {
  const spell = sectionSpeller(ctx, list);
  const known: string[] = [];
  for (const item of items) {
    if (itemsLike(ctx, list.id, item.text).length > 0) known.push(item.text);
    else insertItem(ctx, list, { ...item, section: item.section && spell(item.section) });
  }
  checkSize(ctx, list);
  return known;
}

export const importChecklist = defineAction({
  name: 'import_checklist',
  title: 'Import a checklist',
  description: 'Adds items from a CSV with an Item column, to the checklist that fileName or a Checklist column names.',
  keywords: 'spreadsheet csv upload packing',
  input: sheetInput.omit({ moreFiles: true, dateOrder: true }),
  result: z.strictObject({ added: z.int(), skipped: z.int(), checklistIds: z.array(idOf('checklist')) }),
  example: { csv: 'Item,Section\nTent,Sleeping', fileName: 'Camping' },
  scope: 'checklists:write',
  role: 'member',
  approval: ['bulk'],
  undo: restoreRecords,
  hints: { destructive: false },
  async prepare(ctx, input) {
    refuseOtherExports(ctx, 'import_checklist', input);
    const { readItems } = await import('../import/read.ts');
    return readItems(ctx, input);
  },
  run(ctx, { items, warnings: ofReading }) {
    const byName = new Map(allChecklists(ctx).map((list) => [list.foldedName, list]));
    const byList = new Map<ChecklistRow, ImportedItem[]>();
    for (const item of items) {
      const list = byName.get(fold(item.list)) ?? createChecklist(ctx, item.list);
      byName.set(list.foldedName, list);
      if (!byList.get(list)?.push(item)) byList.set(list, [item]);
    }
    const known = [...byList].flatMap(([list, own]) => addNew(ctx, list, own));
    const lists = [...byList.keys()];
    const added = items.length - known.length;
    const what = added > 0 ? `${counted(added, 'item')} into ${someNames(lists.map(({ name }) => name))}` : 'nothing';
    const warnings = [...ofReading, ...warningAbout('duplicates_left_out', 'These are there already', known)];
    return {
      summary: `Imported ${what}.`,
      preview: `Would import ${what}.`,
      result: { added, skipped: known.length, checklistIds: lists.map(({ id }) => id) },
      warnings: warnings.length > 0 ? warnings : undefined,
    };
  },
});
