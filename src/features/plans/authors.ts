import { z } from 'zod';
import { OTHER_GUESTS } from '../../domain/members.ts';
import { hasGuest } from '../../engine/changes/audience.ts';
import type { Context } from '../../engine/context.ts';
import { memoize } from '../../lib/memoize.ts';
import { limitTo } from '../../store/sql.ts';
import { type CommitmentRow, isImported } from './commitments/rows.ts';
import type { NameLookup } from './people/names.ts';
import { STRANGER } from './people/visibility.ts';

const TEXTS = { commitments: ['title', 'place', 'notes'], chatGroups: ['name'] };

const CHANGES_IN_EFFECT = `changes h CROSS JOIN activity a ON a.id = h.activityId
  AND h.thing = :table AND h.thingId = :id AND h.stands = 1`;

/** For a record with this member's text: true if they are a guest, and not the reader. It turns auto-approve off. */
export function fromOutside(ctx: Context, authorId: number): true | undefined {
  return hasGuest(ctx, [authorId]) || undefined;
}

const guestEdits = memoize((table: keyof typeof TEXTS) => {
  const wroteText = TEXTS[table].map((column) => `h.rows ->> '$[0].after.${column}' IS NOT NULL`).join(' OR ');
  return `SELECT 1 FROM ${CHANGES_IN_EFFECT} WHERE iif(a.memberId IN (${OTHER_GUESTS}), ${wroteText}, FALSE)`;
});

export function hasOtherGuests({ store, room, member }: Context): boolean {
  return store.value(OTHER_GUESTS, { room: room.id, me: member.id }) !== undefined;
}

/** True if a guest other than the reader made the thing, or has written any of its texts. */
export function guestWrote(
  ctx: Context,
  table: keyof typeof TEXTS,
  { id, addedBy }: { id: number; addedBy: number },
): true | undefined {
  const { store, room, member } = ctx;
  if (!hasOtherGuests(ctx)) return undefined;
  return (
    fromOutside(ctx, addedBy) ??
    (store.value(guestEdits(table), { table, id, room: room.id, me: member.id }) ? true : undefined)
  );
}

/** Anyone can write in a calendar file, for instance by sending its owner an invitation. */
export function outsiderWrote(
  ctx: Context,
  row: Pick<CommitmentRow, 'id' | 'addedBy' | 'source'>,
  mayHaveGuests = true,
): true | undefined {
  return isImported(row) || (mayHaveGuests ? guestWrote(ctx, 'commitments', row) : undefined);
}

export const aiMarkSchema = z.strictObject({
  viaAi: z.string().optional(),
  editedBy: z.string().optional().describe('Whose AI that is, if it edited the thing and did not just make it'),
});
export type AiMark = z.output<typeof aiMarkSchema>;

/** A connection's name may give its member away, so a guest does not get a stranger's. */
function connectionFor(memberName: string, connection: string): string {
  return memberName === STRANGER ? STRANGER : connection;
}

const MAX_CHANGES_READ = 100;
const LAST_AI_EDIT = `SELECT a.memberId, c.name FROM changes h CROSS JOIN activity a ON a.id = h.activityId
    CROSS JOIN connections c ON c.id = a.connectionId
  WHERE h.id IN (SELECT id FROM changes WHERE thing = 'commitments' AND thingId = :id AND stands = 1 ORDER BY id DESC ${limitTo(':limit')})
    AND h.verb = 'changed' AND h.rows ->> '$[0].after' IS NOT NULL ORDER BY h.id DESC`;

export function aiMark(
  { store, member }: Context,
  { id, via, addedBy }: Pick<CommitmentRow, 'id' | 'via' | 'addedBy'>,
  nameOf: NameLookup,
): AiMark {
  if (via === null) return {};
  // For a guest it matters whose the mark is, however long ago it was made.
  const limit = member.role === 'guest' ? -1 : MAX_CHANGES_READ;
  const edit = store.get<{ memberId: number; name: string }>(LAST_AI_EDIT, { id, limit });
  const editedBy = edit && nameOf(edit.memberId);
  return { viaAi: connectionFor(editedBy ?? nameOf(addedBy), edit?.name ?? via), editedBy };
}
