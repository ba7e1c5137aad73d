import { z } from 'zod';
import type { Context } from '../../../engine/context.ts';
import { notFound } from '../../../engine/refusal.ts';
import { PERSON, type Person } from '../people/contacts.ts';

export const kindSchema = z.enum(['event', 'request']);
export type Kind = z.output<typeof kindSchema>;
export const answerSchema = z.enum(['pending', 'confirmed', 'declined', 'accepted', 'completed']);
export type Answer = z.output<typeof answerSchema>;

export interface CommitmentRow {
  id: number;
  roomId: number;
  kind: Kind;
  title: string;
  starts: string | null;
  ends: string | null;
  place: string | null;
  notes: string | null;
  doerId: number | null;
  groupId: number | null;
  fromMessageId: number | null;
  cancelled: number;
  addedBy: number;
  via: string | null;
  household: number;
  zone: string | null;
  time: string | null;
  rule: string | null;
  until: string | null;
  repeat: string | null;
  reminds: number;
  uid: string | null;
  source: string | null;
  splitFrom: number | null;
  splitOn: string | null;
}

export const isImported = ({ source }: Pick<CommitmentRow, 'source'>): boolean => Boolean(source);

export type EventRow = CommitmentRow & { starts: string };

export interface ParticipantRow {
  commitmentId: number;
  memberId: number;
  answer: Answer;
  via: string | null;
}

export type Participant = Person & Pick<ParticipantRow, 'answer' | 'via'>;

/** The commitments `c` that the member `:me` is in, each with their own part in it as `mine`. */
export const MINE = 'commitments c CROSS JOIN participants mine ON mine.commitmentId = c.id AND mine.memberId = :me';

/** The condition that the member `:me` can see the commitment `c`. */
export const IS_VISIBLE = `(EXISTS (SELECT 1 FROM participants WHERE commitmentId = c.id AND memberId = :me)
  OR (c.household AND c.roomId = (SELECT roomId FROM members WHERE id = :me AND role != 'guest')))`;

export function lookUpCommitment({ store, member }: Context, id: number): CommitmentRow | undefined {
  return store.get<CommitmentRow>(`SELECT * FROM commitments c WHERE id = :id AND ${IS_VISIBLE}`, {
    me: member.id,
    id,
  });
}

export function findCommitment(ctx: Context, id: number, kind?: Kind): CommitmentRow {
  const row = lookUpCommitment(ctx, id);
  if (!row) throw notFound(kind ?? 'event or request', id, 'get_agenda and get_pending give the ids.');
  if (kind && row.kind !== kind) throw notFound(kind, id, `That id is for update_${row.kind}.`);
  return row;
}

export function findEvent(ctx: Context, id: number): EventRow {
  return findCommitment(ctx, id, 'event') as EventRow;
}

/** In the order in which they joined, with those who have since left the room. */
export function allParticipantsOf({ store }: Pick<Context, 'store'>, commitmentId: number): Participant[] {
  return store.all<Participant>(
    `SELECT ${PERSON}, p.answer, p.via FROM participants p JOIN members m ON m.id = p.memberId
     WHERE p.commitmentId = ? ORDER BY p.rowid`,
    commitmentId,
  );
}

/** Those who are still in the room. */
export function participantsOf(ctx: Context, commitmentId: number): Participant[] {
  return allParticipantsOf(ctx, commitmentId).filter(({ hasLeft }) => !hasLeft);
}

/** Whom a household event that names nobody of the household is for. */
export function householdOf({ store }: Pick<Context, 'store'>, roomId: number): number[] {
  const sql = "SELECT id FROM members WHERE roomId = ? AND role != 'guest' AND NOT aiOnly AND NOT removed";
  return store.values<number>(sql, roomId);
}

export function commitmentPath({ kind, id }: Pick<CommitmentRow, 'kind' | 'id'>, occurrence?: string): string {
  return `/plans/${kind}s/${id}${occurrence ? `?occurrence=${occurrence}` : ''}`;
}
