import { type LabelRow, labelsTable } from '../../common/labels.ts';
import { definePart, defineThing } from '../../engine/table.ts';
import { localTime } from '../../engine/time.ts';
import { describeMinutes, type Minutes } from './minutes.ts';
import { describeRepeat, repeatOf } from './repeats.ts';
import { stepsOf } from './steps.ts';
import type { TaskRow } from './task.ts';

const tasks = defineThing<TaskRow>({
  name: 'tasks',
  thing: 'task',
  audience: 'owner',
  title: (task) => task.title,
  fields(task, find, ctx) {
    const repeat = repeatOf(task);
    const steps = stepsOf(task).map(({ title, done }) => `${done ? '☑' : '☐'} ${title}`);
    return {
      Title: task.title,
      Status: task.status,
      Notes: task.notes,
      Steps: steps.join('\n'),
      'Due day': task.due,
      Time: task.time,
      Reminder: task.remindAt !== null && localTime(task.remindAt, ctx.zone),
      Repeat: repeat && describeRepeat(repeat),
      'In My Day': task.myDay,
      List: task.listId && find<LabelRow>('labels', task.listId).name,
      'Times postponed': task.postponed || null,
      'Time spent': task.minutesSpent && describeMinutes(task),
      'From message': task.fromMessageId,
    };
  },
});

const projects = definePart<{ taskId: number; labelId: number }>({
  name: 'taskProjects',
  partOf: { table: 'tasks', column: 'taskId' },
  fields: ({ labelId }, find) => ({ Project: find<LabelRow>('labels', labelId).name }),
});

const advances = definePart<Minutes & { taskId: number; doneOn: string }>({
  name: 'taskAdvances',
  partOf: { table: 'tasks', column: 'taskId' },
  fields: (advance) => ({ [`Worked on ${advance.doneOn}`]: describeMinutes(advance) }),
});

export const tables = [labelsTable, tasks, projects, advances];
