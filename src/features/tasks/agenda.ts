import { idsFrom, inBatch, inBatches } from '../../domain/scan.ts';
import type { AgendaItem, DateRange, Scheduled } from '../../engine/agenda.ts';
import { type Context, today } from '../../engine/context.ts';
import { addDays } from '../../lib/time/days.ts';
import { dayTest } from '../../lib/time/recurrence.ts';
import { seriesOf } from '../../lib/time/repeat.ts';
import { limitTo } from '../../store/sql.ts';
import { DUE, OPEN } from './queries.ts';
import { repeatOf } from './repeats.ts';
import { type TaskRow, taskPath } from './task.ts';

type DueTask = Pick<TaskRow, 'id' | 'title' | 'time' | 'viaAi' | 'repeat' | 'repeatFrom'> & { due: string };

const IS_DUE = "status = 'open' AND due IS NOT NULL";
const OPEN_BY = `SELECT id FROM tasks WHERE ${OPEN} AND ${DUE} <= :to`;
const DUE_IDS = `${OPEN_BY} AND (${DUE} >= :from OR repeat IS NOT NULL)`;
const OVERDUE_IDS = `${OPEN_BY} ORDER BY ${DUE} DESC ${limitTo(':limit')}`;
const DUE_TIMES = `SELECT id, due, time, repeat, repeatFrom FROM tasks WHERE ${inBatch('id')} AND ${IS_DUE}`;
const DUE_TASK = `SELECT title, due, time, viaAi FROM tasks WHERE id = ? AND ${IS_DUE}`;

/** A task on its due day, or on a later one of its repeat. */
function dueTask({ store, zone, member }: Context, id: number, occurrence?: string): AgendaItem | undefined {
  const task = store.get<DueTask>(DUE_TASK, id);
  if (!task) return undefined;
  const { title, due, time, viaAi } = task;
  return {
    type: 'task',
    id,
    occurrence,
    title,
    date: occurrence ?? due,
    time: time ?? undefined,
    zone,
    people: [member.id],
    viaAi: viaAi ?? undefined,
    path: taskPath(id),
  };
}

export function* dueTasks(ctx: Context, { from, to }: DateRange): Generator<Scheduled> {
  const ids = idsFrom(ctx.store, DUE_IDS, { member: ctx.member.id, from, to });
  for (const task of inBatches<DueTask>(ctx.store, ids, DUE_TIMES)) {
    const { id, due } = task;
    const time = task.time ?? undefined;
    if (due >= from) yield { date: due, time, read: () => dueTask(ctx, id) };
    const repeat = repeatOf(task);
    // Days that count from when it is done are not known yet.
    if (!repeat || repeat.afterDone) continue;
    const series = seriesOf(repeat, task.repeatFrom ?? due);
    yield {
      date: due < today(ctx) ? today(ctx) : addDays(due, 1),
      time,
      recurrence: { rule: series.rule, until: series.until ?? to, includes: dayTest(series) },
      read: (date) => dueTask(ctx, id, date),
    };
  }
}

export function overdueTasks(ctx: Context, date: string, limit: number): AgendaItem[] {
  return ctx.store
    .values<number>(OVERDUE_IDS, { member: ctx.member.id, to: addDays(date, -1), limit })
    .flatMap((id) => dueTask(ctx, id) ?? []);
}
