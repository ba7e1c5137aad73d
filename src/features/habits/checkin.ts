import { z } from 'zod';
import { type Context, today, via } from '../../engine/context.ts';
import { invalidField } from '../../engine/refusal.ts';
import { counted } from '../../lib/text/wording.ts';
import { dayNumber } from '../../lib/time/days.ts';
import { formatDate } from '../../lib/time/formatting.ts';
import type { Goal, HabitRow } from './habit.ts';

const EARLIEST_DATE = '2000-01-01';

const STATUSES = ['good', 'partial', 'missed', 'not_logged'] as const;
export type Status = (typeof STATUSES)[number];

export interface CheckinRow {
  id: number;
  memberId: number;
  habitId: number;
  day: number;
  amount: number | null;
  met: number;
  needsDetail: number;
  note: string | null;
  viaAi: string | null;
}

/** A check-in's status and detail, with its fields named as `log_habits` takes them. */
export const checkinSchema = z.strictObject({
  status: z.enum(STATUSES),
  done: z.boolean().optional(),
  count: z.int().optional(),
  drinks: z.number().optional(),
  caffeineMg: z.number().optional(),
  note: z.string().optional(),
  needsDetail: z.literal(true).optional(),
  viaAi: z.string().optional(),
});

export type CheckinRecord = z.output<typeof checkinSchema>;

/** The amounts that make a day good. */
export function goodAmounts({ kind, timesPerDay, dailyLimit }: Goal): [least: number, most: number] {
  return kind === 'alcohol' || kind === 'caffeine' ? [0, dailyLimit ?? 0] : [timesPerDay ?? 1, Infinity];
}

export function meets(goal: Goal, amount: number | null): boolean {
  const [least, most] = goodAmounts(goal);
  return amount !== null && amount >= least && amount <= most;
}

type Logged = Pick<CheckinRow, 'amount' | 'met' | 'needsDetail'>;

/** A check-in that was taken back stays for its note. An amount that is merely unknown is always one to refine. */
export function isOnlyNote({ amount, needsDetail }: Logged): boolean {
  return amount === null && !needsDetail;
}

/** A day that met the goal of its time stays good, so that raising a goal takes no streak away. */
export function statusOf(habit: Goal, checkin?: Logged): Status {
  if (!checkin || isOnlyNote(checkin)) return 'not_logged';
  if (checkin.met || meets(habit, checkin.amount)) return 'good';
  return habit.kind === 'count' && checkin.amount ? 'partial' : 'missed';
}

/** Whether the day is good or missed, rather than still open. */
export function isDecided(status: Status): boolean {
  return status === 'good' || status === 'missed';
}

export function checkinRecord(habit: HabitRow, checkin?: CheckinRow): CheckinRecord {
  const status = statusOf(habit, checkin);
  if (!checkin) return { status };
  if (isOnlyNote(checkin)) return { status, note: checkin.note ?? undefined, viaAi: checkin.viaAi ?? undefined };
  const amount = checkin.amount ?? undefined;
  return {
    status,
    done: habit.kind === 'check' ? status === 'good' : undefined,
    count: habit.kind === 'count' || (habit.kind === 'check' && Number(amount) > 1) ? amount : undefined,
    drinks: habit.kind === 'alcohol' ? amount : undefined,
    caffeineMg: habit.kind === 'caffeine' ? amount : undefined,
    note: checkin.note ?? undefined,
    needsDetail: checkin.needsDetail ? true : undefined,
    viaAi: checkin.viaAi ?? undefined,
  };
}

/** "done", "2 of 3", "3 drinks", "80 mg". */
export function describeAmount(habit: Goal, checkin: Logged): string {
  const { amount } = checkin;
  if (amount === null) return isOnlyNote(checkin) ? 'not logged' : 'some';
  if (habit.kind === 'alcohol') return amount === 0 ? 'none' : counted(amount, 'drink');
  if (habit.kind === 'caffeine') return amount === 0 ? 'none' : `${amount} mg`;
  if (statusOf(habit, checkin) === 'partial') return `${amount} of ${habit.timesPerDay}`;
  return amount === 0 ? 'not done' : amount === 1 ? 'done' : `${amount} times`;
}

export function findCheckin({ store }: Pick<Context, 'store'>, habit: HabitRow, day: number): CheckinRow | undefined {
  return store.get<CheckinRow>('SELECT * FROM checkins WHERE habitId = ? AND day = ?', habit.id, day);
}

/** Leaves the day not logged, but keeps its note. */
export function takeBack(ctx: Context, checkin: CheckinRow): CheckinRow {
  const columns = { amount: null, met: 0, needsDetail: 0 };
  if (!checkin.note) ctx.store.delete('checkins', { id: checkin.id });
  else if (!isOnlyNote(checkin)) ctx.store.update('checkins', checkin.id, { ...columns, viaAi: via(ctx) });
  return { ...checkin, ...columns };
}

/** The member's check-ins of one day, by habit id. */
export function checkinsOn({ store, member }: Context, day: number): Map<number, CheckinRow> {
  const rows = store.all<CheckinRow>('SELECT * FROM checkins WHERE memberId = ? AND day = ?', member.id, day);
  return new Map(rows.map((row) => [row.habitId, row]));
}

export const totalsSchema = z.strictObject({ good: z.int(), partial: z.int(), missed: z.int(), notLogged: z.int() });

export function countStatuses(statuses: Status[]): z.output<typeof totalsSchema> {
  const counts = { good: 0, partial: 0, missed: 0, notLogged: 0 };
  for (const status of statuses) counts[status === 'not_logged' ? 'notLogged' : status]++;
  return counts;
}

/** The number of a day that can have check-ins. */
export function pastDay(ctx: Context, date: string): number {
  const now = today(ctx);
  if (date > now) {
    throw invalidField(
      'date',
      `${formatDate(date, now)} is in the future. Choose today or an earlier day.`,
      `It is ${now} in ${ctx.zone}.`,
    );
  }
  if (date < EARLIEST_DATE)
    throw invalidField('date', `The earliest day for a check-in is ${formatDate(EARLIEST_DATE)}.`);
  return dayNumber(date);
}
