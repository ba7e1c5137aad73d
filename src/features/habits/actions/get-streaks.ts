import { z } from 'zod';
import { defineRead } from '../../../engine/action.ts';
import { type Context, today } from '../../../engine/context.ts';
import { nameOf } from '../../../engine/input/fields.ts';
import { forEachPaced, mapPaced } from '../../../lib/pacing.ts';
import { counted } from '../../../lib/text/wording.ts';
import { dayNumber } from '../../../lib/time/days.ts';
import { formatDate } from '../../../lib/time/formatting.ts';
import { checkinsOn } from '../checkin.ts';
import { type HabitRow, habitsWith, isActive } from '../habit.ts';
import { History } from '../history.ts';
import { HabitFinder, matchedFrom } from '../match.ts';
import { fullProgress, progressSchema } from '../progress.ts';

export const getStreaks = defineRead({
  name: 'get_streaks',
  keywords: 'habits days in a row',
  title: 'See streaks',
  description:
    'Current and best streak of daily habits; for others, percent on track over 12 weeks, last done and next due.',
  input: z.strictObject({ habits: z.array(nameOf('habit')).max(50).optional().describe('Default all') }),
  result: z.strictObject({
    date: z.string(),
    timezone: z.string(),
    habits: habitsWith({ matchedFrom: z.string().optional(), ...progressSchema.shape }),
  }),
  example: {},
  scope: 'habits:read',
  role: 'guest',
  async prepare(ctx, { habits: names }) {
    const date = today(ctx);
    const day = dayNumber(date);
    const checkins = checkinsOn(ctx, day);
    const habits = await mapPaced(ctx, await requestedHabits(ctx, names), ([habit, wanted]) => ({
      id: habit.id,
      name: habit.name,
      matchedFrom: matchedFrom(habit, wanted),
      ...fullProgress(habit, new History(ctx, habit, day, checkins.get(habit.id))),
    }));
    return { date, habits };
  },
  run(ctx, { date, habits }) {
    return {
      summary: `${counted(habits.length, 'habit')}, as of ${formatDate(date, date)}.`,
      result: { date, timezone: ctx.zone, habits },
    };
  },
});

/** Each habit once, with the name by which it was asked for. */
async function requestedHabits(ctx: Context, names: string[] | undefined): Promise<Map<HabitRow, string>> {
  const finder = new HabitFinder(ctx);
  if (!names) return new Map(finder.habits.filter(isActive).map((habit) => [habit, habit.name]));
  const habits = new Map<HabitRow, string>();
  await forEachPaced(ctx, names.entries(), ([index, wanted]) => {
    const habit = finder.find(`habits.${index}`, wanted);
    if (habit) habits.set(habit, wanted);
  });
  finder.throwIfProblems();
  return habits;
}
