import type { SearchSource } from '../../engine/search.ts';
import { fold } from '../../lib/text/folding.ts';
import { hasWords } from '../../lib/text/search.ts';
import { aliasesOf, describeGoal, isActive, namesOf, ownHabits } from './habit.ts';

export const search: SearchSource[] = [
  {
    type: 'habit',
    find(ctx, query, limit) {
      return ownHabits(ctx)
        .filter((habit) => hasWords(fold(namesOf(habit).join(' ')), query))
        .slice(0, limit)
        .map((habit) => ({
          id: habit.id,
          title: habit.name,
          texts: [describeGoal(habit), ...aliasesOf(habit)],
          done: !isActive(habit),
          path: `/habits/${habit.id}`,
        }));
    },
  },
];
