import { z } from 'zod';
import { defineRead } from '../../../engine/action.ts';
import { limit, line, offset } from '../../../engine/fields.ts';
import { quote } from '../../../engine/text.ts';
import { matchTasks, pageOutcome } from '../queries.ts';
import { STATUSES } from '../task.ts';

export const searchTasks = defineRead({
  name: 'search_tasks',
  title: 'Search tasks',
  description: 'Finds your tasks that have every word in their title, notes or steps. Open ones come first.',
  input: z.strictObject({ query: line(200), status: z.enum(STATUSES).optional(), limit, offset }),
  example: { query: 'passport' },
  scope: 'tasks:read',
  role: 'guest',
  run(ctx, { query, status, ...paging }) {
    const which = `with ${quote(query)}${status ? `, ${status}` : ''}`;
    return pageOutcome(ctx, matchTasks(ctx, query, status, paging), paging.offset ?? 0, which);
  },
});
