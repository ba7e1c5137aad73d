import { type LabelRow, labelsTable } from '../../domain/labels.ts';
import { UndoConflict } from '../../engine/changes/conflicts.ts';
import { type Context, today } from '../../engine/context.ts';
import { definePart, defineThing, takesNothing, textField } from '../../engine/table.ts';
import { duplicateKeyOf } from '../../lib/text/duplicates.ts';
import { quote } from '../../lib/text/wording.ts';
import { addDays } from '../../lib/time/days.ts';
import { describeRepeat } from '../../lib/time/describe-repeat.ts';
import { localParts } from '../../lib/time/zones.ts';
import { describeMinutes, type Minutes } from './minutes.ts';
import { ownZone, reminderInstant } from './reminders.ts';
import { repeatOf } from './repeats.ts';
import { type StepRow, stepsOf } from './steps.ts';
import { searchTextOf, type TaskRow, taskPath } from './task.ts';

/** Whether the due day only moved from today to tomorrow, as `advance_task` moves it. */
function followsAdvance(before: TaskRow, after: TaskRow, ctx: Context): boolean {
  const isNextDay = before.due === today(ctx) && after.due === addDays(before.due, 1) && after.time === before.time;
  return after.advances > before.advances && isNextDay;
}

function reminderFollowsAdvance(before: TaskRow, after: TaskRow, ctx: Context): boolean {
  const was = String(before.remindLocal);
  return followsAdvance(before, after, ctx) && after.remindLocal === addDays(was.slice(0, 10), 1) + was.slice(10);
}

const tasks = defineThing<TaskRow>({
  name: 'tasks',
  thing: 'task',
  path: ({ id }) => taskPath(id),
  audience: 'owner',
  title: (task) => task.title,
  context: ['title'],
  fields: {
    title: { label: 'Title' },
    status: {
      label: 'Status',
      verb: ({ status }) => ({ open: 'reopened', done: 'ticked', cancelled: 'cancelled' })[status],
      columns: ['status', 'doneOn', 'doneAt', 'nextId'],
      takes: (before, after) => before.status !== 'open' || after.status !== 'done',
    },
    notes: textField('Notes', 'notes'),
    due: {
      label: 'Due',
      columns: ['due', 'time'],
      show: ({ due, time }, { day }) => due && (time ? `${day(due)} at ${time}` : day(due)),
      takes: (before, after, ctx) =>
        before.due !== null &&
        (before.due !== after.due || before.time !== null) &&
        !followsAdvance(before, after, ctx),
    },
    remindAt: {
      label: 'Reminder',
      columns: ['remindAt', 'remindLocal'],
      show(task, { ctx, day }) {
        const remindAt = reminderInstant(task, ownZone(ctx));
        if (remindAt === null) return null;
        const { date, time } = localParts(remindAt, ctx.zone);
        return `${day(date)} ${time}`;
      },
      takes: (before, after, ctx) => before.remindAt !== null && !reminderFollowsAdvance(before, after, ctx),
    },
    repeat: {
      label: 'Repeat',
      columns: ['repeat', 'repeatFrom'],
      show(task) {
        const repeat = repeatOf(task);
        return repeat && describeRepeat(repeat);
      },
    },
    myDay: {
      label: 'In My Day',
      show: ({ myDay }, { day }) => myDay && day(myDay),
      takes: (before, after, ctx) => after.myDay === null && !followsAdvance(before, after, ctx),
    },
    list: {
      label: 'List',
      columns: ['listId'],
      show: ({ listId }, { find }) => listId && find<LabelRow>('labels', listId)?.name,
    },
    postponed: { label: 'Times postponed', show: (task) => task.postponed || null, takes: takesNothing },
    minutesSpent: {
      label: 'Time spent',
      columns: ['minutesSpent', 'minutesSource'],
      show: (task) => task.minutesSpent && describeMinutes(task),
    },
    fromMessageId: { label: 'From message' },
  },
  derived: {
    duplicateKey: (task) => duplicateKeyOf(task.title),
    searchText: (task, ctx) => searchTextOf(task, stepsOf(ctx, task.id)),
    advances: ({ id }, { store }) => store.count('SELECT count(*) FROM taskAdvances WHERE taskId = ?', id),
  },
  bookkeeping: ['untouched', 'stepsMade'],
  mark: 'viaAi',
  isContinuation: (task) => task.untouched === 1,
  // Reopening a repeat deletes the next occurrence, which completing it created.
  waitsAs: ({ before, after }) => (after || before?.untouched ? [] : ['delete']),
  // A completed repeat and its next one go back together, or the series would end or double.
  beforeUndo({ store }, { verb, activityId, thingId, rows }) {
    const nextId = verb === 'changed' && rows[0]?.after?.nextId;
    if (nextId) {
      return () => {
        const title = store.value<string>('SELECT title FROM tasks WHERE id = ?', nextId);
        if (title) throw new UndoConflict(`The next ${quote(title)} has been worked on since.`);
      };
    }
    if (verb !== 'added') return undefined;
    const sql = `SELECT t.title FROM tasks t CROSS JOIN changes h INDEXED BY changes_by_thing ON h.thingId = t.id
      WHERE h.activityId = ? AND h.thing = 'tasks' AND t.nextId = ?`;
    return () => {
      const title = store.value<string>(sql, activityId, thingId);
      if (title) throw new UndoConflict(`${quote(title)} stays completed, and this is its next one.`);
    };
  },
  checkUndo(_ctx, { after }) {
    if (after?.repeat && !after.due) throw new UndoConflict(`${quote(after.title)} repeats now, and so needs its day.`);
  },
});

const partOf = { table: 'tasks', column: 'taskId' } as const;

const steps = definePart<StepRow>({
  name: 'taskSteps',
  partOf,
  context: ['title'],
  fields: {
    steps: { label: 'Step', columns: ['title'] },
    stepDone: {
      label: 'Ticked',
      columns: ['done'],
      show: (step) => step.done === 1 && step.title,
      takes: (before) => before.done === 1,
    },
    stepOrder: {
      label: ({ title }) => `Place of ${quote(title)}`,
      columns: ['position'],
      onlyChanges: true,
      takes: takesNothing,
    },
  },
});

const projects = definePart<{ taskId: number; labelId: number }>({
  name: 'taskProjects',
  partOf,
  fields: {
    projects: {
      label: 'Project',
      columns: ['labelId'],
      show: ({ labelId }, { find }) => find<LabelRow>('labels', labelId)?.name,
    },
  },
});

const advances = definePart<Minutes & { taskId: number; doneOn: string }>({
  name: 'taskAdvances',
  partOf,
  fields: {
    advances: {
      label: ({ doneOn }, { day }) => `Worked on ${day(doneOn)}`,
      columns: ['doneOn', 'minutesSpent', 'minutesSource'],
      show: describeMinutes,
    },
  },
});

export const tables = [labelsTable, tasks, steps, projects, advances];
