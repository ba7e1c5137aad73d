import { z } from 'zod';
import type { Context } from '../../engine/context.ts';
import { notFound } from '../../engine/refusal.ts';
import { minutesSchema } from './minutes.ts';
import type { TaskRow } from './task.ts';

const MAX_LISTED = 30;
const COLUMNS = 'id, doneOn AS date, minutesSpent, minutesSource';

export const advanceSchema = z
  .strictObject({ id: z.int(), date: z.string(), ...minutesSchema.shape })
  .meta({ record: 'advance' });
export type Advance = z.output<typeof advanceSchema>;

export const totalTimeSchema = z.strictObject({
  totalMinutes: z.int().describe('With its advances'),
  totalApproximate: z.literal(true).optional(),
});

/** Newest first. */
export function latestAdvances({ store }: Context, taskId: number): Advance[] {
  const sql = `SELECT ${COLUMNS} FROM taskAdvances WHERE taskId = ? ORDER BY id DESC LIMIT ${MAX_LISTED}`;
  return store.all<Advance>(sql, taskId);
}

export function findAdvance({ store, member }: Context, id: number): Advance & { taskId: number } {
  const sql = `SELECT ${COLUMNS}, taskId FROM taskAdvances WHERE id = ? AND memberId = ?`;
  const advance = store.get<Advance & { taskId: number }>(sql, id, member.id);
  if (!advance) throw notFound('advance', id, "get_task gives the ids of a task's advances.");
  return advance;
}

export function timeWithAdvances(
  { store }: Context,
  task: Pick<TaskRow, 'id' | 'minutesSpent' | 'minutesSource'>,
): z.output<typeof totalTimeSchema> {
  const sql = `SELECT total(minutesSpent) AS minutes, max(minutesSource != 'user') AS inexact
    FROM taskAdvances WHERE taskId = ?`;
  const { minutes = 0, inexact } = store.get<{ minutes: number; inexact: number | null }>(sql, task.id) ?? {};
  return {
    totalMinutes: minutes + (task.minutesSpent ?? 0),
    totalApproximate: Boolean(inexact) || (task.minutesSource ?? 'user') !== 'user' || undefined,
  };
}
