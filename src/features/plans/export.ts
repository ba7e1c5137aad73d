import type { Context } from '../../engine/context.ts';
import { myChats } from './chats/chats.ts';
import { groupRecord, myGroups } from './chats/groups.ts';
import { latestIn, messageRecord } from './chats/messages.ts';
import { commitmentRecord } from './commitments/records.ts';
import { type CommitmentRow, type Kind, MINE } from './commitments/rows.ts';
import { contactsOf } from './people/contacts.ts';
import { namer } from './people/names.ts';

const NO_LIMIT = -1;

export function exportPlans(ctx: Context): object {
  const nameOf = namer(ctx);
  const commitments = (kind: Kind): object[] =>
    ctx.store
      .all<CommitmentRow>(`SELECT c.* FROM ${MINE} WHERE c.roomId = :roomId AND c.kind = :kind ORDER BY c.id`, {
        me: ctx.member.id,
        roomId: ctx.room.id,
        kind,
      })
      .map((row) => commitmentRecord(ctx, row, nameOf));
  return {
    contacts: contactsOf(ctx).map(({ name, handle }) => ({ name, handle })),
    groups: myGroups(ctx).map((group) => groupRecord(ctx, group)),
    chats: myChats(ctx).map(({ id, name }) => ({
      name,
      messages: latestIn(ctx, id, NO_LIMIT)
        .filter(({ text }) => text !== null)
        .map((row) => messageRecord(ctx, row, nameOf))
        .reverse(),
    })),
    events: commitments('event'),
    requests: commitments('request'),
  };
}
