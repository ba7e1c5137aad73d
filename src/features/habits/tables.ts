import { defineThing } from '../../engine/table.ts';
import { dateOfDay } from '../../engine/time.ts';
import { undoConflict } from '../../engine/undo.ts';
import { type CheckinRow, describeAmount } from './checkin.ts';
import { aliasesOf, describeSchedule, describeTarget, type HabitRow, isActive } from './habit.ts';
import { takenNames } from './settings.ts';

const habits = defineThing<HabitRow>({
  name: 'habits',
  thing: 'habit',
  audience: 'owner',
  title: (habit) => habit.name,
  fields: (habit) => ({
    Name: habit.name,
    Icon: habit.icon,
    Goal: describeTarget(habit),
    Schedule: describeSchedule(habit),
    Aliases: aliasesOf(habit).join(', '),
    Archived: !isActive(habit) && 'yes',
  }),
  checkUndo(ctx, { before }) {
    const [taken] = before ? takenNames(ctx, before.name, aliasesOf(before), before.id) : [];
    if (taken) throw undoConflict(taken.message);
  },
});

// A thing of its own, so that each day has its own history and its own undo.
const checkins = defineThing<CheckinRow>({
  name: 'checkins',
  thing: 'check-in',
  audience: 'owner',
  title: (checkin, find) => `${find<HabitRow>('habits', checkin.habitId).name} on ${dateOfDay(checkin.day)}`,
  fields: (checkin, find) => ({
    Logged: describeAmount(find<HabitRow>('habits', checkin.habitId), checkin),
    Note: checkin.note,
    'To refine': checkin.needsDetail === 1 && 'yes',
  }),
});

export const tables = [habits, checkins];
