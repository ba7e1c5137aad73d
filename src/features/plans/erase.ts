import { notify } from '../../domain/notifications.ts';
import { isGuest } from '../../engine/changes/audience.ts';
import type { Context } from '../../engine/context.ts';
import { counted } from '../../lib/text/wording.ts';
import { MY_CHATS } from './chats/chats.ts';
import { titleWithTime, zoneOf } from './commitments/invite.ts';
import { isOver } from './commitments/pending.ts';
import { type CommitmentRow, commitmentPath, MINE } from './commitments/rows.ts';
import { pair } from './people/contacts.ts';
import { knownBy, nameFor } from './people/visibility.ts';

const STAYING = 'SELECT id FROM members WHERE roomId = :roomId AND NOT removed AND NOT child';
const ROOM_CHATS = 'SELECT id FROM chats WHERE roomId = :roomId';

/** The commitments of the leaver `:me` that are not off or done, once for each other person who is counting on them. */
const SHARED = `
  SELECT c.*, theirs.memberId FROM ${MINE} JOIN participants theirs ON theirs.commitmentId = c.id
  WHERE c.roomId = :roomId AND NOT c.cancelled AND theirs.memberId IN (${STAYING})
    AND mine.answer NOT IN ('declined', 'completed') AND theirs.answer NOT IN ('declined', 'completed')
  ORDER BY c.starts NULLS LAST, c.id`;

export function hasPrivate({ store }: Context, memberId: number): boolean {
  const sql = `SELECT 1 FROM participants CROSS JOIN commitments c ON c.id = commitmentId
    WHERE memberId = :me AND NOT c.household UNION ALL SELECT 1 FROM (${MY_CHATS})
    UNION ALL SELECT 1 FROM contacts WHERE firstId = :me OR secondId = :me`;
  return store.value(sql, { me: memberId }) === 1;
}

/**
 * Takes a member who has left out of their groups, and erases what nobody else is in. They stay in the other events
 * and requests with the answer that they gave, so that no status changes by their going.
 */
export function erase(ctx: Context, memberId: number, also: { messages: boolean }): void {
  const { store } = ctx;
  const who = { me: memberId, roomId: ctx.room.id };
  replaceContacts(ctx, memberId);
  for (const table of ['groupMembers', 'readMarkers']) store.delete(table, { memberId });
  const commitments = store.values<number>(
    `DELETE FROM commitments WHERE NOT household AND id IN (SELECT commitmentId FROM participants WHERE memberId = :me)
       AND NOT EXISTS (SELECT 1 FROM participants WHERE commitmentId = commitments.id AND memberId IN (${STAYING}))
     RETURNING id`,
    who,
  );
  eraseLeaversHistory(ctx, 'commitments', commitments);
  if (also.messages) {
    store.run(`DELETE FROM messages WHERE chatId IN (${ROOM_CHATS}) AND addedBy = :me AND text IS NOT NULL`, who);
    store.run(
      `DELETE FROM notifications WHERE memberId IN (${STAYING}) AND fromMemberId = :me AND url LIKE '/plans/chats/%'`,
      who,
    );
  }
  const chats = store.values<number>(
    `DELETE FROM chats WHERE roomId = :roomId AND NOT EXISTS (SELECT 1 FROM groupMembers WHERE groupId = chats.id)
       AND NOT EXISTS (${STAYING} AND id IN (firstId, secondId))
     RETURNING id`,
    who,
  );
  eraseLeaversHistory(ctx, 'chatGroups', chats);
  if (ctx.room.features.includes('plans')) notifyOfOpenPlans(ctx, memberId);
}

/** What earlier leavers did to these things was kept only for those who still had them. */
function eraseLeaversHistory({ store }: Context, table: string, ids: number[]): void {
  store.run(
    `DELETE FROM changes WHERE thing = ? AND thingId IN (SELECT value FROM json_each(?))
       AND (SELECT removed FROM activity a JOIN members m ON m.id = a.memberId WHERE a.id = activityId)`,
    table,
    JSON.stringify(ids),
  );
}

/** A guest is shown only the names of contacts, so those who knew the leaver only through a group become contacts. */
function replaceContacts(ctx: Context, memberId: number): void {
  const { store } = ctx;
  const others = knownBy(ctx, memberId).filter((id) => isGuest(ctx, id) || isGuest(ctx, memberId));
  store.run('DELETE FROM contacts WHERE firstId = :me OR secondId = :me', { me: memberId });
  for (const id of others) store.insert('contacts', { ...pair(id, memberId), addedAt: ctx.now });
}

/** One line for each person, however many events and requests they had open with the leaver. */
function notifyOfOpenPlans(ctx: Context, leaverId: number): void {
  const open = ctx.store
    .all<CommitmentRow & { memberId: number }>(SHARED, { me: leaverId, roomId: ctx.room.id })
    .filter((row) => !isOver(ctx, row));
  for (const id of new Set(open.map(({ memberId }) => memberId))) {
    const theirs = open.filter(({ memberId }) => memberId === id);
    const next = theirs[0] as CommitmentRow;
    const more = theirs.length > 1 ? `, or in ${counted(theirs.length - 1, 'other plan')} with you` : '';
    const text = `${nameFor(ctx, id, leaverId)} can no longer take part in ${titleWithTime(next, zoneOf(ctx, id))}${more}.`;
    notify(ctx, id, { text, url: commitmentPath(next) });
  }
}
