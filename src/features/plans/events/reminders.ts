import { storedReminders, usualReminders } from '../../../domain/members.ts';
import { notify } from '../../../domain/notifications.ts';
import { affirm } from '../../../engine/changes/effect.ts';
import { lastAgentToWrite } from '../../../engine/changes/history.ts';
import type { Context, Services } from '../../../engine/context.ts';
import { Pacer } from '../../../lib/pacing.ts';
import { addDays } from '../../../lib/time/days.ts';
import { DAY, MINUTE } from '../../../lib/time/durations.ts';
import { instantAt, isoInstant } from '../../../lib/time/zones.ts';
import { concernedBy, titleWithTime } from '../commitments/invite.ts';
import { type CommitmentRow, commitmentPath, type EventRow, IS_VISIBLE } from '../commitments/rows.ts';
import { isDay } from '../commitments/when.ts';
import { busySpan } from './busy.ts';
import { occurrencesNear } from './occurrences.ts';
import { occurrenceRow } from './one-occurrence.ts';
import { movesNear } from './sources.ts';

/** An event is looked at this often at least, each time for the longest reminder and this much more. */
const CHECK_EVERY = 2 * DAY;
const DAYS_AHEAD = 32;

// The later part of a split series has the reminders of the earlier one, until they are changed.
const OWN = `
  WITH RECURSIVE line (id, depth) AS (SELECT :id, 0
    UNION ALL SELECT splitFrom, depth + 1 FROM line JOIN commitments USING (id) WHERE splitFrom IS NOT NULL)
  SELECT minutes FROM line CROSS JOIN eventReminders ON commitmentId = line.id AND memberId = :me ORDER BY depth`;
const READERS = `
  SELECT m.id, ifnull(m.timezone, r.timezone) AS zone FROM rooms r JOIN members m ON m.roomId = r.id
  WHERE r.id = :roomId AND NOT m.removed AND NOT m.child AND 'plans' IN (SELECT value FROM json_each(r.features))
    AND m.id NOT IN (SELECT memberId FROM participants WHERE commitmentId = :id AND answer = 'declined')`;
const DUE = 'SELECT commitmentId AS id, doneUntil FROM reminderChecks WHERE nextAt <= ? ORDER BY nextAt LIMIT 1';

/** A member's minutes before an event: their own for it, or else their usual ones if they are in it. */
export function remindersOf({ store }: Pick<Context, 'store'>, row: EventRow, me: number, isIn: boolean): number[] {
  const own = store.value<string>(OWN, { id: row.id, me });
  if (own) return JSON.parse(own);
  return isIn && row.reminds && !isDay(row.starts) ? usualReminders({ store }, me) : [];
}

export function setReminders(ctx: Context, commitmentId: number, given: number[] | undefined): void {
  if (!given) return;
  const { store, member } = ctx;
  const key = { commitmentId, memberId: member.id };
  const minutes = storedReminders(given);
  const old = store.find('eventReminders', key);
  if (old?.minutes === minutes) affirm(ctx, 'eventReminders', old);
  else if (old) store.update('eventReminders', key, { minutes });
  else store.insert('eventReminders', { ...key, minutes });
}

/** Within a change to an event: has its reminders worked out again. One that the change puts in the past is not sent. */
export function recheckReminders({ store, now }: Context, { id, kind }: Pick<CommitmentRow, 'id' | 'kind'>): void {
  if (kind !== 'event') return;
  store.run(
    `INSERT INTO reminderChecks VALUES (:id, :now, 0)
     ON CONFLICT DO UPDATE SET doneUntil = max(doneUntil, min(:now, nextAt - 1)), nextAt = 0`,
    { id, now },
  );
}

function isOverFor({ store }: Services, row: EventRow, day: string): boolean {
  const last = row.rule ? row.until : row.starts;
  const moved = 'SELECT 1 FROM eventExceptions WHERE commitmentId = ? AND starts >= ?';
  return last !== null && last < day && !store.value(moved, row.id, day);
}

/** Sends what has fallen due since `doneUntil`, but not for an occurrence that is over. Gives the time of the next. */
function remind(services: Services, row: EventRow, doneUntil: number, now: number): number {
  const { store } = services;
  const today = isoInstant(now).slice(0, 10);
  const range = { from: today, to: addDays(today, DAYS_AHEAD) };
  const coming = occurrencesNear(row, movesNear(services, row, range), range);
  const concerned = concernedBy(services, row);
  let nextAt = now + CHECK_EVERY;
  for (const { id: me, zone } of store.all<{ id: number; zone: string }>(READERS, { id: row.id, roomId: row.roomId })) {
    if (!store.value(`SELECT ${IS_VISIBLE} FROM commitments c WHERE id = :id`, { id: row.id, me })) continue;
    const leads = remindersOf(services, row, me, concerned.includes(me));
    for (const occurrence of leads.length > 0 ? coming : []) {
      const { starts, ends, day } = occurrence;
      const midnight = (date: string): number => instantAt(date, '00:00', zone);
      const { start, end } = busySpan(occurrence) ?? {
        start: midnight(starts),
        end: midnight(addDays(ends ?? starts, 1)),
      };
      const times = leads.map((minutes) => start - minutes * MINUTE);
      nextAt = Math.min(nextAt, ...times.filter((at) => at > now));
      if (end <= now || !times.some((at) => at > doneUntil && at <= now)) continue;
      notify(services, me, {
        text: `Reminder: ${titleWithTime(day ? occurrenceRow(services, row, day) : row, zone)}`,
        url: commitmentPath(row, day),
        causedBy: lastAgentToWrite(services, 'commitments', row.id, 'starts'),
      });
    }
  }
  return nextAt;
}

/** Puts each reminder that has fallen due in its person's inbox, once. Writes nothing if no event needs a look. */
export async function sendEventReminders(services: Services): Promise<void> {
  const { store, clock, stopping } = services;
  const next = (): { id: number; doneUntil: number } | undefined => store.get(DUE, clock());
  while (!stopping.aborted && next()) {
    await store.write(() => {
      const pacer = new Pacer();
      for (let due = next(); due; due = pacer.due ? undefined : next()) {
        const now = clock();
        const key = { commitmentId: due.id };
        const row = store.find<EventRow>('commitments', { id: due.id }) as EventRow;
        if (row.cancelled || isOverFor(services, row, isoInstant(now - CHECK_EVERY).slice(0, 10))) {
          store.delete('reminderChecks', key);
        } else {
          const nextAt = remind(services, row, due.doneUntil, now);
          store.update('reminderChecks', key, { doneUntil: Math.max(now, due.doneUntil), nextAt });
        }
      }
    });
  }
}
