import { z } from 'zod';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { type Activity, findActivity, selectActivities, visibleTo } from '../../../engine/changes/activity.ts';
import { type Undone, undo, withUndoHandlers } from '../../../engine/changes/undo.ts';
import type { Context } from '../../../engine/context.ts';
import { idOf } from '../../../engine/input/fields.ts';
import { clip, counted } from '../../../lib/text/wording.ts';

const MAX_WARNINGS = 10;
const MAX_QUOTATION_LENGTH = 500;

export const skipConflicts = z
  .boolean()
  .optional()
  .describe('Leave what cannot be undone, and undo the rest')
  .meta({ label: 'Skip conflicts' });

export function skippedWarnings(reasons: string[]): { code: string; message: string }[] | undefined {
  if (reasons.length === 0) return undefined;
  return reasons.slice(0, MAX_WARNINGS).map((why) => ({ code: 'skipped', message: `Left: ${why}` }));
}

/** The activities whose changes an undo reversed, and whether those are undone now. */
const REVERSED = `SELECT DISTINCT o.activityId AS id, o.undone
  FROM changes h CROSS JOIN json_each(h.reverses) r CROSS JOIN changes o ON o.id = r.value
  WHERE h.activityId = ? LIMIT 2`;

function quoting(lead: string, { summary }: Activity): string {
  return `${lead}: ${clip(summary ?? '', MAX_QUOTATION_LENGTH)}`;
}

/** What undoing an activity is about to do. The undo of an undo quotes the first change, and not each undo since. */
function describeUndo(ctx: Context, activity: Activity): string {
  if (activity.action !== 'undo_action') return quoting('Undone', activity);
  const [reversed, other] = ctx.store.all<{ id: number; undone: number }>(REVERSED, activity.id);
  const { sql, values } = visibleTo(ctx);
  const [first] = reversed && !other ? selectActivities(ctx, `a.id = ? AND ${sql}`, reversed.id, values) : [];
  return first ? quoting(reversed?.undone ? 'Redone' : 'Undone', first) : 'Took back an undo.';
}

export const undoAction = defineAction({
  name: 'undo_action',
  keywords: 'revert restore take back',
  title: 'Undo a change',
  description:
    "Puts back the fields that one of this connection's changes wrote, an undo too. Refused if that would overwrite newer work.",
  input: z.strictObject({ activityId: idOf('activity').meta({ label: 'Change' }), skipConflicts }),
  result: z.strictObject({
    undone: z.array(z.int()),
    skipped: z.array(z.strictObject({ thing: z.string(), id: z.int() })).optional(),
  }),
  example: { activityId: 12 },
  scope: 'read',
  role: 'guest',
  approval: [],
  undo: restoreRecords,
  batchable: false,
  hints: { destructive: true },
  run(ctx, input) {
    const activity = findActivity(ctx, input.activityId);
    const described = describeUndo(ctx, activity);
    let undone: Undone | undefined;
    withUndoHandlers(ctx, [activity.id], () => {
      undone = undo(ctx, activity, input.skipConflicts ?? false);
    });
    const { restored, conflicts, hasLaterEdits, sent } = undone as Undone;
    const left = [...conflicts];
    if (restored === 0) throw left[0]?.[1];
    const summary = [
      left.length > 0 && `Put back ${counted(restored, 'thing')} and left ${left.length}.`,
      described,
      hasLaterEdits && 'Later edits to other fields stay.',
      sent && 'What was sent stays.',
    ];
    const skipped = left.map(([{ thing, thingId }]) => ({ thing: ctx.registry.thingTable(thing).thing, id: thingId }));
    return {
      summary: summary.filter(Boolean).join(' '),
      result: { undone: [activity.id], skipped: skipped.length > 0 ? skipped : undefined },
      warnings: skippedWarnings(left.map(([, conflict]) => conflict.why)),
    };
  },
});
