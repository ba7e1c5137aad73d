import type { LabelRow } from '../../domain/labels.ts';
import { UndoConflict } from '../../engine/changes/conflicts.ts';
import { wrote } from '../../engine/changes/rows.ts';
import type { Context } from '../../engine/context.ts';
import {
  asideField,
  definePart,
  defineThing,
  type Field,
  flagField,
  textField,
  type View,
} from '../../engine/table.ts';
import { clip, listed, quote } from '../../lib/text/wording.ts';
import { describeReminders } from '../../lib/time/formatting.ts';
import { chatPath, othersIn, peopleIn } from './chats/chats.ts';
import type { GroupRow } from './chats/groups.ts';
import type { MessageRow } from './chats/messages.ts';
import { othersOn } from './commitments/invite.ts';
import type { CommitmentRow, EventRow, ParticipantRow } from './commitments/rows.ts';
import { commitmentPath, isImported } from './commitments/rows.ts';
import { describeSpan, describeWhen } from './events/describe.ts';
import type { Exception } from './events/occurrences.ts';
import { checkNotDoubled, checkNotLost } from './events/split.ts';
import { nameFor } from './people/visibility.ts';

function nameOf(memberId: number, { ctx }: View): string {
  return nameFor(ctx, ctx.member.id, memberId);
}

const contacts = defineThing<{ firstId: number; secondId: number }>({
  name: 'contacts',
  thing: 'contact',
  audience: ({ firstId, secondId }) => [firstId, secondId],
  title: ({ firstId, secondId }, view) => listed([firstId, secondId].map((id) => nameOf(id, view))),
  fields: { contact: { label: 'Can message each other', columns: ['firstId', 'secondId'], show: () => 'Yes' } },
});

const contactCodes = defineThing<{ changes: number }>({
  name: 'contactCodes',
  thing: 'contact code',
  audience: 'owner',
  title: () => 'Yours',
  fields: { changes: { label: 'Times changed' } },
  // The first code has no row, so even adding one ends a code for good.
  waitsAs: () => ['delete'],
  cannotUndo: () => 'The old code stops working for good.',
});

const groups = defineThing<GroupRow>({
  name: 'chatGroups',
  thing: 'group',
  audience: { membersIn: 'groupMembers' },
  title: (group) => group.name,
  context: ['name'],
  fields: { name: { label: 'Name' } },
  mark: 'via',
  // Whoever joins can read all that was said before.
  sharesItsPast: true,
  beforeUndo({ store, member }, { thingId, at }) {
    const isOut = !store.has('groupMembers', { groupId: thingId, memberId: member.id });
    if (isOut && store.value('SELECT 1 FROM messages WHERE chatId = ? AND at > ? AND aboutId IS NULL', thingId, at))
      throw new UndoConflict('The group has talked since you left. Ask one of them to add you.');
    return undefined;
  },
});

const groupMembers = definePart<{ groupId: number; memberId: number }>({
  name: 'groupMembers',
  partOf: { table: 'chatGroups', column: 'groupId' },
  fields: {
    members: {
      label: ({ memberId }, { find }) => String(find<{ name: string }>('members', memberId)?.name),
      columns: ['memberId'],
      show: () => 'In the group, and can read all of its chat',
    },
  },
});

function readersOf(ctx: Context, { chatId, commitmentId }: MessageRow): number[] {
  const concerned = commitmentId === null ? undefined : othersOn(ctx, commitmentId);
  return othersIn(ctx, chatId)
    .map(({ id }) => id)
    .filter((id) => concerned?.includes(id) ?? true);
}

const messages = defineThing<MessageRow>({
  name: 'messages',
  thing: 'message',
  addedAs: 'sent',
  path: ({ id, chatId }) => `${chatPath(chatId)}?before=${id + 1}#message-${id}`,
  // A card only repeats its event or request.
  listedFor: (ctx, { chatId, text }) => Boolean(text) && peopleIn(ctx, chatId).some(({ id }) => id === ctx.member.id),
  audience: (message, ctx) => [ctx.member.id, ...readersOf(ctx, message)],
  title: ({ text, commitmentId }, { find }) =>
    text === null
      ? `Card for ${quote(find<CommitmentRow>('commitments', Number(commitmentId))?.title ?? '')}`
      : clip(text, 60),
  fields: {
    to: {
      label: 'To',
      columns: ['addedBy'],
      show: ({ addedBy }, view) =>
        view.audience !== 'room' && listed(view.audience.filter((id) => id !== addedBy).map((id) => nameOf(id, view))),
    },
    group: {
      label: 'Group',
      columns: ['chatId'],
      show: ({ chatId }, { find }) => find<GroupRow>('chatGroups', chatId)?.name,
    },
    text: { label: 'Text' },
  },
  mark: 'via',
});

