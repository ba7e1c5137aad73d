import { idsFrom, inBatch, inBatches } from '../../../domain/scan.ts';
import type { Context } from '../../../engine/context.ts';
import { forEachPaced } from '../../../lib/pacing.ts';
import { DAY } from '../../../lib/time/durations.ts';
import { isoInstant } from '../../../lib/time/zones.ts';
import { type Answer, type CommitmentRow, MINE } from './rows.ts';
import { isPast } from './when.ts';

type Times = Pick<CommitmentRow, 'kind' | 'starts' | 'ends' | 'rule' | 'until'>;
type OpenCommitment = Times & { id: number; forMe: number; answer: Answer };

/** Whether the commitment `c` waits for `:me`, whose part in it is `mine`. An accepted request waits for whoever does it. */
const FOR_ME = `(mine.answer = 'pending' OR (ifnull(c.doerId, :me) = :me
  AND EXISTS (SELECT 1 FROM participants WHERE commitmentId = c.id AND answer = 'accepted')))`;

const AWAITED = `
  SELECT DISTINCT theirs.commitmentId AS id FROM participants theirs
  CROSS JOIN participants mine ON mine.commitmentId = theirs.commitmentId AND mine.memberId = :me
  WHERE theirs.memberId IN (SELECT id FROM members WHERE roomId = :roomId)
    AND theirs.answer IN ('pending', 'accepted') AND mine.answer != 'declined'`;

// It leaves no row out, since a pause can come only after a row.
const STATES = `
  SELECT c.id, c.kind, c.starts, c.ends, c.rule, c.until, c.cancelled, mine.answer, ${FOR_ME} AS forMe
  FROM ${MINE} WHERE ${inBatch('c.id')} ORDER BY c.id`;

const UNANSWERED = `
  SELECT c.kind, c.starts, c.ends, c.rule, c.until FROM participants CROSS JOIN commitments c ON c.id = commitmentId
  WHERE memberId = :me AND answer = 'pending'
    AND (c.kind = 'request' OR iif(c.rule IS NULL, coalesce(c.ends, c.starts), ifnull(c.until, :since)) >= :since)
    AND NOT c.cancelled LIMIT 1000`;

/** An event is over once it has passed. A request stays open after it was due. */
export function isOver({ now, zone }: Context, { kind, starts, ends, rule, until }: Times): boolean {
  if (rule) return until !== null && isPast(until, now, zone);
  return kind === 'event' && isPast(String(ends ?? starts), now, zone);
}

function bySoonest(a: OpenCommitment, b: OpenCommitment): number {
  if (a.starts === b.starts) return a.id - b.id;
  return b.starts === null || (a.starts !== null && a.starts < b.starts) ? -1 : 1;
}

/** Coming events that someone has not answered, and requests that are not done. The member's own turn comes first. */
export async function openCommitments(ctx: Context): Promise<OpenCommitment[]> {
  const me = ctx.member.id;
  const ids = idsFrom(ctx.store, AWAITED, { me, roomId: ctx.room.id });
  const open: OpenCommitment[] = [];
  await forEachPaced(ctx, inBatches<OpenCommitment & { cancelled: number }>(ctx.store, ids, STATES, { me }), (row) => {
    if (!row.cancelled && !isOver(ctx, row)) open.push(row);
  });
  return open.sort((a, b) => b.forMe - a.forMe || bySoonest(a, b));
}

/** For a badge, so it stops at 1,000. */
export function countUnanswered(ctx: Context): number {
  const since = isoInstant(ctx.now - DAY).slice(0, 10);
  return ctx.store.all<Times>(UNANSWERED, { me: ctx.member.id, since }).filter((row) => !isOver(ctx, row)).length;
}

export function waitsForMe(
  { store, member }: Context,
  { id, cancelled }: Pick<CommitmentRow, 'id' | 'cancelled'>,
): boolean {
  return !cancelled && store.value(`SELECT ${FOR_ME} FROM ${MINE} WHERE c.id = :id`, { me: member.id, id }) === 1;
}
