import { z } from 'zod';
import { defineRead } from '../../../engine/action.ts';
import { idsOf } from '../../../engine/input/fields.ts';
import { counted, quote } from '../../../lib/text/wording.ts';
import { filters } from '../fields.ts';
import { matching, matchingIds } from '../filters.ts';
import { entriesById } from '../records.ts';
import { entrySchema } from '../results.ts';

export const pickRandom = defineRead({
  name: 'pick_random',
  keywords: 'surprise suggest what to do watch tonight',
  title: 'Pick one at random',
  description: 'Picks one entry at random from those that match; unexplored unless status says otherwise.',
  input: filters.extend({ excludeIds: idsOf('entry').optional().meta({ label: 'Entries to leave out' }) }),
  result: z.strictObject({ entry: entrySchema.optional(), total: z.int() }),
  example: { kind: 'idea' },
  scope: 'read',
  role: 'member',
  hints: { idempotent: false },
  async prepare(ctx, { excludeIds = [], status = 'unexplored', ...rest }) {
    return { excludeIds, match: await matching(ctx, { ...rest, status }) };
  },
  run(ctx, { excludeIds, match }) {
    const excluded = new Set(excludeIds);
    const ids = matchingIds(ctx, match).filter((id) => !excluded.has(id));
    const total = ids.length;
    const picked = Math.floor(ctx.random() * total);
    const [entry] = entriesById(ctx, ids.slice(picked, picked + 1));
    const summary = entry
      ? `Picked ${quote(entry.title)} from ${counted(total, 'entry', 'entries')}`
      : 'There is nothing to pick from';
    return { summary: `${summary}.`, hint: match.hint, result: { entry, total } };
  },
});
