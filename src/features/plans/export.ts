import { inBatch, inBatches } from '../../domain/scan.ts';
import type { Context } from '../../engine/context.ts';
import { myChats } from './chats/chats.ts';
import { groupRecord, myGroups } from './chats/groups.ts';
import { messageRecord, type ShownMessage } from './chats/messages.ts';
import { commitmentRecord, exceptionRecords } from './commitments/records.ts';
import { type CommitmentRow, IS_VISIBLE, type Kind } from './commitments/rows.ts';
import { contactsOf } from './people/contacts.ts';
import { type NameLookup, nameLookup } from './people/names.ts';
import { visibleSubscriptions } from './subscriptions/rows.ts';

const ROWS_AT_ONCE = 100;

const MESSAGES = `SELECT *, (SELECT removed FROM members WHERE id = m.addedBy) AS senderLeft FROM messages m
  WHERE ${inBatch('id')} ORDER BY id`;
const COMMITMENTS = `SELECT * FROM commitments c WHERE ${inBatch('c.id')} AND ${IS_VISIBLE} ORDER BY c.id`;

function* messagesIn(ctx: Context, chatId: number, nameOf: NameLookup): Generator<object[]> {
  const ids = ctx.store.values<number>('SELECT id FROM messages WHERE chatId = ? ORDER BY id', chatId);
  for (const row of inBatches<ShownMessage>(ctx.store, ids, MESSAGES, {}, ROWS_AT_ONCE)) {
    yield row.text === null ? [] : [messageRecord(ctx, row, nameOf)];
  }
}

function* chatsOf(ctx: Context, nameOf: NameLookup): Generator<object[]> {
  for (const { id, name } of myChats(ctx)) yield [{ name, messages: messagesIn(ctx, id, nameOf) }];
}

function* exceptionsOf(ctx: Context, id: number): Generator<object[]> {
  for (const exception of exceptionRecords(ctx, id)) yield [exception];
}

function* commitmentsOf(ctx: Context, kind: Kind): Generator<object[]> {
  const me = ctx.member.id;
  const ids = ctx.store.values<number>('SELECT id FROM commitments WHERE roomId = ? ORDER BY 1', ctx.room.id);
  for (const row of inBatches<CommitmentRow>(ctx.store, ids, COMMITMENTS, { me }, ROWS_AT_ONCE)) {
    yield row.kind === kind
      ? [{ ...commitmentRecord(ctx, row), exceptions: row.rule ? exceptionsOf(ctx, row.id) : undefined }]
      : [];
  }
}

export function exportPlans(ctx: Context): object {
  const nameOf = nameLookup(ctx);
  return {
    contacts: contactsOf(ctx).map(({ name, handle }) => ({ name, handle })),
    groups: myGroups(ctx).map((group) => groupRecord(ctx, group)),
    chats: chatsOf(ctx, nameOf),
    subscriptions: visibleSubscriptions(ctx).map(({ name, household }) => ({ name, household: household === 1 })),
    events: commitmentsOf(ctx, 'event'),
    requests: commitmentsOf(ctx, 'request'),
  };
}
