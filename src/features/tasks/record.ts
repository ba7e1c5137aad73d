import { z } from 'zod';
import { repeatSchema } from '../../domain/repeat.ts';
import { type Context, today } from '../../engine/context.ts';
import { idOf } from '../../engine/input/fields.ts';
import { withOffset } from '../../lib/time/zones.ts';
import { timeWithAdvances, totalTimeSchema } from './advances.ts';
import { minutesSchema } from './minutes.ts';
import { ownZone, reminderInstant } from './reminders.ts';
import { REPEAT_FIELDS, repeatOf } from './repeats.ts';
import { stepSchema, stepsOf } from './steps.ts';
import { STATUSES, type TaskRow } from './task.ts';

const basicsSchema = z.strictObject({
  id: z.int(),
  title: z.string(),
  status: z.enum(STATUSES),
  due: z.string().optional(),
  time: z.string().optional(),
  remindAt: z.string().optional(),
  repeat: repeatSchema.pick(REPEAT_FIELDS).optional(),
  myDay: z.literal(true).optional(),
  myDayOn: z.string().optional().describe('The later day on which it will be in My Day'),
  list: z.string().optional(),
  projects: z.array(z.string()).optional(),
  postponed: z.int().optional(),
  advances: z.int().optional(),
  doneOn: z.string().optional(),
  ...minutesSchema.partial().shape,
  ...totalTimeSchema.partial().shape,
  viaAi: z.string().optional(),
});

/** A task in a listing. */
export const briefTaskSchema = basicsSchema
  .extend({ hasNotes: z.literal(true).optional(), stepsDone: z.string().optional().describe('Such as 1/3') })
  .meta({ record: 'task' });
export type BriefTask = z.output<typeof briefTaskSchema>;

export const taskSchema = basicsSchema
  .extend({
    notes: z.string().optional(),
    steps: z.array(stepSchema).optional(),
    fromMessageId: idOf('message').optional(),
  })
  .meta({ record: 'task' });
export type TaskRecord = z.output<typeof taskSchema>;

/** What a record shows of a task's row. */
const BASIC_COLUMNS = [
  'id',
  'title',
  'status',
  'due',
  'time',
  'remindAt',
  'remindLocal',
  'repeat',
  'myDay',
  'postponed',
  'advances',
  'doneOn',
  'minutesSpent',
  'minutesSource',
  'viaAi',
] as const;
type BasicRow = Pick<TaskRow, (typeof BASIC_COLUMNS)[number]>;

interface LabelNames {
  list: string | null;
  /** A JSON list. */
  projects: string | null;
}

const LABEL_NAMES = `(SELECT name FROM labels WHERE id = t.listId) AS list,
  (SELECT nullif(json_group_array(name ORDER BY foldedName), '[]')
    FROM taskProjects JOIN labels ON id = labelId WHERE taskId = t.id) AS projects`;
const LABELS_OF_ONE = `SELECT ${LABEL_NAMES} FROM (SELECT ? AS id, ? AS listId) t`;
const BRIEF_ROWS = `SELECT ${BASIC_COLUMNS.map((column) => `t.${column}`).join()}, ${LABEL_NAMES},
    octet_length(notes) AS notesLength, (SELECT sum(done) || '/' || count(*) FROM taskSteps WHERE taskId = t.id) AS stepsDone
  FROM json_each(?) wanted CROSS JOIN tasks t ON t.id = wanted.value WHERE t.memberId = ?`;

function basics(
  ctx: Context,
  task: BasicRow,
  { list, projects }: LabelNames,
  day: string,
): z.output<typeof basicsSchema> {
  const remindAt = reminderInstant(task, ownZone(ctx));
  const time = task.advances > 0 ? timeWithAdvances(ctx, task) : undefined;
  return {
    id: task.id,
    title: task.title,
    status: task.status,
    due: task.due ?? undefined,
    time: task.time ?? undefined,
    remindAt: remindAt === null ? undefined : withOffset(remindAt, ctx.zone),
    repeat: repeatOf(task),
    myDay: task.myDay === day || undefined,
    myDayOn: task.myDay && task.myDay > day ? task.myDay : undefined,
    list: list ?? undefined,
    projects: projects ? JSON.parse(projects) : undefined,
    postponed: task.postponed || undefined,
    advances: task.advances || undefined,
    doneOn: task.doneOn ?? undefined,
    minutesSpent: task.minutesSpent ?? undefined,
    minutesSource: task.minutesSource ?? undefined,
    totalMinutes: time?.totalMinutes,
    totalApproximate: time?.totalApproximate,
    viaAi: task.viaAi ?? undefined,
  };
}

/** Those of these tasks that exist, in the order given. */
export function briefTasks(ctx: Context, ids: number[]): BriefTask[] {
  type Row = BasicRow & LabelNames & { notesLength: number | null; stepsDone: string | null };
  const day = today(ctx);
  return ctx.store.all<Row>(BRIEF_ROWS, JSON.stringify(ids), ctx.member.id).map((row) => {
    const task: BriefTask = basics(ctx, row, row, day);
    task.hasNotes = row.notesLength ? true : undefined;
    task.stepsDone = row.stepsDone ?? undefined;
    return task;
  });
}

export function taskRecord(ctx: Context, row: TaskRow, day = today(ctx)): TaskRecord {
  const task: TaskRecord = basics(ctx, row, ctx.store.get(LABELS_OF_ONE, row.id, row.listId) as LabelNames, day);
  const steps = stepsOf(ctx, row.id);
  task.notes = row.notes ?? undefined;
  task.steps = steps.length > 0 ? steps : undefined;
  task.fromMessageId = row.fromMessageId ?? undefined;
  return task;
}
