import { notify } from '../../domain/notifications.ts';
import { idsFrom, inBatch } from '../../domain/scan.ts';
import { lastAgentToWrite } from '../../engine/changes/history.ts';
import type { Services } from '../../engine/context.ts';
import { Pacer } from '../../lib/pacing.ts';
import { addDays } from '../../lib/time/days.ts';
import { localParts } from '../../lib/time/zones.ts';
import { type ChoreRow, chorePath } from './chore.ts';
import { possibleTakers, whoseTurn } from './turns.ts';

/** For a chore without a time. */
const MORNING = '08:00';

type Candidate = Omit<ChoreRow, 'notes'> & { due: string; timezone: string };

const BATCH_SIZE = 100;

// Every zone's day is within one of UTC's.
const NEAR = 'SELECT id FROM chores INDEXED BY chores_to_remind WHERE due BETWEEN :from AND :to';
const CANDIDATES = `
  SELECT c.id, c.roomId, c.title, c.due, c.time, c.turns, c.turnId, c.standInId, r.timezone
  FROM chores c CROSS JOIN rooms r ON r.id = c.roomId
  WHERE ${inBatch('c.id')}
    AND EXISTS (SELECT 1 FROM json_each(r.features) WHERE value = 'chores')`;

const ADULTS = "SELECT id FROM members WHERE roomId = ? AND NOT (removed OR child OR aiOnly OR role = 'guest')";

interface Reminder {
  chore: Candidate;
  memberId: number;
  text: string;
}

/** A child does not sign in, so the adults hear of their turn, as they do of a chore for anyone. */
function remindersOf(services: Services, chore: Candidate): Reminder[] {
  const { store } = services;
  const turn = whoseTurn(chore, possibleTakers(services, chore.roomId));
  if (turn && !store.value('SELECT child FROM members WHERE id = ?', turn.id))
    return [{ chore, memberId: turn.id, text: `Your turn today: ${chore.title}` }];
  const text = `${turn ? `${turn.name}’s turn` : 'For anyone'} today: ${chore.title}`;
  return store.values<number>(ADULTS, chore.roomId).map((memberId) => ({ chore, memberId, text }));
}

function dueReminders(services: Services, ids: number[]): Reminder[] {
  const { store, clock } = services;
  const now = clock();
  return store.all<Candidate>(CANDIDATES, { batch: JSON.stringify(ids) }).flatMap((chore) => {
    const { date, time } = localParts(now, chore.timezone);
    if (date !== chore.due || time < (chore.time ?? MORNING)) return [];
    return remindersOf(services, chore).filter(
      ({ memberId }) => !store.has('choreReminders', { memberId, choreId: chore.id, due: chore.due }),
    );
  });
}

async function remind(services: Services, ids: number[]): Promise<void> {
  const { store } = services;
  store.commits.holdReadLock();
  if (dueReminders(services, ids).length === 0) return;
  await store.write(() => {
    // Read again: a change earlier in this commit may have completed or deleted one.
    for (const { chore, memberId, text } of dueReminders(services, ids)) {
      store.run('DELETE FROM choreReminders WHERE memberId = ? AND due < ?', memberId, addDays(chore.due, -1));
      store.insert('choreReminders', { memberId, due: chore.due, choreId: chore.id });
      const causedBy = lastAgentToWrite(services, 'chores', chore.id, 'due');
      notify(services, memberId, { text, url: chorePath(chore.id), causedBy });
    }
  });
}

/** Reminds of each chore that is due today, once, with pauses. Writes nothing if there is nobody to remind. */
export async function sendReminders(services: Services): Promise<void> {
  const { date: day } = localParts(services.clock(), 'UTC');
  const ids = idsFrom(services.store, NEAR, { from: addDays(day, -1), to: addDays(day, 1) });
  const pacer = new Pacer();
  for (let start = 0; start < ids.length && !services.stopping.aborted; start += BATCH_SIZE) {
    await remind(services, ids.slice(start, start + BATCH_SIZE));
    if (pacer.due) await pacer.pause();
  }
}
