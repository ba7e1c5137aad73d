import { titlesFirst } from '../../domain/search.ts';
import type { SearchSource } from '../../engine/search.ts';
import { matchTasks } from './queries.ts';
import { describeDue } from './schedule.ts';
import { stepsOf } from './steps.ts';
import { lookUpTask, taskPath } from './task.ts';

/** Among this many matches, open and new ones first, those with the words in their title are picked. */
const CANDIDATES = 250;

export const search: SearchSource[] = [
  {
    type: 'task',
    async find(ctx, query, limit) {
      const ids = titlesFirst(ctx.store, 'tasks', await matchTasks(ctx, query, { limit: CANDIDATES }), query, limit);
      return ids
        .flatMap((id) => lookUpTask(ctx, id) ?? [])
        .map((task) => ({
          id: task.id,
          title: task.title,
          when: task.due ? `Due ${describeDue(ctx, task)}` : undefined,
          texts: [task.notes, ...stepsOf(ctx, task.id).map((step) => step.title)],
          done: task.status !== 'open',
          path: taskPath(task.id),
        }));
    },
  },
];
