import type { Context } from '../../engine/context.ts';
import { dateOfDay } from '../../engine/time.ts';
import { type CheckinRow, checkinRecord } from './checkin.ts';
import { habitRecord, ownHabits } from './habit.ts';
import { archivedSpells } from './history.ts';

export function exportHabits(ctx: Context): object {
  return {
    habits: ownHabits(ctx).map((habit) => ({
      ...habitRecord(habit),
      createdOn: dateOfDay(habit.createdDay),
      archivedSpells: archivedSpells(habit).map(([first, last]) => ({
        from: dateOfDay(first),
        to: last === Infinity ? undefined : dateOfDay(last),
      })),
      checkins: ctx.store
        .all<CheckinRow>('SELECT * FROM checkins WHERE habitId = ? ORDER BY day', habit.id)
        .map((checkin) => ({ date: dateOfDay(checkin.day), ...checkinRecord(habit, checkin) })),
    })),
  };
}
