import { z } from 'zod';
import { defineRead } from '../../../engine/action.ts';
import { todayZone } from '../../../engine/fields.ts';
import { quote } from '../../../engine/text.ts';
import { taskId } from '../fields.ts';
import { taskRecord } from '../record.ts';
import { findTask } from '../task.ts';

export const getTask = defineRead({
  name: 'get_task',
  title: 'Get a task',
  description: 'Gives one task with its notes and steps.',
  input: z.strictObject({ id: taskId, timezone: todayZone }),
  example: { id: 1 },
  scope: 'tasks:read',
  role: 'guest',
  run(ctx, { id }) {
    const task = taskRecord(ctx, findTask(ctx, id));
    return { summary: `${quote(task.title)} is ${task.status}.`, result: { task } };
  },
});
