import { z } from 'zod';
import { dateOfDay } from '../../lib/time/days.ts';
import { type HabitRow, hasFixedDays, isActive } from './habit.ts';
import type { History } from './history.ts';
import { lastGood, paceOf } from './pace.ts';
import { bestStreak, countDays, currentStreak } from './streaks.ts';

/** How a habit is going: streaks if its days are fixed, and its pace unless it is daily. */
export const progressSchema = z.strictObject({
  currentStreak: z.int().optional(),
  bestStreak: z.int().optional(),
  goodDaysLast30: z.int().optional(),
  percentOnTrack: z.int().optional(),
  doneThisWeek: z.int().optional(),
  lastDone: z.string().optional(),
  nextDue: z.string().optional(),
});

export type Progress = z.output<typeof progressSchema>;

/** The part that needs only recent days. */
export function briefProgress(habit: HabitRow, history: History): Progress {
  const streak = hasFixedDays(habit) ? { currentStreak: currentStreak(history) } : {};
  if (habit.schedule === 'daily') return streak;
  const { nextDue, ...pace } = paceOf(history, habit);
  return { ...streak, ...pace, nextDue: isActive(habit) ? dateOfDay(nextDue) : undefined };
}

export function fullProgress(habit: HabitRow, history: History): Progress {
  const { today } = history;
  const progress = briefProgress(habit, history);
  if (hasFixedDays(habit)) {
    progress.bestStreak = bestStreak(history);
    progress.goodDaysLast30 = countDays(today - 29, today, (day) => history.isGood(day));
  }
  const last = habit.schedule === 'daily' ? undefined : lastGood(history, today);
  return last === undefined ? progress : { ...progress, lastDone: dateOfDay(last) };
}
