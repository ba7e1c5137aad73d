import { z } from 'zod';
import { idText } from '../../../domain/names.ts';
import { repeatInput } from '../../../domain/repeat.ts';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { type Context, roomToday, via } from '../../../engine/context.ts';
import { ahead, clear, date, nameOf, text, time, title, update } from '../../../engine/input/fields.ts';
import { invalidField, Refusal } from '../../../engine/refusal.ts';
import { duplicateKeyOf } from '../../../lib/text/duplicates.ts';
import { fold } from '../../../lib/text/folding.ts';
import { quote } from '../../../lib/text/wording.ts';
import { formatDate } from '../../../lib/time/formatting.ts';
import { differing } from '../../../store/columns.ts';
import {
  type ChoreRow,
  choreRecord,
  choreSchema,
  countOpenChores,
  findChore,
  findDuplicate,
  lookUpChore,
} from '../chore.ts';
import { describeNext, scheduleColumns } from '../schedule.ts';
import type { Rotation } from '../turns.ts';
import { findPerson, MAX_TURNS, type Person, possibleTakers, queueOf, turnsOf } from '../turns.ts';

const MAX_CHORES = 200;

const input = update({
  chore: nameOf('chore').optional().describe('The one to change; omit to create'),
  title: title.optional(),
  notes: text(2000).optional(),
  due: ahead(date).optional(),
  time: time.optional(),
  repeat: repeatInput.optional(),
  turns: z.array(nameOf('member')).max(MAX_TURNS).optional().describe('Names, in order; none means anyone'),
  turn: nameOf('member').optional().describe('Who does it next, this one time').meta({ label: 'Whose turn' }),
  clear: clear(['notes', 'time', 'repeat', 'turns', 'turn']),
});

type Input = z.output<typeof input>;

const ANYONE: Rotation = { turns: null, turnId: null, standInId: null };

export const saveChore = defineAction({
  name: 'save_chore',
  title: 'Save a chore',
  keywords: 'housework rota cleaning bins swap turns',
  description:
    'Adds or changes shared housework that people take turns at. Without due it starts on the first day that fits. repeat.afterDone counts from the day it was done.',
  input,
  result: z.strictObject({ chore: choreSchema }),
  example: { title: 'Hoover the stairs', repeat: { every: 'week', days: ['sat'] }, turns: ['Sam', 'Alex'] },
  scope: 'chores:write',
  role: 'member',
  approval: [],
  undo: restoreRecords,
  creates: true,
  run(ctx, given) {
    const { store, room } = ctx;
    const people = possibleTakers(ctx, room.id);
    const before = given.chore === undefined ? undefined : findChore(ctx, given.chore);
    const title = given.title ?? before?.title;
    if (!title)
      throw invalidField('title', 'A new chore needs a title.', 'Give title, or chore to change an existing one.');
    const cleared = new Set(given.clear);
    const columns = {
      title,
      foldedTitle: fold(title),
      duplicateKey: duplicateKeyOf(title),
      notes: cleared.has('notes') ? null : given.notes,
      time: cleared.has('time') ? null : given.time,
      ...scheduleColumns(ctx, { due: given.due, repeat: cleared.has('repeat') ? null : given.repeat }, before),
      ...rotationColumns(ctx, people, given, before ?? ANYONE),
    };
    if (columns.due && (!before?.due || columns.foldedTitle !== before.foldedTitle)) checkMayBeOpen(ctx, title, before);

    const id = before?.id ?? store.insert('chores', { ...columns, roomId: room.id, viaAi: via(ctx) });
    const changed = before ? differing(before, columns) : {};
    if (Object.keys(changed).length > 0) store.update('chores', id, changed);
    const chore = lookUpChore(ctx, id) as ChoreRow;
    const moved =
      given.due && given.due !== chore.due
        ? ` That is the first day of its repeat after ${formatDate(given.due, roomToday(ctx))}.`
        : '';
    return {
      summary: `${before ? 'Saved' : 'Added the chore'} ${quote(title)}. ${describeNext(ctx, chore, people, 'It')}${moved}`,
      result: { chore: choreRecord(chore, people, roomToday(ctx)) },
    };
  },
});

/** Refuses a duplicate of an open chore, and one open chore too many. */
function checkMayBeOpen(ctx: Context, title: string, before?: ChoreRow): void {
  const holder = findDuplicate(ctx, title, before?.id);
  if (holder) {
    const message = `There is a chore called ${quote(holder.title)} already. Change that one, or choose another title.`;
    const hint = `To change it, call save_chore with chore ${idText(holder.id)}.`;
    throw new Refusal('conflict', message, hint, { problems: [{ field: 'title', message }] });
  }
  if (!before?.due && countOpenChores(ctx) >= MAX_CHORES)
    throw new Refusal('conflict', `A room can have up to ${MAX_CHORES} chores. Delete one first.`);
}

function rotationColumns(ctx: Context, people: Person[], { turns, turn, clear }: Input, before: Rotation): Rotation {
  const order = clear?.includes('turns') ? [] : turns?.map((name, at) => findPerson(ctx, people, `turns.${at}`, name));
  const twice = order?.find((person, at) => order.indexOf(person) !== at);
  if (twice) throw invalidField('turns', `${twice.name} is in the turns twice.`);
  const taker = turn === undefined ? undefined : findPerson(ctx, people, 'turn', turn);

  const rotation = { turns: before.turns, turnId: before.turnId, standInId: before.standInId };
  const oldOrder = turnsOf(before, people);
  if (order && idsOf(order) !== idsOf(oldOrder)) {
    // A new order starts with `turn`, or with whoever was put first. Otherwise the turn stays, or goes to the next in it.
    const hasNewFirst = order[0] !== oldOrder.find((person) => order.includes(person));
    const candidates = [taker, ...(hasNewFirst ? order : queueOf(before, people))];
    const start = candidates.find((person) => person && order.includes(person));
    Object.assign(rotation, { turns: idsOf(order), turnId: start?.id ?? null });
    if (hasNewFirst) rotation.standInId = null;
  }
  if (taker || clear?.includes('turn'))
    rotation.standInId = taker && taker !== queueOf(rotation, people)[0] ? taker.id : null;
  return rotation;
}

function idsOf(people: Person[]): string | null {
  return people.length > 0 ? JSON.stringify(people.map(({ id }) => id)) : null;
}