const commitments = defineThing<CommitmentRow>({
  name: 'commitments',
  thing: 'plan',
  nouns: { one: (row) => row.kind, many: 'events or requests' },
  path: commitmentPath,
  audience: { membersIn: 'participants', roomIf: 'household' },
  title: (row) => row.title,
  context: ['title', 'kind'],
  fields: {
    kind: { label: 'Kind' },
    title: { label: 'Title' },
    when: {
      label: ({ kind }) => (kind === 'event' ? 'When' : 'Due'),
      columns: ['starts', 'ends', 'zone', 'time', 'rule', 'until', 'repeat'],
      show: (row, { ctx }) => row.starts && describeWhen(row as EventRow, ctx.zone),
    },
    household: flagField('On the household’s calendar', 'household'),
    place: { label: 'Place' },
    notes: textField('Notes', 'notes'),
    whoDoesIt: {
      label: 'Who does it',
      columns: ['doerId'],
      show: ({ doerId }, view) => doerId && nameOf(doerId, view),
    },
    cancelled: asideField('Cancelled', 'cancelled'),
  },
  bookkeeping: ['reminds', 'uid', 'source', 'splitFrom', 'splitOn'],
  splitFrom: 'splitFrom',
  isFromOutside: isImported,
  isContinuation: ({ splitFrom }) => Boolean(splitFrom),
  mark: 'via',
  // Cancelling is the way to be rid of one, and does not wait.
  waitsAs: () => [],
  beforeUndo(ctx, change, later) {
    const answer = later.find((other) => other.memberId !== change.memberId && wrote(ctx, other, 'answer'));
    if (answer && change.verb === 'changed' && wrote(ctx, change, 'when'))
      throw new UndoConflict(`${nameFor(ctx, ctx.member.id, answer.memberId)} has answered for the new time since.`);
    if (
      wrote(ctx, change, 'cancelled') &&
      change.verb === 'changed' &&
      later.some((other) => wrote(ctx, other, 'when'))
    )
      throw new UndoConflict('It has been moved since, so the answers would be for another time.');
    return wrote(ctx, change, 'when') ? () => checkNotDoubled(ctx, change.thingId, change.activityId) : undefined;
  },
  checkUndo(ctx, { before, after }) {
    const { store } = ctx;
    if (before && !after) checkNotLost(ctx, before);
    if (
      before?.household &&
      after?.household === 0 &&
      !store.has('participants', { commitmentId: after.id, memberId: after.addedBy })
    )
      throw new UndoConflict(`Whoever made ${quote(after.title)} is no longer in it, and would not see it.`);
    if (
      after?.doerId &&
      !after.household &&
      !store.has('participants', { commitmentId: after.id, memberId: after.doerId })
    )
      throw new UndoConflict(`Whoever was to do ${quote(after.title)} is no longer in it.`);
  },
});

const ANSWERS = { pending: 'Asked', confirmed: 'In', declined: 'Declined', accepted: 'Accepted', completed: 'Done' };

const participants = definePart<ParticipantRow>({
  name: 'participants',
  partOf: { table: 'commitments', column: 'commitmentId' },
  fields: {
    answer: {
      label: ({ memberId }, view) => nameOf(memberId, view),
      columns: ['answer', 'via'],
      show: ({ answer }) => ANSWERS[answer],
      verb: ({ answer }) => (answer === 'pending' ? undefined : answer),
      // Answering takes nothing, but asking again and taking back a completion do.
      takes: (before, after) =>
        before.answer !== after.answer && (after.answer === 'pending' || before.answer === 'completed'),
    },
  },
  // `via` marks only an answer, which `respond` writes.
  mark: false,
  isSent: true,
});

const onItsDay =
  (label: string) =>
  ({ day }: Exception, view: View): string =>
    `${label} (${view.day(day)})`;

const exceptionText = (label: string, column: 'title' | 'place' | 'notes'): Field<Exception> => ({
  label: onItsDay(label),
  show: (row) => (row[column] === '' ? 'None' : row[column]),
  takes: () => true,
});

const exceptions = definePart<Exception & { commitmentId: number }>({
  name: 'eventExceptions',
  partOf: { table: 'commitments', column: 'commitmentId' },
  // Each stands in place of what the series says.
  addingTakes: true,
  fields: {
    skipped: { ...asideField('Skipped', 'skipped'), label: onItsDay('Skipped') },
    moved: {
      label: onItsDay('Moved to'),
      columns: ['starts', 'ends'],
      show: ({ starts, ends }, { ctx }) => starts && describeSpan({ starts, ends }, ctx.zone),
      takes: () => true,
    },
    title: exceptionText('Title', 'title'),
    place: exceptionText('Place', 'place'),
    notes: exceptionText('Notes', 'notes'),
  },
});

const reminders = defineThing<{ minutes: string }>({
  name: 'eventReminders',
  thing: 'event reminder',
  audience: 'owner',
  title: () => 'Yours',
  listedFor: () => false,
  fields: { minutes: { label: 'Remind me', show: ({ minutes }) => describeReminders(JSON.parse(minutes)) } },
  waitsAs: () => [],
});

// It does not name its commitment, which its member may no longer be in.
const tags = defineThing<{ labelId: number }>({
  name: 'commitmentTags',
  thing: 'project tag',
  audience: 'owner',
  readScope: 'tasks:read',
  title: ({ labelId }, { find }) => find<LabelRow>('labels', labelId)?.name ?? '',
  fields: {
    projects: {
      label: 'Project',
      columns: ['labelId'],
      show: ({ labelId }, { find }) => find<LabelRow>('labels', labelId)?.name,
    },
  },
  waitsAs: () => [],
});

export const tables = [
  contacts,
  contactCodes,
  groups,
  groupMembers,
  messages,
  commitments,
  participants,
  exceptions,
  reminders,
  tags,
];
