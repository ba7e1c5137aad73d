import { z } from 'zod';
import { defineRead } from '../../../engine/action.ts';
import { limit, line, offset } from '../../../engine/input/fields.ts';
import { quote } from '../../../lib/text/wording.ts';
import { matchTasks, pageOutcome, taskPageSchema } from '../queries.ts';
import { STATUSES } from '../task.ts';

export const searchTasks = defineRead({
  name: 'search_tasks',
  keywords: 'find todo to-do reminder',
  title: 'Search tasks',
  description: 'Finds your tasks that have every word in their title, notes or steps. Open ones come first.',
  input: z.strictObject({
    query: line(200).meta({ label: 'Search' }),
    status: z.enum(STATUSES).optional(),
    limit,
    offset,
  }),
  result: taskPageSchema,
  example: { query: 'passport' },
  scope: 'tasks:read',
  role: 'guest',
  prepare: async (ctx, input) => ({ ...input, ids: await matchTasks(ctx, input.query, { status: input.status }) }),
  run(ctx, { query, status, ids, limit, offset = 0 }) {
    const which = `with ${quote(query)}${status ? `, ${status}` : ''}`;
    return pageOutcome(ctx, { ids: ids.slice(offset, offset + limit), total: ids.length }, offset, which);
  },
});
