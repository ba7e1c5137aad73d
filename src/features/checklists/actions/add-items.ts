import { z } from 'zod';
import { idIn } from '../../../domain/names.ts';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { affirm } from '../../../engine/changes/effect.ts';
import type { Context } from '../../../engine/context.ts';
import { name, title } from '../../../engine/input/fields.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { plural, quote } from '../../../lib/text/wording.ts';
import {
  type ChecklistRow,
  checklistRecord,
  checklistSchema,
  createChecklist,
  findChecklist,
  listField,
  matchChecklist,
  namesHint,
} from '../checklists.ts';
import { withoutAmount, YEAR } from '../item-text.ts';
import {
  checkSize,
  type ItemRow,
  insertItem,
  itemRecord,
  itemSchema,
  MAX_ITEMS_A_CALL,
  named,
  sectionSpeller,
  textColumns,
} from '../items.ts';
import { itemsLike } from '../match-items.ts';
import { lastSection } from '../past-items.ts';

interface Handled {
  item: ItemRow;
  outcome: 'added' | 'amended' | 'there';
}

export const addItems = defineAction({
  name: 'add_items',
  keywords: 'shopping grocery packing checklist buy',
  title: 'Add to a checklist',
  description:
    'Adds items, such as "6 eggs", to a shopping or packing list, making the list if it is new. Nothing is doubled; a ticked item opens again.',
  input: z.strictObject({ list: listField, items: z.array(title).min(1).max(MAX_ITEMS_A_CALL) }),
  result: z.strictObject({ list: checklistSchema, items: z.array(itemSchema) }),
  example: { list: 'Shopping', items: ['6 eggs', 'Rye bread'] },
  scope: 'checklists:write',
  role: 'member',
  approval: [],
  undo: restoreRecords,
  hints: { destructive: false, idempotent: true },
  run(ctx, { list: wanted, items: texts }) {
    // Any other number is more likely the id of a checklist that has gone than the name of a new one.
    const isName = idIn(wanted) === undefined || YEAR.test(wanted);
    const known = isName ? matchChecklist(ctx, wanted, { loosely: true }) : findChecklist(ctx, wanted);
    const hint = known ? undefined : `${namesHint(ctx, wanted)} If another was meant, undo this.`;
    if (!known && !name.safeParse(wanted).success)
      throw invalidField('list', `The name of a new checklist can have up to ${name.maxLength} characters.`);
    const list = known ?? createChecklist(ctx, wanted);
    const handled = addAll(ctx, list, texts);
    checkSize(ctx, list);
    return {
      summary: `${known ? '' : `Made the new checklist ${quote(list.name)}. `}${describe(list, handled)}`,
      hint,
      result: { list: checklistRecord(ctx, list), items: handled.map(({ item }) => itemRecord(item)) },
    };
  },
});

/** Each item once, however many of the texts mean it. */
function addAll(ctx: Context, list: ChecklistRow, texts: string[]): Handled[] {
  const spell = sectionSpeller(ctx, list);
  const handled = new Map<number, Handled>();
  for (const text of texts) {
    const [old] = itemsLike(ctx, list.id, text);
    const section = old ? undefined : lastSection(ctx, text);
    const { item, outcome }: Handled = old
      ? addAgain(ctx, old, text)
      : { item: insertItem(ctx, list, { text, section: section && spell(section) }), outcome: 'added' };
    const earlier = handled.get(item.id)?.outcome ?? 'there';
    handled.set(item.id, { item, outcome: earlier === 'there' ? outcome : earlier });
  }
  return [...handled.values()];
}

function addAgain(ctx: Context, item: ItemRow, asked: string): Handled {
  const text = withoutAmount(asked) === asked ? item.text : asked;
  const outcome = item.done ? 'added' : text === item.text ? 'there' : 'amended';
  if (!item.done) affirm(ctx, 'checklistItems', item, ['done']);
  if (outcome === 'there') return { item, outcome };
  const columns = { ...textColumns(text, item.note), done: 0 };
  ctx.store.update('checklistItems', item.id, columns);
  return { item: { ...item, ...columns }, outcome };
}

function describe(list: ChecklistRow, handled: Handled[]): string {
  const [added = [], amended = [], there = []] = ['added', 'amended', 'there'].map((wanted) =>
    handled.filter(({ outcome }) => outcome === wanted).map(({ item }) => item),
  );
  return [
    added.length > 0 && `Added ${named(added)} to ${quote(list.name)}.`,
    amended.length > 0 && `Changed the amount on ${quote(list.name)}: ${named(amended)}.`,
    there.length > 0 && `${named(there)} ${plural(there.length, 'is', 'are')} on ${quote(list.name)} already.`,
  ]
    .filter(Boolean)
    .join(' ');
}
