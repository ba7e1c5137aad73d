import { TodayHabits } from '../../../../views/habits/today-habits.tsx';
import { today } from '../../../engine/context.ts';
import { takePaced } from '../../../lib/pacing.ts';
import { dayNumber } from '../../../lib/time/days.ts';
import type { Visit } from '../../../web/pages/visit.ts';
import type { TodayContent } from '../../../web/part.ts';
import { checkinsOn } from '../checkin.ts';
import { isActive, ownHabits } from '../habit.ts';
import { dueTest } from '../today.ts';
import { shownCheckin, shownHabit } from './shown.ts';

const SHOWN = 8;

/** A habit that has been logged today keeps its place, so that no row moves under a finger. */
export async function todayPage({ ctx }: Visit): Promise<TodayContent> {
  const day = dayNumber(today(ctx));
  const checkins = checkinsOn(ctx, day);
  const isDue = dueTest(ctx, day, checkins);
  const active = ownHabits(ctx).filter(isActive);
  const habits = await takePaced(ctx, active, SHOWN + 1, (habit) => checkins.has(habit.id) || isDue(habit));
  const lines = habits.slice(0, SHOWN).map((habit) => ({
    habit: shownHabit(habit),
    checkin: shownCheckin(habit, day, checkins.get(habit.id)),
    progress: {},
  }));
  return { habits: lines.length > 0 && <TodayHabits lines={lines} hasMore={habits.length > SHOWN} /> };
}
