import type { CheckinRecord } from '../../src/features/habits/checkin.ts';
import type { HabitRecord } from '../../src/features/habits/habit.ts';

export interface ShownHabit extends HabitRecord {
  /** "3 days a week". */
  goal: string;
}

export interface ShownCheckin extends CheckinRecord {
  date: string;
  amount?: number;
  /** "2 of 3". Absent if the day is not logged. */
  text?: string;
}

export const DEFAULT_ICON = '🌱';

/** The page of that day, or of today if it is still to come. */
export function dayPath(date: string, today: string): string {
  return date >= today ? '/habits' : `/habits?date=${date}`;
}

/** What makes a form one for logging this habit on this day. */
export function checkinKey(habitId: number, date: string): Record<string, string | number> {
  return { 'entries.0.habit': `#${habitId}`, date };
}
