import { ownLabels } from '../../common/labels.ts';
import { type Context, today } from '../../engine/context.ts';
import { labelRecord } from './labels.ts';
import { taskRecord } from './record.ts';
import type { TaskRow } from './task.ts';

export function exportTasks(ctx: Context): object {
  const { store, member } = ctx;
  const day = today(ctx);
  return {
    labels: ownLabels(ctx).map(labelRecord),
    tasks: store
      .all<TaskRow>('SELECT * FROM tasks WHERE memberId = ? ORDER BY id', member.id)
      .map((task) => taskRecord(ctx, task, day)),
    taskAdvances: store.all(
      'SELECT taskId, doneOn, minutesSpent, minutesSource FROM taskAdvances WHERE memberId = ? ORDER BY id',
      member.id,
    ),
  };
}
