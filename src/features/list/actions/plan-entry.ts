import { z } from 'zod';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { dateOrNone, time } from '../../../engine/fields.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { quote } from '../../../engine/text.ts';
import { editEntry } from '../edit-entry.ts';
import { findEntry } from '../entries.ts';
import { entryId } from '../fields.ts';
import { readEntry } from '../records.ts';
import { describePlan } from '../wording.ts';

export const planEntry = defineAction({
  name: 'plan_entry',
  title: 'Plan an entry',
  description:
    'Plans an entry for a day, or with date none takes it off the calendar. Without time, an earlier time stays.',
  input: z.strictObject({ id: entryId, date: dateOrNone, time: time.optional() }),
  example: { id: 1, date: 'tomorrow', time: '19:30' },
  scope: 'entries:write',
  role: 'member',
  approval: [],
  undo: restoreRecords,
  run(ctx, input) {
    const { id } = input;
    const clears = input.date === 'none';
    if (clears && input.time) throw invalidField('time', 'A time needs a date.');
    const warnings = editEntry(
      ctx,
      findEntry(ctx, id),
      clears ? { clear: ['plannedDate'] } : { plannedDate: input.date, plannedTime: input.time },
    );
    const entry = readEntry(ctx, id);
    const title = quote(entry.title);
    const summary = clears ? `${title} is no longer planned.` : `Planned ${title} for ${describePlan(entry)}.`;
    return { summary, result: { entry }, warnings: warnings.length > 0 ? warnings : undefined };
  },
});
