import { z } from 'zod';
import type { Context } from '../../engine/context.ts';
import { capitalised, listed } from '../../lib/text/wording.ts';
import { WEEKDAYS } from '../../lib/time/days.ts';
import { daysOf, maskOfDay } from '../../lib/time/weekday-masks.ts';

export const KINDS = ['check', 'count', 'alcohol', 'caffeine'] as const;
export const SCHEDULES = ['daily', 'n_per_week', 'every_n_days', 'on_days'] as const;
export const MAX_TIMES_PER_DAY = 20;
export type Kind = (typeof KINDS)[number];
export type Schedule = (typeof SCHEDULES)[number];

/** What makes a day good, and how often one is wanted. */
export interface Goal {
  kind: Kind;
  schedule: Schedule;
  timesPerWeek: number | null;
  intervalDays: number | null;
  daysMask: number | null;
  timesPerDay: number | null;
  dailyLimit: number | null;
}

export interface HabitRow extends Goal {
  id: number;
  memberId: number;
  name: string;
  foldedName: string;
  aliases: string;
  icon: string | null;
  remindTime: string | null;
  createdDay: number;
  archivedDay: number | null;
  pauses: string;
  viaAi: string | null;
}

export const habitSchema = z
  .strictObject({
    id: z.int(),
    name: z.string(),
    icon: z.string().optional(),
    kind: z.enum(KINDS),
    schedule: z.enum(SCHEDULES),
    timesPerWeek: z.int().optional(),
    intervalDays: z.int().optional(),
    days: z.array(z.enum(WEEKDAYS)).optional(),
    timesPerDay: z.int().optional(),
    dailyLimit: z.int().optional(),
    remindTime: z.string().optional(),
    aliases: z.array(z.string()).optional(),
    archived: z.literal(true).optional(),
    viaAi: z.string().optional(),
  })
  .meta({ record: 'habit' });

export type HabitRecord = z.output<typeof habitSchema>;

/** A result's list of habits, each with its id, its name and these fields. */
export function habitsWith<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodArray<z.ZodObject<{ id: z.ZodInt; name: z.ZodString } & Shape, z.core.$strict>> {
  return z.array(z.strictObject({ id: z.int(), name: z.string(), ...shape }).meta({ record: 'habit' })) as never;
}

/** The member's habits, archived ones too, oldest first. */
export function ownHabits({ store, member }: Context): HabitRow[] {
  return store.all<HabitRow>('SELECT * FROM habits WHERE memberId = ? ORDER BY id', member.id);
}

export function isActive(habit: HabitRow): boolean {
  return habit.archivedDay === null;
}

/** Whether the schedule names its days. Only such a habit has streaks. */
export function hasFixedDays({ schedule }: Goal): boolean {
  return schedule === 'daily' || schedule === 'on_days';
}

/** False for a weekday that an `on_days` schedule leaves out. */
export function isScheduled({ daysMask }: Goal, day: number): boolean {
  return !daysMask || (daysMask & maskOfDay(day)) !== 0;
}

export function aliasesOf(habit: HabitRow): string[] {
  return JSON.parse(habit.aliases);
}

export function namesOf(habit: HabitRow): string[] {
  return [habit.name, ...aliasesOf(habit)];
}

export function pausesOf(habit: HabitRow): [first: number, last: number][] {
  return JSON.parse(habit.pauses);
}

export function habitRecord(habit: HabitRow): HabitRecord {
  const aliases = aliasesOf(habit);
  return {
    id: habit.id,
    name: habit.name,
    icon: habit.icon ?? undefined,
    kind: habit.kind,
    schedule: habit.schedule,
    timesPerWeek: habit.timesPerWeek ?? undefined,
    intervalDays: habit.intervalDays ?? undefined,
    days: daysOf(habit.daysMask),
    timesPerDay: habit.timesPerDay ?? undefined,
    dailyLimit: habit.dailyLimit ?? undefined,
    remindTime: habit.remindTime ?? undefined,
    aliases: aliases.length > 0 ? aliases : undefined,
    archived: isActive(habit) ? undefined : true,
    viaAi: habit.viaAi ?? undefined,
  };
}

export function describeSchedule({ timesPerWeek, intervalDays, daysMask = null }: Partial<Goal>): string {
  const days = daysOf(daysMask);
  if (days) return `on ${listed(days.map(capitalised))}`;
  if (timesPerWeek) return timesPerWeek === 1 ? 'once a week' : `${timesPerWeek} days a week`;
  return intervalDays && intervalDays > 1 ? `every ${intervalDays} days` : 'every day';
}

export function describeTarget({ kind, timesPerDay, dailyLimit }: Partial<Goal>): string {
  if (kind === 'alcohol') return 'no alcohol';
  if (kind === 'caffeine') return dailyLimit ? `up to ${dailyLimit} mg of caffeine` : 'no caffeine';
  return timesPerDay ? `${timesPerDay} times a day` : 'done';
}

/** "every day", "no alcohol, 5 days a week". */
export function describeGoal(goal: Partial<Goal>): string {
  if (goal.kind === 'check') return describeSchedule(goal);
  return goal.schedule === 'daily' ? describeTarget(goal) : `${describeTarget(goal)}, ${describeSchedule(goal)}`;
}
