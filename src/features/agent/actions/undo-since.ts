import { z } from 'zod';
import { cannotUndo, defineAction } from '../../../engine/action.ts';
import { type Activity, findActivity, SELECT_ACTIVITY, visibleTo } from '../../../engine/activity.ts';
import type { Context } from '../../../engine/context.ts';
import { idOf } from '../../../engine/fields.ts';
import { holdIfBulk } from '../../../engine/policy.ts';
import { Refusal } from '../../../engine/refusal.ts';
import { counted } from '../../../engine/text.ts';
import { NOT_UNDOABLE_AGAIN, undo } from '../../../engine/undo.ts';

/** The connection's changes from this one on that still stand, newest first. */
function changesSince(ctx: Context, { id, memberId, connectionId }: Activity): Activity[] {
  const { sql, values } = visibleTo(ctx);
  return ctx.store.all<Activity>(
    `${SELECT_ACTIVITY} WHERE ${sql} AND a.connectionId IS ? AND a.memberId = ? AND a.isRead = 0 AND a.id >= ?
       AND a.undoneAt IS NULL AND a.cannotUndo IS NOT ? AND EXISTS (SELECT 1 FROM history WHERE activityId = a.id)
     ORDER BY a.id DESC`,
    ...values,
    connectionId,
    memberId,
    id,
    NOT_UNDOABLE_AGAIN,
  );
}

export const undoSince = defineAction({
  name: 'undo_since',
  title: 'Undo a run of changes',
  description: "Undoes one change and all this connection's later ones, newest first, all or nothing.",
  input: z.strictObject({
    activityId: idOf('activity'),
    skipConflicts: z.boolean().optional().describe('Leave what cannot be undone, and undo the rest'),
  }),
  example: { activityId: 12 },
  scope: 'read',
  role: 'guest',
  approval: [],
  undo: cannotUndo(NOT_UNDOABLE_AGAIN),
  hints: { destructive: true },
  run(ctx, { activityId, skipConflicts }) {
    const undone: number[] = [];
    const skipped: { id: number; why: string }[] = [];
    for (const { id, summary } of changesSince(ctx, findActivity(ctx, activityId))) {
      try {
        ctx.store.savepoint(() => undo(ctx, id));
        undone.push(id);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const why = `${summary} (activity ${id}): ${error.message}`;
        if (!skipConflicts)
          throw new Refusal(
            error.code,
            `Nothing was undone. In the way is: ${why}`,
            'Start after it, or skip conflicts.',
          );
        skipped.push({ id, why });
      }
    }
    if (undone.length === 0)
      throw new Refusal(
        'cannot_undo',
        `Nothing since activity ${activityId} can be undone.`,
        'Make the changes that you want directly.',
      );
    holdIfBulk(ctx);
    return {
      summary: `Undid ${counted(undone.length, 'change')}${skipped.length > 0 ? ` and left ${skipped.length}` : ''}.`,
      result: { undone, skipped: skipped.map(({ id }) => id) },
      warnings:
        skipped.length > 0
          ? skipped.slice(0, 10).map(({ why }) => ({ code: 'skipped', message: `Left: ${why}` }))
          : undefined,
    };
  },
});
