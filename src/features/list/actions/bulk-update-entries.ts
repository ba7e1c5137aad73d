import { z } from 'zod';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { updateSummary } from '../../../engine/changes/describe.ts';
import { counted } from '../../../lib/text/wording.ts';
import { editEntry } from '../edit-entry.ts';
import { findEntries } from '../entries.ts';
import { entryChanges, entryIds } from '../fields.ts';
import { briefEntriesById } from '../records.ts';
import { briefEntrySchema } from '../results.ts';

const MAX_WARNINGS = 5;

export const bulkUpdateEntries = defineAction({
  name: 'bulk_update_entries',
  keywords: 'edit several ideas movies',
  title: 'Change many entries',
  description: 'Makes the same changes, as in update_entry, to each entry. All or nothing.',
  input: z.strictObject({ entryIds, changes: entryChanges }),
  result: z.strictObject({ entries: z.array(briefEntrySchema) }),
  example: { entryIds: [1], changes: { duration: 'half_day' } },
  scope: 'entries:write',
  role: 'member',
  approval: ['bulk'],
  undo: restoreRecords,
  run(ctx, { entryIds, changes }) {
    const entries = findEntries(ctx, entryIds);
    const warnings = entries.flatMap((entry) => editEntry(ctx, entry, changes, 'changes.')).slice(0, MAX_WARNINGS);
    return {
      summary: updateSummary(ctx, counted(entries.length, 'entry', 'entries')),
      result: {
        entries: [
          ...briefEntriesById(
            ctx,
            entries.map(({ id }) => id),
          ),
        ],
      },
      warnings: warnings.length > 0 ? warnings : undefined,
    };
  },
});
