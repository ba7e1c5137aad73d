import { z } from 'zod';
import { defineRead, shortenable } from '../../../engine/action.ts';
import { today } from '../../../engine/context.ts';
import { counted } from '../../../engine/text.ts';
import { dateOfDay, dayNumber } from '../../../engine/time.ts';
import { type CheckinRow, checkinRecord } from '../checkin.ts';
import { isActive, ownHabits } from '../habit.ts';

export const getEntriesToRefine = defineRead({
  name: 'get_entries_to_refine',
  title: 'List check-ins to refine',
  description: 'Recent check-ins with a vague amount, newest first. Logging that habit and date again settles one.',
  input: z.strictObject({ days: z.int().min(1).max(365).default(30) }),
  example: {},
  scope: 'habits:read',
  role: 'guest',
  run(ctx, { days }) {
    const active = new Map(ownHabits(ctx).flatMap((habit) => (isActive(habit) ? [[habit.id, habit]] : [])));
    const sql = 'SELECT * FROM checkins WHERE memberId = ? AND day > ? AND needsDetail ORDER BY day DESC, habitId';
    const all = ctx.store.all<CheckinRow>(sql, ctx.member.id, dayNumber(today(ctx)) - days).flatMap((checkin) => {
      const habit = active.get(checkin.habitId);
      if (!habit) return [];
      const { id: habitId, name, kind } = habit;
      return { habit: name, habitId, kind, date: dateOfDay(checkin.day), ...checkinRecord(habit, checkin) };
    });
    const summary = `${counted(all.length, 'check-in')} to refine in the last ${counted(days, 'day')}.`;
    return shortenable(all, (checkins) => ({
      summary: checkins.length < all.length ? `${summary} Refine these ${checkins.length}, then ask again.` : summary,
      result: { checkins },
    }));
  },
});
