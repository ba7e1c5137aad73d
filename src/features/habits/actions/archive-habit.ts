import { z } from 'zod';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { type Context, today } from '../../../engine/context.ts';
import { nameOf } from '../../../engine/input/fields.ts';
import { quote } from '../../../lib/text/wording.ts';
import { dayNumber } from '../../../lib/time/days.ts';
import { findCheckin, isDecided, statusOf } from '../checkin.ts';
import { type HabitRow, habitRecord, habitSchema, isActive, pausesOf } from '../habit.ts';
import { findHabit, matchedFrom } from '../match.ts';
import { saveHabit } from '../save.ts';

export const archiveHabit = defineAction({
  name: 'archive_habit',
  keywords: 'pause stop resume routine',
  title: 'Archive or restore a habit',
  description: 'Puts a habit aside, keeping its check-ins and streak. archived: false restores it.',
  input: z.strictObject({ habit: nameOf('habit'), archived: z.boolean().default(true) }),
  result: z.strictObject({ archived: z.boolean(), habit: habitSchema, matchedFrom: z.string().optional() }),
  example: { habit: 'Meditation' },
  scope: 'habits:write',
  role: 'guest',
  approval: [],
  undo: restoreRecords,
  hints: { destructive: true },
  run(ctx, { habit: wanted, archived }) {
    const old = findHabit(ctx, wanted);
    const already = archived !== isActive(old);
    const habit = already ? old : (archived ? archive : restore)(ctx, old, dayNumber(today(ctx)));
    return {
      summary: already
        ? `Nothing to change: ${quote(old.name)} is ${archived ? 'archived' : 'active'} already.`
        : `${archived ? 'Archived' : 'Restored'} ${quote(old.name)}.`,
      result: { archived, habit: habitRecord(habit), matchedFrom: matchedFrom(old, wanted) },
    };
  },
});

/** Today still counts if it has been decided. */
function archive(ctx: Context, habit: HabitRow, day: number): HabitRow {
  const status = statusOf(habit, findCheckin(ctx, habit, day));
  return saveHabit(ctx, habit, { archivedDay: isDecided(status) ? day + 1 : day });
}

function restore(ctx: Context, habit: HabitRow, day: number): HabitRow {
  const first = Number(habit.archivedDay);
  const pauses = first < day ? [...pausesOf(habit), [first, day - 1]] : pausesOf(habit);
  return saveHabit(ctx, habit, { archivedDay: null, pauses: JSON.stringify(pauses) });
}
