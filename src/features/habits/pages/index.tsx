import { EditHabitPage, NewHabitPage } from '../../../../views/habits/settings-pages.tsx';
import { authorize } from '../../../engine/permissions.ts';
import type { Pages } from '../../../web/pages.ts';
import { archiveHabit } from '../actions/archive-habit.ts';
import { clearCheckins } from '../actions/clear-checkins.ts';
import { createHabit } from '../actions/create-habit.ts';
import { logHabits } from '../actions/log-habits.ts';
import { updateHabit } from '../actions/update-habit.ts';
import { showDay } from './day.tsx';
import { habitAsked, showHabit } from './habit.tsx';
import { shownHabit } from './shown.ts';

type Fields = Record<string, unknown>;

const CLEARABLE = ['icon', 'dailyLimit', 'aliases'];

export function pages(routes: Pages): void {
  routes.show('/habits', showDay);
  routes.show('/habits/new', ({ ctx }) => {
    authorize(ctx, createHabit);
    return <NewHabitPage />;
  });
  routes.show('/habits/:habit', showHabit);
  routes.show('/habits/:habit/edit', (visit) => <EditHabitPage habit={shownHabit(habitAsked(visit))} />);

  routes.change('/habits/log', logHabits);
  // Its button stands in a form for logging, so that focus stays on a tick that is taken back.
  routes.change('/habits/clear', clearCheckins, {
    input: ({ body }) => ({ entries: [{ habit: body['entries.0.habit'], date: body.date }] }),
  });
  routes.change('/habits/new', createHabit, { input: (_visit, fields) => chosenOnly(fields), next: () => '/habits' });
  routes.change('/habits/:habit/edit', updateHabit, {
    input: (_visit, fields) => ({ ...chosenOnly(fields), clear: CLEARABLE.filter((name) => !(name in fields)) }),
    next: (_visit, { result }) => `/habits/${result.habit.id}`,
  });
  routes.change('/habits/:habit/archive', archiveHabit, { next: () => '/habits' });
}

/** The form sends the numbers of every kind and schedule. Only those of the chosen ones are meant. */
function chosenOnly({ timesPerWeek, intervalDays, timesPerDay, dailyLimit, ...fields }: Fields): Fields {
  const { kind, schedule } = fields;
  return {
    ...fields,
    ...(schedule === 'n_per_week' && { timesPerWeek }),
    ...(schedule === 'every_n_days' && { intervalDays }),
    ...((kind === undefined || kind === 'count') && { timesPerDay }),
    ...((kind === undefined || kind === 'caffeine') && { dailyLimit }),
  };
}
