import { UndoConflict } from '../../engine/changes/conflicts.ts';
import type { Context } from '../../engine/context.ts';
import { defineThing, flagField, takesNothing, textField } from '../../engine/table.ts';
import { fold } from '../../lib/text/folding.ts';
import { quote } from '../../lib/text/wording.ts';
import { type ChecklistRow, sectionOrder } from './checklists.ts';
import { itemKey } from './item-text.ts';
import { type ItemRow, isOverfull, searchTextOf } from './items.ts';
import { itemsLike } from './match-items.ts';
import { forgetItem } from './past-items.ts';

const checklists = defineThing<ChecklistRow>({
  name: 'checklists',
  thing: 'checklist',
  path: ({ id }) => `/checklists/${id}`,
  audience: 'room',
  title: (list) => list.name,
  context: ['name'],
  fields: {
    name: { label: 'Name' },
    emoji: { label: 'Emoji' },
    sections: { label: 'Order of sections', show: (list) => sectionOrder(list).join(', ') },
  },
  derived: { foldedName: (list) => fold(list.name) },
  mark: 'viaAi',
  exemptFromFlagHold: true,
});

function isBeingRestored({ trace }: Context, { id }: ItemRow): boolean {
  return trace.changeSet.some(({ table, after }) => table === 'checklistItems' && after?.id === id);
}

// A thing of its own, so that work on one item never stands in the way of an undo on another.
const items = defineThing<ItemRow>({
  name: 'checklistItems',
  thing: 'item',
  path: ({ id, checklistId }) => `/checklists/${checklistId}#item-${id}`,
  audience: 'room',
  title: (item) => item.text,
  context: ['text'],
  fields: {
    text: { label: 'Text', onlyChanges: true },
    checklistId: {
      label: 'Checklist',
      show: (item, { find }) => find<ChecklistRow>('checklists', item.checklistId)?.name,
    },
    note: textField('Note', 'note'),
    section: { label: 'Section' },
    done: { ...flagField('Ticked', 'done'), takes: takesNothing, verb: ({ done }) => (done ? 'ticked' : 'unticked') },
  },
  derived: { key: (item) => itemKey(item.text), searchText: searchTextOf },
  mark: 'viaAi',
  waitsAs: () => [],
  countPer: 10,
  isFinished: (item) => item.done === 1,
  exemptFromFlagHold: true,
  checkUndo(ctx, { before, after }) {
    if (!after || (before?.checklistId === after.checklistId && before.text === after.text)) return;
    const duplicate = itemsLike(ctx, after.checklistId, after.text).find(
      (item) => item.id !== after.id && !isBeingRestored(ctx, item),
    );
    if (duplicate) throw new UndoConflict(`${quote(duplicate.text)} is on that checklist again.`);
    if (before?.checklistId === after.checklistId) return;
    if (isOverfull(ctx, after.checklistId)) throw new UndoConflict('Its checklist is full.');
    forgetItem(ctx, after);
  },
});

export const tables = [checklists, items];
