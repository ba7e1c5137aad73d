import { z } from 'zod';
import { defineRead, shortenable } from '../../../engine/action.ts';
import { counted } from '../../../lib/text/wording.ts';
import { checkinsToRefine, DAYS_TO_REFINE, toRefineSchema } from '../to-refine.ts';

/** A month of the most habits, and more than a reply holds. */
const MAX_READ = 3000;

export const getEntriesToRefine = defineRead({
  name: 'get_entries_to_refine',
  keywords: 'vague habit amounts',
  title: 'List check-ins to refine',
  description: 'Recent check-ins with a vague amount, newest first. Logging that habit and date again settles one.',
  input: z.strictObject({ days: z.int().min(1).max(365).default(DAYS_TO_REFINE) }),
  result: z.strictObject({ checkins: z.array(toRefineSchema) }),
  example: {},
  scope: 'habits:read',
  role: 'guest',
  run(ctx, { days }) {
    const { checkins: all, total } = checkinsToRefine(ctx, days, MAX_READ);
    const summary = `${counted(total, 'check-in')} to refine in the last ${counted(days, 'day')}.`;
    return shortenable(all, (checkins) => ({
      summary,
      hint: checkins.length < total ? `Refine these ${checkins.length}, then ask again.` : undefined,
      result: { checkins },
    }));
  },
});
