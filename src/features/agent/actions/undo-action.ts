import { z } from 'zod';
import { cannotUndo, defineAction } from '../../../engine/action.ts';
import { idOf } from '../../../engine/fields.ts';
import { NOT_UNDOABLE_AGAIN, undo } from '../../../engine/undo.ts';

export const undoAction = defineAction({
  name: 'undo_action',
  title: 'Undo a change',
  description:
    "Puts back exactly what one of this connection's changes did. Refused if that would overwrite newer work.",
  input: z.strictObject({ activityId: idOf('activity') }),
  example: { activityId: 12 },
  scope: 'read',
  role: 'guest',
  approval: [],
  undo: cannotUndo(NOT_UNDOABLE_AGAIN),
  hints: { destructive: true },
  run(ctx, { activityId }) {
    return { summary: `Undone: ${undo(ctx, activityId).summary}`, result: { undone: [activityId] } };
  },
});
