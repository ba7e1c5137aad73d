import { z } from 'zod';
import { defineRead, shortenable } from '../../../engine/action.ts';
import { today } from '../../../engine/context.ts';
import { mapPaced } from '../../../lib/pacing.ts';
import { counted } from '../../../lib/text/wording.ts';
import { dayNumber } from '../../../lib/time/days.ts';
import { checkinSchema, checkinsOn, statusOf } from '../checkin.ts';
import { habitRecord, habitSchema, habitsWith, isActive, ownHabits } from '../habit.ts';
import { History } from '../history.ts';
import { briefProgress, progressSchema } from '../progress.ts';

export const listHabits = defineRead({
  name: 'list_habits',
  keywords: 'routines tracker today',
  title: 'List your habits',
  description: "Your habits, each with today's status and its streak or percent on track.",
  input: z.strictObject({ includeArchived: z.boolean().optional().meta({ label: 'Include archived' }) }),
  result: z.strictObject({
    date: z.string(),
    timezone: z.string(),
    habits: habitsWith({
      ...habitSchema.shape,
      status: checkinSchema.shape.status,
      ...progressSchema.pick({ currentStreak: true, percentOnTrack: true, doneThisWeek: true, nextDue: true }).shape,
    }),
  }),
  example: {},
  scope: 'habits:read',
  role: 'guest',
  async prepare(ctx, { includeArchived }) {
    const date = today(ctx);
    const day = dayNumber(date);
    const checkins = checkinsOn(ctx, day);
    const listed = ownHabits(ctx).filter((habit) => includeArchived || isActive(habit));
    const all = await mapPaced(ctx, listed, (habit) => {
      const checkin = checkins.get(habit.id);
      const progress = briefProgress(habit, new History(ctx, habit, day, checkin));
      return { ...habitRecord(habit), status: statusOf(habit, checkin), ...progress };
    });
    return { date, all };
  },
  run(ctx, { date, all }) {
    return shortenable(all, (habits) => {
      const result = { date, timezone: ctx.zone, habits };
      if (habits.length < all.length) {
        return {
          summary: `The first ${habits.length} of ${all.length} habits.`,
          hint: 'get_streaks names them all.',
          result,
        };
      }
      return {
        summary: `${counted(all.length, 'habit')}.`,
        hint: all.length === 0 ? 'create_habit adds one.' : undefined,
        result,
      };
    });
  },
});
