import { z } from 'zod';
import { cannotUndo, defineAction } from '../../../engine/action.ts';
import { type Activity, findActivity, SELECT_ACTIVITY, visibleTo } from '../../../engine/activity.ts';
import type { Context } from '../../../engine/context.ts';
import { idOf } from '../../../engine/fields.ts';
import { holdIfBulk } from '../../../engine/policy.ts';
import { Refusal } from '../../../engine/refusal.ts';
import { counted } from '../../../engine/text.ts';
import { NOT_UNDOABLE_AGAIN, undo } from '../../../engine/undo.ts';

/** The condition for the changes that this activity's connection made from it on, but for its undos. */
function since(ctx: Context, activityId: number): { sql: string; values: (string | number | null)[] } {
  const { connectionId, memberId } = findActivity(ctx, activityId);
  const { sql, values } = visibleTo(ctx);
  // The test for NULL is spelled as in `activity_by_room`, so that the index can seek to the first id.
  return {
    sql: `${sql} AND (a.connectionId IS NULL) = ? AND a.connectionId IS ? AND a.memberId = ? AND a.isRead = 0 AND a.id >= ?
      AND a.cannotUndo IS NOT ? AND EXISTS (SELECT 1 FROM history WHERE activityId = a.id)`,
    values: [...values, Number(connectionId === null), connectionId, memberId, activityId, NOT_UNDOABLE_AGAIN],
  };
}

export const undoSince = defineAction({
  name: 'undo_since',
  title: 'Undo a run of changes',
  description: "Undoes one change and all this connection's later ones, newest first, all or nothing.",
  input: z.strictObject({
    activityId: idOf('activity'),
    until: z.int().min(1).optional().describe('The last activity to include; by default the newest'),
    skipConflicts: z.boolean().optional().describe('Leave what cannot be undone, and undo the rest'),
  }),
  example: { activityId: 12 },
  scope: 'read',
  role: 'guest',
  approval: [],
  undo: cannotUndo(NOT_UNDOABLE_AGAIN),
  hints: { destructive: true },
  // Fixing the end now keeps a request that waits from growing to cover later work, which may be private.
  prepare(ctx, input) {
    const { sql, values } = since(ctx, input.activityId);
    return {
      ...input,
      until: input.until ?? ctx.store.count(`SELECT max(a.id) FROM activity a WHERE ${sql}`, ...values),
    };
  },
  run(ctx, { activityId, until, skipConflicts }) {
    const { sql, values } = since(ctx, activityId);
    const standing = ctx.store.all<Activity>(
      `${SELECT_ACTIVITY} WHERE ${sql} AND a.id <= ? AND a.undoneAt IS NULL ORDER BY a.id DESC`,
      ...values,
      until,
    );
    const undone: number[] = [];
    const skipped: { id: number; why: string }[] = [];
    for (const { id, summary, shared } of standing) {
      // Even a change that is skipped is quoted in the reply, so a private one makes the whole of this private.
      if (!shared) ctx.trace.steps.push(ctx.registry.action('undo_since'));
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
