import { notify } from '../../domain/notifications.ts';
import { lastAgentToWrite } from '../../engine/changes/history.ts';
import type { Context, Services } from '../../engine/context.ts';
import { dayNumber } from '../../lib/time/days.ts';
import { localTime } from '../../lib/time/zones.ts';
import { findCheckin, isDecided, statusOf } from './checkin.ts';
import type { HabitRow } from './habit.ts';
import { isRestDay } from './rest.ts';

const BATCH_SIZE = 200;

const WITH_REMINDER = `FROM habits h INDEXED BY habits_to_remind
  CROSS JOIN members m ON m.id = h.memberId CROSS JOIN rooms r ON r.id = m.roomId
  WHERE remindTime IS NOT NULL AND archivedDay IS NULL`;
const ZONE = 'ifnull(m.timezone, r.timezone)';

/** `now` is the member's wall clock. */
type DueHabit = HabitRow & { now: string };

function markHandled({ store }: Services, { id, memberId }: HabitRow, now: string): void {
  store.run('INSERT OR REPLACE INTO habitReminders VALUES (?, ?, ?)', id, memberId, now);
}

/** Keeps a reminder that is set for earlier today from going off at once. */
export function remindFromNow(ctx: Context, habit: HabitRow): void {
  markHandled(ctx, habit, localTime(ctx.now, ctx.zone));
}

function dueHabits({ store, clock }: Services): DueHabit[] {
  const zones = store.values<string>(`SELECT DISTINCT ${ZONE} ${WITH_REMINDER}`);
  const clocks = JSON.stringify(Object.fromEntries(zones.map((zone) => [zone, localTime(clock(), zone)])));
  const sql = `SELECT h.*, :clocks ->> ('$."' || ${ZONE} || '"') AS now ${WITH_REMINDER} AND remindTime <= substr(now, 12)
    AND ifnull((SELECT handledAt FROM habitReminders WHERE habitId = h.id), '') < substr(now, 1, 11) || remindTime
    AND EXISTS (SELECT 1 FROM json_each(r.features) WHERE value = 'habits') LIMIT ${BATCH_SIZE}`;
  return store.all<DueHabit>(sql, { clocks });
}

/** Reminds once a day of each habit whose time has come, unless that day is settled or a rest day. */
export async function sendReminders(services: Services): Promise<void> {
  if (dueHabits(services).length === 0) return;
  await services.store.write(() => {
    // Read again: a change earlier in this commit may have deleted one.
    for (const habit of dueHabits(services)) {
      markHandled(services, habit, habit.now);
      const day = dayNumber(habit.now.slice(0, 10));
      const status = statusOf(habit, findCheckin(services, habit, day));
      if (isDecided(status) || isRestDay(services, habit, day, status)) continue;
      const causedBy = lastAgentToWrite(services, 'habits', habit.id, 'remindTime');
      notify(services, habit.memberId, { text: `Reminder: ${habit.name}`, url: '/habits', causedBy });
    }
  });
}
