import { z } from 'zod';
import { notify } from '../../../domain/notifications.ts';
import { type Context, via } from '../../../engine/context.ts';
import { isoInstant } from '../../../lib/time/zones.ts';
import { limitTo } from '../../../store/sql.ts';
import { fromOutside } from '../authors.ts';
import { waitsForMe } from '../commitments/pending.ts';
import { commitmentRecord, eventSchema, requestSchema } from '../commitments/records.ts';
import { type CommitmentRow, IS_VISIBLE } from '../commitments/rows.ts';
import type { NameLookup } from '../people/names.ts';
import { sender } from '../people/names.ts';
import { chatPath, MY_CHATS, othersIn } from './chats.ts';

export const CANNOT_UNSEND = 'A message cannot be unsent. Send another one to put it right.';

export interface MessageRow {
  id: number;
  chatId: number;
  addedBy: number;
  text: string | null;
  commitmentId: number | null;
  via: string | null;
  at: number;
  aboutId: number | null;
}

export type ShownMessage = MessageRow & { senderLeft: number };

/** A message that was read holds one of `text`, `event` and `request`. */
export const messageSchema = z
  .strictObject({
    id: z.int(),
    from: z.string(),
    senderLeft: z.literal(true).optional(),
    at: z.string(),
    text: z.string().optional(),
    notice: z.literal(true).optional().describe('Nobody wrote it: it says who joined or left'),
    event: eventSchema.optional(),
    request: requestSchema.optional(),
    toAnswer: z
      .strictObject({ id: z.int() })
      .meta({ record: 'commitment' })
      .optional()
      .describe('Its event or request, while that waits for you to answer or complete it'),
    viaAi: z.string().optional(),
    fromOutside: z.literal(true).optional(),
  })
  .meta({ record: 'message' });
export type MessageRecord = z.output<typeof messageSchema>;

/** Adds a line to a chat, and tells nobody. */
export function post(ctx: Context, chatId: number, content: { text: string } | { commitmentId: number }): number {
  return ctx.store.insert('messages', { chatId, addedBy: ctx.member.id, ...content, via: via(ctx), at: ctx.now });
}

/** Posts text and notifies the others in the chat, except those in `told`, who are notified of a card instead. */
export function send(ctx: Context, chatId: number, text: string, told: number[] = []): MessageRecord {
  const { store, member } = ctx;
  const id = post(ctx, chatId, { text });
  const group = store.value<string>('SELECT name FROM chatGroups WHERE id = ?', chatId);
  const line = `${sender(ctx)}${group ? ` in ${group}` : ''}: ${text}`;
  for (const other of othersIn(ctx, chatId)) {
    if (!told.includes(other.id)) notify(ctx, other.id, { text: line, url: chatPath(chatId), fromMemberId: member.id });
  }
  return { id, from: member.name, at: isoInstant(ctx.now), viaAi: via(ctx) ?? undefined };
}

const firstLineAbout = (memberId: string): string =>
  `(SELECT text FROM messages WHERE chatId = m.chatId AND aboutId = ${memberId} AND id > m.id ORDER BY id LIMIT 1)`;

/** Whoever joins a group later gets the cards `m` of the events to which all who were then in it are invited. */
const IS_FOR_NEWCOMER = `(c.kind = 'event' AND NOT c.household AND ${firstLineAbout(':me')} = 'joined' AND NOT EXISTS (
  SELECT 1 FROM (SELECT memberId AS personId FROM groupMembers WHERE groupId = m.chatId
    UNION SELECT aboutId FROM messages WHERE chatId = m.chatId AND aboutId IS NOT NULL AND id > m.id)
  WHERE personId NOT IN (SELECT memberId FROM participants WHERE commitmentId = c.id)
    AND ${firstLineAbout('personId')} IS NOT 'joined'))`;

/** The commitment of a card that `latestIn` gave. */
export function cardOf({ store }: Context, commitmentId: number): CommitmentRow {
  return store.find<CommitmentRow>('commitments', { id: commitmentId }) as CommitmentRow;
}

export function textOf({ text, aboutId }: MessageRow, nameOf: NameLookup): string | undefined {
  return aboutId ? `${nameOf(aboutId)} ${text} the group.` : (text ?? undefined);
}

/** What the member sees of one of their chats, newest first. */
export function latestIn(
  ctx: Context,
  chatId: number,
  limit: number,
  before = Number.MAX_SAFE_INTEGER,
): ShownMessage[] {
  return ctx.store.all<ShownMessage>(
    `SELECT *, (SELECT removed FROM members WHERE id = m.addedBy) AS senderLeft
     FROM messages m WHERE chatId = :chatId AND id < :before AND (commitmentId IS NULL
       OR EXISTS (SELECT 1 FROM commitments c WHERE c.id = m.commitmentId AND (${IS_VISIBLE} OR ${IS_FOR_NEWCOMER})))
     ORDER BY id DESC ${limitTo(':limit')}`,
    { chatId, before, me: ctx.member.id, limit },
  );
}

export function messageRecord(ctx: Context, row: ShownMessage, nameOf: NameLookup): MessageRecord {
  const card = row.commitmentId === null ? undefined : cardOf(ctx, row.commitmentId);
  return {
    id: row.id,
    from: nameOf(row.addedBy),
    senderLeft: row.senderLeft ? true : undefined,
    at: isoInstant(row.at),
    text: textOf(row, nameOf),
    notice: row.aboutId ? true : undefined,
    ...(card && { [card.kind]: commitmentRecord(ctx, card, nameOf) }),
    toAnswer: card && waitsForMe(ctx, card) ? { id: card.id } : undefined,
    viaAi: row.via ?? undefined,
    fromOutside: row.aboutId ? undefined : fromOutside(ctx, row.addedBy),
  };
}

/** By chat, how many of its last hundred lines are messages that the member has not seen. */
export function unreadCounts({ store, member }: Context): Map<number, number> {
  const rows = store.all<{ id: number; unread: number }>(
    `SELECT chat.id, (SELECT total(addedBy != :me AND commitmentId IS NULL AND aboutId IS NULL) FROM (
       SELECT addedBy, commitmentId, aboutId FROM messages WHERE chatId = chat.id AND id > coalesce(
         (SELECT messageId FROM readMarkers WHERE chatId = chat.id AND memberId = :me), 0)
       ORDER BY id DESC LIMIT 100)) AS unread
     FROM (${MY_CHATS}) chat`,
    { me: member.id },
  );
  return new Map(rows.map(({ id, unread }) => [id, unread]));
}

/** The last message of a chat that the person has seen, or 0. */
export function lastRead({ store, member }: Context, chatId: number): number {
  return store.find<{ messageId: number }>('readMarkers', { chatId, memberId: member.id })?.messageId ?? 0;
}

/** Notes that the person has seen a chat up to this message, and so what their inbox says of it. */
export async function markRead(ctx: Context, chatId: number, messageId: number): Promise<void> {
  const { store, member, now } = ctx;
  if (lastRead(ctx, chatId) >= messageId) return;
  await store.write(() => {
    // Selected from the chat, which may have been erased while this waited.
    store.run('REPLACE INTO readMarkers SELECT id, ?, ? FROM chats WHERE id = ?', member.id, messageId, chatId);
    store.update('notifications', { memberId: member.id, readAt: null, url: chatPath(chatId) }, { readAt: now });
  });
}
