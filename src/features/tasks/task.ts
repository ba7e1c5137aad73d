import { syncLinks } from '../../domain/links.ts';
import { type Context, via } from '../../engine/context.ts';
import { notFound, Refusal } from '../../engine/refusal.ts';
import { duplicateKeyOf } from '../../lib/text/duplicates.ts';
import { fold } from '../../lib/text/folding.ts';
import { quote } from '../../lib/text/wording.ts';
import { differing } from '../../store/columns.ts';
import type { Columns } from '../../store/store.ts';
import type { MinutesSource } from './minutes.ts';
import { type Step, saveSteps, stepsOf } from './steps.ts';

export const STATUSES = ['open', 'done', 'cancelled'] as const;
export type Status = (typeof STATUSES)[number];

export interface TaskRow {
  id: number;
  memberId: number;
  status: Status;
  title: string;
  listId: number | null;
  due: string | null;
  time: string | null;
  myDay: string | null;
  remindAt: number | null;
  remindLocal: string | null;
  repeat: string | null;
  repeatFrom: string | null;
  nextId: number | null;
  untouched: number;
  postponed: number;
  advances: number;
  doneOn: string | null;
  doneAt: number | null;
  minutesSpent: number | null;
  minutesSource: MinutesSource | null;
  fromMessageId: number | null;
  viaAi: string | null;
  stepsMade: number;
  notes: string | null;
}

/** Columns to write. An undefined one is left alone. */
export type TaskColumns = Partial<Omit<TaskRow, 'id' | 'memberId' | 'viaAi' | 'stepsMade'>> & { steps?: Step[] };

export function taskPath(id: number): string {
  return `/tasks/${id}`;
}

export function lookUpTask({ store, member }: Context, id: number | null): TaskRow | undefined {
  return store.get<TaskRow>('SELECT * FROM tasks WHERE id = ? AND memberId = ?', id, member.id);
}

export function findTask(ctx: Context, id: number): TaskRow {
  const task = lookUpTask(ctx, id);
  if (!task) throw notFound('task', id, 'search_tasks and list_tasks give their ids.');
  return task;
}

/** `participle` is what the caller wants done, such as "postponed". */
export function requireOpen({ status, title }: TaskRow, participle: string): void {
  if (status === 'open') return;
  const message = `${quote(title)} is ${status}, so it cannot be ${participle}. Reopen it first.`;
  throw new Refusal('conflict', message, 'update_task with status open reopens it.');
}

export function searchTextOf({ title, notes }: TaskColumns, steps: Step[]): string {
  return fold([title, notes ?? '', ...steps.map((step) => step.title)].join(' '));
}

/** The columns that follow from a task's title, notes and steps. */
function derivedColumns(task: TaskColumns & { title: string }, steps: Step[], stepsMade = 0): Columns {
  return {
    duplicateKey: duplicateKeyOf(task.title),
    searchText: searchTextOf(task, steps),
    stepsMade: Math.max(stepsMade, ...steps.map((step) => step.id)),
  };
}

export function insertTask(ctx: Context, given: TaskColumns & { title: string }, projectIds: number[]): TaskRow {
  const { steps = [], ...columns } = given;
  const own = { memberId: ctx.member.id, viaAi: via(ctx) };
  const id = ctx.store.insert('tasks', { ...columns, ...derivedColumns(columns, steps), ...own });
  if (steps.length > 0) saveSteps(ctx, id, steps);
  for (const labelId of projectIds) ctx.store.insert('taskProjects', { taskId: id, labelId });
  return findTask(ctx, id);
}

/** Writes what differs, and nothing if nothing does. */
export function changeTask(
  ctx: Context,
  task: TaskRow,
  { steps, ...columns }: TaskColumns,
  projectIds?: number[],
): TaskRow {
  const changed = differing(task, columns);
  const projectsChanged =
    projectIds !== undefined && syncLinks(ctx.store, 'taskProjects', { taskId: task.id }, 'labelId', projectIds);
  const stepsChanged = steps !== undefined && saveSteps(ctx, task.id, steps);
  if (!projectsChanged && !stepsChanged && Object.keys(changed).length === 0) return task;
  const derived = derivedColumns({ ...task, ...changed }, steps ?? stepsOf(ctx, task.id), task.stepsMade);
  // Writing a column rewrites its indexes, even with the same value.
  ctx.store.update('tasks', task.id, {
    ...changed,
    ...differing(task, derived),
    untouched: 0,
    viaAi: via(ctx) ?? task.viaAi,
  });
  return findTask(ctx, task.id);
}

export function projectIdsOf({ store }: Context, taskId: number): number[] {
  return store.values<number>('SELECT labelId FROM taskProjects WHERE taskId = ?', taskId);
}
