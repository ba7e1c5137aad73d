import { z } from 'zod';
import { checkRange } from '../../../domain/agenda.ts';
import { nextPage, paginate } from '../../../domain/pagination.ts';
import { defineRead } from '../../../engine/action.ts';
import { today } from '../../../engine/context.ts';
import { date } from '../../../engine/input/fields.ts';
import { mapPaced } from '../../../lib/pacing.ts';
import { counted } from '../../../lib/text/wording.ts';
import { dateOfDay, dayNumber } from '../../../lib/time/days.ts';
import { formatDate } from '../../../lib/time/formatting.ts';
import { countStatuses, totalsSchema } from '../checkin.ts';
import { habitsWith, ownHabits } from '../habit.ts';
import { statusesOf } from '../statuses.ts';

export const getRange = defineRead({
  name: 'get_range',
  keywords: 'habits history week month statistics',
  title: 'See habits over a period',
  description: "Counts each habit's days by status, and lists the good habits of each day. Up to 366 days.",
  input: z.strictObject({ start: date, end: date }),
  result: z.strictObject({
    start: z.string(),
    end: z.string(),
    habits: habitsWith(totalsSchema.shape),
    days: z.array(z.strictObject({ date: z.string(), good: z.array(z.string()) })),
    ...nextPage.start,
  }),
  example: { start: 'yesterday', end: 'today' },
  scope: 'habits:read',
  role: 'guest',
  async prepare(ctx, { start, end }) {
    checkRange({ from: start, to: end }, 'end');
    const first = dayNumber(start);
    const last = Math.min(dayNumber(end), dayNumber(today(ctx)));
    const own = await mapPaced(ctx, ownHabits(ctx), (habit) => {
      const statuses = statusesOf(ctx, habit, first, last);
      return { habit, statuses, totals: countStatuses(statuses.filter((status) => status !== undefined)) };
    });
    return { start, end, first, last, tracked: own.filter(({ statuses }) => statuses.some(Boolean)) };
  },
  run(ctx, { start, end, first, last, tracked }) {
    const habits = tracked.map(({ habit: { id, name }, totals }) => ({ id, name, ...totals }));
    const all: { date: string; good: string[] }[] = [];
    for (let day = first; day <= last; day++) {
      const good = tracked.filter(({ statuses }) => statuses[day - first] === 'good').map(({ habit }) => habit.name);
      if (good.length > 0) all.push({ date: dateOfDay(day), good });
    }
    const summary = `${counted(habits.length, 'habit')} from ${formatDate(start, today(ctx))} to ${formatDate(end, today(ctx))}.`;
    return paginate(
      'start',
      all,
      (days) => all[days.length]?.date,
      (days) => ({
        summary,
        hint: days.length < all.length ? 'The counts are whole, but the days end early.' : undefined,
        result: { start, end, habits, days },
      }),
    );
  },
});
