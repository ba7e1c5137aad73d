import { MY_CHATS } from '../../common/messages.ts';
import type { Context } from '../../engine/context.ts';
import { eraseTraces } from '../../engine/traces.ts';

const among = (name: string): string => `IN (SELECT value FROM json_each(:${name}))`;

const ROOM_CHATS = 'SELECT id FROM chats WHERE roomId = :roomId';
const DIRECT_CHATS = 'SELECT id FROM chats WHERE firstId = :me OR secondId = :me';

export function hasPrivate({ store }: Context, memberId: number): boolean {
  const sql = `SELECT 1 FROM participants WHERE memberId = :me UNION ALL SELECT 1 FROM (${MY_CHATS})
    UNION ALL SELECT 1 FROM contacts WHERE firstId = :me OR secondId = :me`;
  return store.value(sql, { me: memberId }) === 1;
}

/** Erases the member's direct chats, their messages in groups, what they made or were asked, and every quotation of these. */
export function erase(ctx: Context, memberId: number): void {
  const { store } = ctx;
  const who = { me: memberId, roomId: ctx.room.id };
  const commitments = store.values<number>(
    `SELECT id FROM commitments c WHERE roomId = :roomId AND (addedBy = :me
       OR (kind = 'request' AND EXISTS (SELECT 1 FROM participants WHERE commitmentId = c.id AND memberId = :me)))`,
    who,
  );
  const given = { ...who, commitments: JSON.stringify(commitments) };
  const messages = store.values<number>(
    `SELECT id FROM messages WHERE chatId IN (${ROOM_CHATS})
       AND (addedBy = :me OR chatId IN (${DIRECT_CHATS}) OR commitmentId ${among('commitments')})`,
    given,
  );
  const actions = ['respond', 'update_event', 'update_request', 'batch'];
  eraseTraces(ctx, { thing: 'plan', ids: commitments, keys: ['event', 'request'], actions });
  eraseTraces(ctx, { thing: 'message', ids: messages, keys: ['message'], actions: [] });

  store.run(
    `DELETE FROM notifications WHERE memberId IN (SELECT id FROM members WHERE roomId = :roomId) AND url IN (
       SELECT '/plans/' || kind || 's/' || id FROM commitments WHERE id ${among('commitments')})`,
    given,
  );
  store.run(`DELETE FROM messages WHERE id ${among('messages')}`, { messages: JSON.stringify(messages) });
  store.run(`DELETE FROM commitments WHERE id ${among('commitments')}`, given);
  store.run('UPDATE commitments SET doerId = NULL WHERE roomId = :roomId AND doerId = :me', who);
  store.run('DELETE FROM contacts WHERE firstId = :me OR secondId = :me', who);
  for (const table of ['participants', 'groupMembers', 'readMarkers']) store.delete(table, { memberId });
  store.run(
    `DELETE FROM chats WHERE id IN (${DIRECT_CHATS})
       OR (roomId = :roomId AND firstId IS NULL AND NOT EXISTS (SELECT 1 FROM groupMembers WHERE groupId = chats.id))`,
    who,
  );
}
