import { z } from 'zod';
import { type LabelKind, ownLabels } from '../../../domain/labels.ts';
import { idsFrom, inBatches } from '../../../domain/scan.ts';
import { defineRead } from '../../../engine/action.ts';
import type { Context } from '../../../engine/context.ts';
import { forEachPaced } from '../../../lib/pacing.ts';
import { counted } from '../../../lib/text/wording.ts';
import { labelRecord, labelSchema } from '../labels.ts';
import { OPEN } from '../queries.ts';

const countedLabelSchema = labelSchema.omit({ kind: true }).extend({ open: z.int(), total: z.int() });
export type CountedLabel = z.output<typeof countedLabelSchema>;

const COUNTS: Record<LabelKind, string> = {
  list: "SELECT count(*) AS total, count(*) FILTER (WHERE status = 'open') AS open FROM tasks WHERE listId = ?",
  project: 'SELECT count(*) AS total FROM taskProjects WHERE labelId = ?',
};
const OPEN_TASKS = `SELECT id FROM tasks WHERE ${OPEN}`;
const BY_PROJECT = `SELECT labelId, count(*) AS count FROM json_each(:batch) CROSS JOIN taskProjects ON taskId = value
  GROUP BY labelId`;

/** How many open tasks each project has. */
async function openByProject(ctx: Context): Promise<Map<number, number>> {
  const ids = idsFrom(ctx.store, OPEN_TASKS, { member: ctx.member.id });
  const counts = new Map<number, number>();
  await forEachPaced(
    ctx,
    inBatches<{ labelId: number; count: number }>(ctx.store, ids, BY_PROJECT),
    ({ labelId, count }) => counts.set(labelId, (counts.get(labelId) ?? 0) + count),
  );
  return counts;
}

export const listProjects = defineRead({
  name: 'list_projects',
  keywords: 'task lists tags folders',
  title: 'List lists and projects',
  description: 'Gives your task lists (where a task lives) and projects (tags for what it is about), with counts.',
  input: z.strictObject({}),
  result: z.strictObject({
    lists: z.array(countedLabelSchema.meta({ record: 'list' })),
    projects: z.array(countedLabelSchema.meta({ record: 'project' })),
  }),
  example: {},
  scope: 'tasks:read',
  role: 'guest',
  async prepare(ctx) {
    const open = await openByProject(ctx);
    const found: Record<LabelKind, CountedLabel[]> = { list: [], project: [] };
    await forEachPaced(ctx, ownLabels(ctx), (row) => {
      const { kind, ...label } = labelRecord(row);
      const counts = ctx.store.get<{ total: number; open?: number }>(COUNTS[kind], row.id);
      found[kind].push({ ...label, open: counts?.open ?? open.get(row.id) ?? 0, total: counts?.total ?? 0 });
    });
    return found;
  },
  run(_ctx, found) {
    return {
      summary: `${counted(found.list.length, 'list')} and ${counted(found.project.length, 'project')}.`,
      result: { lists: found.list, projects: found.project },
    };
  },
});
