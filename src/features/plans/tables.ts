import type { LabelRow } from '../../common/labels.ts';
import { nameFor } from '../../common/messages.ts';
import type { Context } from '../../engine/context.ts';
import { definePart, defineThing } from '../../engine/table.ts';
import { clip, listed, quote } from '../../engine/text.ts';
import { undoConflict } from '../../engine/undo.ts';
import { othersIn, peopleIn } from './chats/chats.ts';
import type { GroupRow } from './chats/groups.ts';
import type { MessageRow } from './chats/messages.ts';
import { othersOn } from './commitments/invite.ts';
import { type CommitmentRow, type ParticipantRow, participantsOf } from './commitments/rows.ts';
import { inWords } from './commitments/when.ts';
import { namer } from './people/names.ts';

type Named = { name: string };

/** Those who are in a thing, and those whom this change has just taken out of it. */
function withRemoved(ctx: Context, present: { id: number }[], table: string, column: string, id: number): number[] {
  const removed = ctx.trace.changeSet
    .filter((change) => change.table === table && !change.after && change.before?.[column] === id)
    .map((change) => Number(change.before?.memberId));
  return [...present.map((person) => person.id), ...removed];
}

const contacts = defineThing<{ firstId: number; secondId: number }>({
  name: 'contacts',
  thing: 'contact',
  audience: ({ firstId, secondId }) => [firstId, secondId],
  title: ({ firstId, secondId }, find) => listed([firstId, secondId].map((id) => find<Named>('members', id).name)),
  fields: () => ({ 'Can message each other': 'Yes' }),
});

const contactCodes = defineThing<{ changes: number }>({
  name: 'contactCodes',
  thing: 'contact code',
  audience: 'owner',
  title: () => 'Yours',
  fields: ({ changes }) => ({ 'Times changed': changes }),
});

const groups = defineThing<GroupRow>({
  name: 'chatGroups',
  thing: 'group',
  audience: ({ id }, ctx) => withRemoved(ctx, peopleIn(ctx, id), 'groupMembers', 'groupId', id),
  title: (group) => group.name,
  fields: (group) => ({ Name: group.name }),
});

const groupMembers = definePart<{ groupId: number; memberId: number }>({
  name: 'groupMembers',
  partOf: { table: 'chatGroups', column: 'groupId' },
  fields: ({ memberId }, find) => ({
    [find<Named>('members', memberId).name]: 'In the group, and can read all of its chat',
  }),
});

function readersOf(ctx: Context, { chatId, commitmentId }: MessageRow): { id: number; name: string }[] {
  const concerned = commitmentId === null ? undefined : othersOn(ctx, commitmentId);
  return othersIn(ctx, chatId).filter(({ id }) => concerned?.includes(id) ?? true);
}

const messages = defineThing<MessageRow>({
  name: 'messages',
  thing: 'message',
  audience: (message, ctx) => [ctx.member.id, ...readersOf(ctx, message).map(({ id }) => id)],
  title: ({ text, commitmentId }, find) =>
    text === null
      ? `Card for ${quote(find<CommitmentRow>('commitments', Number(commitmentId)).title)}`
      : clip(text, 60),
  fields: (message, find, ctx) => ({
    To: listed(readersOf(ctx, message).map(({ name }) => name)),
    Group: find<GroupRow | undefined>('chatGroups', message.chatId)?.name,
    Text: message.text,
  }),
});

const commitments = defineThing<CommitmentRow>({
  name: 'commitments',
  thing: 'plan',
  audience: ({ id }, ctx) => withRemoved(ctx, participantsOf(ctx, id), 'participants', 'commitmentId', id),
  title: (row) => row.title,
  fields: (row, _find, ctx) => ({
    Kind: row.kind,
    Title: row.title,
    [row.kind === 'event' ? 'Start' : 'Due']: row.starts && inWords(row.starts, ctx.zone),
    End: row.ends && inWords(row.ends, ctx.zone),
    Place: row.place,
    Notes: row.notes,
    'Who does it': row.doerId !== null && namer(ctx)(row.doerId),
    Cancelled: row.cancelled === 1 && 'Yes',
  }),
  checkUndo(ctx, { after }) {
    if (after && othersOn(ctx, after.id).length > 0) throw undoConflict('Others have been invited to it since.');
  },
});

const ANSWERS = { pending: 'Asked', confirmed: 'In', declined: 'Declined', accepted: 'Accepted', completed: 'Done' };

const participants = definePart<ParticipantRow>({
  name: 'participants',
  partOf: { table: 'commitments', column: 'commitmentId' },
  fields: ({ memberId, answer }, _find, ctx) => ({ [nameFor(ctx, ctx.member.id, memberId)]: ANSWERS[answer] }),
});

// It does not name its commitment, whose title is erased with its maker.
const tags = defineThing<{ labelId: number }>({
  name: 'commitmentTags',
  thing: 'project tag',
  audience: 'owner',
  title: ({ labelId }, find) => find<LabelRow>('labels', labelId).name,
  fields: ({ labelId }, find) => ({ Project: find<LabelRow>('labels', labelId).name }),
});

export const tables = [contacts, contactCodes, groups, groupMembers, messages, commitments, participants, tags];
