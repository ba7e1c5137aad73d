import { type Context, today } from '../../../src/engine/context.ts';
import { meets } from '../../../src/features/habits/checkin.ts';
import { type HabitRow, ownHabits } from '../../../src/features/habits/habit.ts';
import { startOf } from '../../../src/features/habits/history.ts';
import { settleGoal } from '../../../src/features/habits/settings.ts';
import { fold } from '../../../src/lib/text/folding.ts';
import { dayNumber } from '../../../src/lib/time/days.ts';
import type { Size } from './size.ts';

const HABITS = { small: 30, usual: 5, large: 30 };
const DAYS = { small: 9, usual: 365, large: 5 * 365 };
const NAMES =
  `Yoga, Journal, Floss, Vitamins, Spanish, Guitar, Walk the dog, Cycling, Cook dinner, Early night, Push-ups,
  Sunscreen, Tidy desk, Gratitude, Fruit, Chess, Sketching, Budget, Gardening, Cold shower, Laundry, Knitting, Climbing,
  Baking, Sauna, Birdwatching, Pottery, Rowing, Crossword, Volunteering`.split(/,\s+/);
const GOALS = [{}, {}, { timesPerDay: 3 }, {}, { timesPerWeek: 3 }, { intervalDays: 3 }];

/** Brings the member to a number of habits, and gives each its history. Every tenth has never been missed. */
export function fillHabits(ctx: Context, size: Size): void {
  const { store, member } = ctx;
  const now = dayNumber(today(ctx));
  for (const [index, name] of NAMES.slice(ownHabits(ctx).length, HABITS[size]).entries()) {
    const goal = settleGoal(GOALS[index % GOALS.length] ?? {});
    store.insert('habits', { memberId: member.id, name, foldedName: fold(name), createdDay: now, ...goal });
  }
  const habits = ownHabits(ctx).map((habit) => ({ habit, start: startOf(ctx, habit) }));
  for (let day = now - DAYS[size]; day < now; day++) {
    for (const [index, { habit, start }] of habits.entries()) {
      const luck = index % 10 === 7 ? 1 : ctx.random();
      if (day >= start || luck < (habit.schedule === 'daily' ? 0.08 : 0.5)) continue;
      const amount = amountFor(habit, luck > 0.15);
      store.insert('checkins', {
        memberId: member.id,
        habitId: habit.id,
        day,
        amount,
        met: meets(habit, amount),
        needsDetail: luck < 0.082,
        note: day % 17 === index ? 'Harder than usual, but glad of it afterwards' : undefined,
      });
    }
  }
}

function amountFor({ kind, timesPerDay, dailyLimit }: HabitRow, good: boolean): number {
  if (kind === 'alcohol' || kind === 'caffeine') return (dailyLimit ?? 0) + (good ? 0 : 2);
  return (timesPerDay ?? 1) - (good ? 0 : 1);
}
