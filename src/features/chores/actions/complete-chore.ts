import { z } from 'zod';
import { type ChangeOutcome, defineAction, restoreRecords } from '../../../engine/action.ts';
import { affirm } from '../../../engine/changes/effect.ts';
import { type Context, requireApproval, roomToday } from '../../../engine/context.ts';
import { date, nameOf } from '../../../engine/input/fields.ts';
import { invalidField, Refusal } from '../../../engine/refusal.ts';
import { quote } from '../../../lib/text/wording.ts';
import {
  type ChoreRow,
  type CompletionRow,
  choreRecord,
  choreSchema,
  findChore,
  lookUpChore,
  wasDoneToday,
} from '../chore.ts';
import { describeNext, dueWhenDone, soonestDay } from '../schedule.ts';
import { findPerson, nextTurn, possibleTakers } from '../turns.ts';

const result = z.strictObject({ chore: choreSchema, alreadyDone: z.literal(true).optional() });

export const completeChore = defineAction({
  name: 'complete_chore',
  title: 'Complete a chore',
  keywords: 'did done tick skip housework',
  description:
    'Records who did a chore today, and moves its day and turn on. Part of its title is enough. skip moves only the day.',
  input: z.strictObject({
    chore: nameOf('chore'),
    by: nameOf('member').optional().describe('Default you').meta({ label: 'Done by' }),
    skip: z.boolean().optional(),
    due: date.optional().describe('The due day of the turn meant; rarely needed'),
  }),
  result,
  example: { chore: 'bins' },
  scope: 'chores:write',
  role: 'member',
  approval: [],
  undo: restoreRecords,
  run(ctx, { chore: wanted, by, skip, due: meant }) {
    const { store } = ctx;
    const today = roomToday(ctx);
    const people = possibleTakers(ctx, ctx.room.id);
    const chore = findChore(ctx, wanted, { loosely: true });
    const doer = by === undefined ? ctx.member : findPerson(ctx, people, 'by', by);
    const title = quote(chore.title);
    const outcome = (said: string, alreadyDone?: true): ChangeOutcome<z.output<typeof result>> => {
      const now = lookUpChore(ctx, chore.id) as ChoreRow;
      const next = now.repeat ? ` ${describeNext(ctx, now, people, alreadyDone ? 'The next turn' : 'It')}` : '';
      const hint = alreadyDone && now.due ? `Only if that next turn was meant, give due ${now.due}.` : undefined;
      return { summary: said + next, hint, result: { chore: choreRecord(now, people, today), alreadyDone } };
    };

    const earlier = completionOf(ctx, chore, meant, skip);
    if (earlier) {
      if (!skip) affirm(ctx, 'choreCompletions', earlier);
      const name = store.value<string>('SELECT name FROM members WHERE id = ?', earlier.doerId) ?? 'Someone';
      return outcome(`${name} has done ${title} already${earlier.doneOn === today ? ' today' : ''}.`, true);
    }
    const { due } = chore;
    const isSkipped = due === chore.skippedTo && (meant ? meant < String(due) : chore.skippedOn === today);
    if (skip && due && isSkipped) {
      affirm(ctx, 'chores', chore, ['due']);
      return outcome(`${title} has been skipped already.`, true);
    }
    if (!due || (meant && meant !== due)) {
      const hint = due
        ? `Nothing was changed. Give due ${due}, or leave it out.`
        : 'save_chore with due starts it again.';
      throw new Refusal('conflict', `That turn was skipped or moved. ${describeNext(ctx, chore, people)}`, hint);
    }
    if (skip) {
      if (!chore.repeat) throw invalidField('skip', `${title} does not repeat. Give it another day, or delete it.`);
      const skippedTo = dueWhenDone(chore, soonestDay(due, today));
      store.update('chores', chore.id, { due: skippedTo, skippedOn: today, skippedTo });
      return outcome(`Skipped ${title}.`);
    }
    // Completing takes nothing, so a run of completions could otherwise move a chore years on, uncounted.
    if (ctx.connection && wasDoneToday(ctx, chore)) requireApproval(ctx, 'bulk');
    store.insert('choreCompletions', { choreId: chore.id, doerId: doer.id, doneOn: today, due });
    const moved = { due: dueWhenDone(chore, today), ...nextTurn(chore, people) };
    store.update('chores', chore.id, { ...moved, timesDone: chore.timesDone + 1 });
    return outcome(`${doer.name} did ${title}.`);
  },
});

/** The completion of the turn that the caller means, if someone has got there first. */
function completionOf(ctx: Context, chore: ChoreRow, meant?: string, skip = false): CompletionRow | undefined {
  const sql = 'SELECT * FROM choreCompletions WHERE choreId = :id AND ifnull(due = :due, TRUE) ORDER BY id DESC';
  if (meant && meant !== chore.due) return ctx.store.get(sql, { id: chore.id, due: meant });
  const last = ctx.store.get<CompletionRow>(sql, { id: chore.id, due: null });
  if (!chore.due) return last;
  const today = roomToday(ctx);
  if (last?.doneOn !== today || chore.due <= today) return undefined;
  // Where it counts from the day it was done, doing it again that day would move nothing but the turn.
  return !meant || (!skip && dueWhenDone(chore, today) === chore.due) ? last : undefined;
}
