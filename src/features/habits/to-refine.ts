import { z } from 'zod';
import { type Context, today } from '../../engine/context.ts';
import { idOf } from '../../engine/input/fields.ts';
import { memoize } from '../../lib/memoize.ts';
import { dateOfDay, dayNumber } from '../../lib/time/days.ts';
import { limitTo } from '../../store/sql.ts';
import { type CheckinRow, checkinRecord, checkinSchema } from './checkin.ts';
import { type HabitRow, KINDS } from './habit.ts';

export const DAYS_TO_REFINE = 30;

export const toRefineSchema = checkinSchema.extend({
  habit: z.string(),
  habitId: idOf('habit'),
  kind: z.enum(KINDS),
  date: z.string(),
});

export type ToRefine = z.output<typeof toRefineSchema>;

const TO_REFINE = `FROM checkins INDEXED BY checkins_to_refine WHERE memberId = :member AND day > :since AND needsDetail
  AND +habitId IN (SELECT id FROM habits WHERE memberId = :member AND archivedDay IS NULL)`;

/** The newest check-ins with a vague amount, of the last so many days and of active habits. */
export function checkinsToRefine(ctx: Context, days: number, limit: number): { checkins: ToRefine[]; total: number } {
  const { store, member } = ctx;
  const values = { member: member.id, since: dayNumber(today(ctx)) - days };
  const sql = `SELECT * ${TO_REFINE} ORDER BY day DESC, habitId ${limitTo(':limit')}`;
  const habitOf = memoize((id: number) => store.find('habits', { id }) as HabitRow);
  const checkins = store.all<CheckinRow>(sql, { limit, ...values }).map((checkin) => {
    const habit = habitOf(checkin.habitId);
    return {
      habit: habit.name,
      habitId: habit.id,
      kind: habit.kind,
      date: dateOfDay(checkin.day),
      ...checkinRecord(habit, checkin),
    };
  });
  const total = checkins.length < limit ? checkins.length : store.count(`SELECT count(*) ${TO_REFINE}`, values);
  return { checkins, total };
}
