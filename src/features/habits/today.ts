import { type Context, today as todayOf } from '../../engine/context.ts';
import type { TodayHook } from '../../engine/today.ts';
import { takePaced } from '../../lib/pacing.ts';
import { dayNumber } from '../../lib/time/days.ts';
import { type CheckinRow, checkinsOn, describeAmount, isDecided, statusOf } from './checkin.ts';
import { type HabitRow, hasFixedDays, isActive, isScheduled, ownHabits } from './habit.ts';
import { History } from './history.ts';
import { paceOf } from './pace.ts';

/** A test of whether a habit is due on the day, and not logged or logged only in part. `checkins` are that day's. */
export function dueTest(ctx: Context, day: number, checkins: Map<number, CheckinRow>): (habit: HabitRow) => boolean {
  const judged = Math.min(day, dayNumber(todayOf(ctx)));
  const latest = judged === day ? checkins : checkinsOn(ctx, judged);
  return (habit) => {
    const status = statusOf(habit, checkins.get(habit.id));
    if (!isActive(habit) || habit.createdDay > day || isDecided(status)) return false;
    if (hasFixedDays(habit)) return isScheduled(habit, day);
    return paceOf(new History(ctx, habit, judged, latest.get(habit.id)), habit).nextDue <= day;
  };
}

export const today: TodayHook = async (ctx, date) => {
  const day = dayNumber(date);
  const checkins = checkinsOn(ctx, day);
  const habits = await takePaced(ctx, ownHabits(ctx), Infinity, dueTest(ctx, day, checkins));
  return {
    habits: habits.map((habit) => {
      const checkin = checkins.get(habit.id);
      return { type: 'habit', id: habit.id, title: habit.name, note: checkin && describeAmount(habit, checkin) };
    }),
  };
};
