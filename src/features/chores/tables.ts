import type { Context } from '../../engine/context.ts';
import { roomToday } from '../../engine/context.ts';
import { definePart, defineThing, textField, type View } from '../../engine/table.ts';
import { duplicateKeyOf } from '../../lib/text/duplicates.ts';
import { fold } from '../../lib/text/folding.ts';
import { describeRepeat } from '../../lib/time/describe-repeat.ts';
import { type ChoreRow, type CompletionRow, chorePath } from './chore.ts';
import { dueWhenDone, repeatOf } from './schedule.ts';
import { forgetKeptCompletions } from './tally.ts';
import { nextTurn, type Person, possibleTakers, turnIdsOf } from './turns.ts';

const nameOf = ({ find }: View, id: number | null): string | undefined =>
  id === null ? undefined : find<Person>('members', id)?.name;

// These compare values, since a batch could complete a chore and also move it or hand it on.

function dayFollowsCompletion(before: ChoreRow, after: ChoreRow, ctx: Context): boolean {
  return after.timesDone > before.timesDone && after.due === dueWhenDone(before, roomToday(ctx));
}

function turnFollowsCompletion(before: ChoreRow, after: ChoreRow, ctx: Context): boolean {
  const { turnId, standInId } = nextTurn(before, possibleTakers(ctx, ctx.room.id));
  return after.timesDone > before.timesDone && after.turnId === turnId && after.standInId === standInId;
}

const chores = defineThing<ChoreRow>({
  name: 'chores',
  thing: 'chore',
  audience: 'room',
  title: (chore) => chore.title,
  path: (chore) => chorePath(chore.id),
  context: ['title'],
  fields: {
    title: { label: 'Title' },
    notes: textField('Notes', 'notes'),
    due: {
      label: 'Due',
      columns: ['due', 'time', 'skippedOn', 'skippedTo'],
      show: ({ due, time }, { day }) => due && (time ? `${day(due)} at ${time}` : day(due)),
      takes: (before, after, ctx) =>
        (before.time !== null && before.time !== after.time) ||
        (before.due !== null && before.due !== after.due && !dayFollowsCompletion(before, after, ctx)),
    },
    repeat: {
      label: 'Repeat',
      columns: ['repeat', 'repeatFrom'],
      show(chore) {
        const repeat = repeatOf(chore);
        return repeat && describeRepeat(repeat);
      },
    },
    turns: {
      label: 'Turns',
      show: (chore, view) =>
        turnIdsOf(chore)
          .flatMap((id) => nameOf(view, id) ?? [])
          .join(', '),
    },
    turn: {
      label: 'Whose turn',
      columns: ['turnId', 'standInId'],
      show: ({ turnId, standInId }, view) => nameOf(view, standInId ?? turnId),
      takes: (before, after, ctx) =>
        (before.standInId ?? before.turnId) !== null && !turnFollowsCompletion(before, after, ctx),
    },
  },
  derived: {
    foldedTitle: (chore) => fold(chore.title),
    duplicateKey: (chore) => duplicateKeyOf(chore.title),
    timesDone: ({ id }, { store }) => store.count('SELECT count(*) FROM choreCompletions WHERE choreId = ?', id),
  },
  mark: 'viaAi',
  beforeUndo(ctx, { verb, thingId, reverses }) {
    // A chore that was never added leaves nothing, even if it was deleted and brought back meanwhile.
    if (verb === 'added' && !reverses) forgetKeptCompletions(ctx, thingId);
    return undefined;
  },
});

const completions = definePart<CompletionRow>({
  name: 'choreCompletions',
  partOf: { table: 'chores', column: 'choreId' },
  fields: {
    done: {
      label: ({ doneOn }, { day }) => `Done on ${day(doneOn)}`,
      columns: ['doerId', 'doneOn', 'due'],
      verb: () => 'ticked',
      show: ({ doerId }, view) => `by ${nameOf(view, doerId) ?? 'someone who has left'}`,
    },
  },
});

export const tables = [chores, completions];
