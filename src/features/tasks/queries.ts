import { z } from 'zod';
import { nextPage, paged } from '../../domain/pagination.ts';
import { scanIds } from '../../domain/scan.ts';
import { inFolded, searchValues } from '../../domain/search.ts';
import type { Outcome } from '../../engine/action.ts';
import { type Context, today } from '../../engine/context.ts';
import { counted } from '../../lib/text/wording.ts';
import { limitTo } from '../../store/sql.ts';
import { briefTaskSchema, briefTasks } from './record.ts';
import type { Status } from './task.ts';

export const VIEWS = ['my_day', 'today', 'upcoming', 'overdue', 'open', 'done', 'cancelled'] as const;
export type View = (typeof VIEWS)[number];

// These must match the index's expressions. A task without a day or a time sorts last.
export const DUE = "ifnull(due, '~')";
const BY_DUE = `${DUE}, ifnull(time, '~'), id`;
const BY_DONE = 'doneOn DESC, doneAt DESC, id DESC';
export const OPEN = "memberId = :member AND status = 'open'";

// From the index, since the tasks' own rows can be long.
const IN_LIST = "+id IN (SELECT id FROM tasks WHERE listId = :listId AND status IN ('open', 'cancelled'))";

const WHERE: Record<View, string> = {
  my_day: `${OPEN} AND (${DUE} = :today OR +id IN (SELECT id FROM tasks WHERE memberId = :member AND myDay = :today))`,
  today: `${OPEN} AND ${DUE} = :today`,
  upcoming: `${OPEN} AND ${DUE} > :today AND ${DUE} < '~'`,
  overdue: `${OPEN} AND ${DUE} < :today`,
  open: OPEN,
  done: 'memberId = :member AND doneOn IS NOT NULL',
  cancelled: "memberId = :member AND status = 'cancelled'",
};

export interface Filter {
  view: View;
  listId?: number;
  projectId?: number;
}

interface Paging {
  limit: number;
  offset?: number;
}

/** One page of tasks, and how many there are in all. */
export interface TaskSelection {
  ids: number[];
  total: number;
}

export const taskPageSchema = z.strictObject({ tasks: z.array(briefTaskSchema), ...nextPage.offset });
export type TaskPage = z.output<typeof taskPageSchema>;

function selection(ctx: Context, { view, listId, projectId }: Filter): [string, Record<string, string | number>] {
  const conditions = [WHERE[view]];
  if (listId) conditions.push(view === 'done' ? 'listId = :listId' : IN_LIST);
  if (projectId) conditions.push('EXISTS (SELECT 1 FROM taskProjects WHERE taskId = id AND labelId = :projectId)');
  const values = { member: ctx.member.id, today: today(ctx), listId: listId ?? 0, projectId: projectId ?? 0 };
  return [
    `FROM tasks INDEXED BY ${view === 'done' ? 'tasks_done' : 'tasks_by_due'} WHERE ${conditions.join(' AND ')}`,
    values,
  ];
}

export function countTasks(ctx: Context, filter: Filter): number {
  const [from, values] = selection(ctx, filter);
  return ctx.store.count(`SELECT count(*) ${from}`, values);
}

export function filterTasks(ctx: Context, filter: Filter, { limit, offset = 0 }: Paging): TaskSelection {
  const [from, values] = selection(ctx, filter);
  const order = filter.view === 'done' ? BY_DONE : BY_DUE;
  const sql = `SELECT id ${from} ORDER BY ${order} ${limitTo(':limit')} OFFSET :offset`;
  const ids = ctx.store.values<number>(sql, { ...values, limit, offset });
  const isAll = offset === 0 && ids.length < limit;
  return { ids, total: isAll ? ids.length : countTasks(ctx, filter) };
}

/** The latest first. */
export function doneToday(ctx: Context, limit: number): number[] {
  const sql = `SELECT id FROM tasks WHERE memberId = ? AND doneOn = ? ORDER BY ${BY_DONE} ${limitTo('?')}`;
  return ctx.store.values<number>(sql, ctx.member.id, today(ctx), limit);
}

/** The ids of the tasks that hold every word: the open ones first, then the newest. */
export async function matchTasks(
  ctx: Context,
  query: string,
  { status, limit }: { status?: Status; limit?: number },
): Promise<number[]> {
  const { candidate, test } = inFolded('searchText');
  const [open, closed] = await scanIds(ctx, {
    table: 'tasks',
    rows: { index: 'tasks_by_member', where: 'memberId = :member' },
    candidate: status ? `status = :status AND (${candidate})` : candidate,
    test,
    first: "status = 'open'",
    limit,
    values: { ...searchValues(query), member: ctx.member.id, status: status ?? null },
  });
  return open.concat(closed).slice(0, limit);
}

/** `which` ends the summary, as in "3 tasks overdue". */
export function pageOutcome(
  ctx: Context,
  { ids, total }: TaskSelection,
  offset: number,
  which: string,
): Outcome<TaskPage> {
  return paged(briefTasks(ctx, ids), { total, offset }, (tasks) => ({
    summary: `${tasks.length < total ? `${tasks.length} of ` : ''}${counted(total, 'task')} ${which}.`,
    result: { tasks },
  }));
}
