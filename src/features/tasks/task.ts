import { differing } from '../../common/columns.ts';
import type { Context } from '../../engine/context.ts';
import { via } from '../../engine/context.ts';
import { notFound, Refusal } from '../../engine/refusal.ts';
import { fold, quote } from '../../engine/text.ts';
import { likenessOf } from './doubles.ts';
import { stepsOf } from './steps.ts';

export const STATUSES = ['open', 'done', 'cancelled'] as const;
export type Status = (typeof STATUSES)[number];
export type MinutesSource = 'user' | 'estimate' | 'calculated';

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
  steps: string;
  notes: string | null;
}

/** Columns to write. An undefined one is left alone. */
export type TaskColumns = Partial<Omit<TaskRow, 'id' | 'memberId' | 'viaAi'>>;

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

/** `doing` completes "It cannot be…". */
export function requireOpen({ status, title }: TaskRow, doing: string): void {
  if (status === 'open') return;
  const message = `${quote(title)} is ${status}, so it cannot be ${doing}.`;
  throw new Refusal('conflict', message, 'Reopen it first: update_task with status open.');
}

/** The columns by which a task is found. */
function lookupColumns({ title, notes, steps = '[]' }: TaskColumns & { title: string }): {
  likeness: string;
  searchText: string;
} {
  const texts = [title, notes ?? '', ...stepsOf({ steps }).map((step) => step.title)];
  return { likeness: likenessOf(title), searchText: fold(texts.join(' ')) };
}

export function insertTask(ctx: Context, columns: TaskColumns & { title: string }, projectIds: number[]): TaskRow {
  const own = { memberId: ctx.member.id, viaAi: via(ctx) };
  const id = ctx.store.insert('tasks', { ...columns, ...lookupColumns(columns), ...own });
  for (const labelId of projectIds) ctx.store.insert('taskProjects', { taskId: id, labelId });
  return findTask(ctx, id);
}

/** Writes what differs, and nothing if nothing does. */
export function changeTask(ctx: Context, task: TaskRow, columns: TaskColumns, projectIds?: number[]): TaskRow {
  const changed = differing(task, columns);
  const retagged = projectIds !== undefined && setProjects(ctx, task.id, projectIds);
  if (!retagged && Object.keys(changed).length === 0) return task;
  const marks = { untouched: 0, viaAi: via(ctx) ?? task.viaAi };
  const after = { ...task, ...changed, ...marks };
  ctx.store.update('tasks', task.id, { ...changed, ...lookupColumns(after), ...marks });
  return after;
}

export function projectIdsOf({ store }: Context, taskId: number): number[] {
  return store.values<number>('SELECT labelId FROM taskProjects WHERE taskId = ?', taskId);
}

function setProjects(ctx: Context, taskId: number, wanted: number[]): boolean {
  const held = projectIdsOf(ctx, taskId);
  const removed = held.filter((id) => !wanted.includes(id));
  const added = wanted.filter((id) => !held.includes(id));
  for (const labelId of removed) ctx.store.delete('taskProjects', { taskId, labelId });
  for (const labelId of added) ctx.store.insert('taskProjects', { taskId, labelId });
  return removed.length + added.length > 0;
}
