import { z } from 'zod';
import { nextPage, paged } from '../../../domain/pagination.ts';
import { defineRead } from '../../../engine/action.ts';
import { roomToday } from '../../../engine/context.ts';
import { date, nameOf, offset } from '../../../engine/input/fields.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { counted } from '../../../lib/text/wording.ts';
import { addDays } from '../../../lib/time/days.ts';
import { choreRecord, choreSchema, openChores } from '../chore.ts';
import { TALLY_DAYS, tallyOf, tallySchema } from '../tally.ts';
import { findPerson, possibleTakers, whoseTurn } from '../turns.ts';

export const listChores = defineRead({
  name: 'list_chores',
  title: 'List chores',
  keywords: 'housework rota whose turn tally fair',
  description:
    "The household's chores, soonest first, with whose turn each is (none means anyone). tally counts who did how many between from and to, by default the last 30 days.",
  input: z.strictObject({
    person: nameOf('member').optional().describe('Only their turns'),
    from: date.optional(),
    to: date.optional(),
    offset,
  }),
  result: z.strictObject({
    chores: z.array(choreSchema),
    tally: tallySchema,
    from: z.string(),
    to: z.string(),
    ...nextPage.offset,
  }),
  example: {},
  scope: 'chores:read',
  role: 'member',
  run(ctx, { offset = 0, ...input }) {
    const today = roomToday(ctx);
    const to = input.to ?? (input.from && input.from > today ? input.from : today);
    const from = input.from ?? addDays(to, 1 - TALLY_DAYS);
    if (to < from) throw invalidField('to', (name) => `${name('to')} is before ${name('from')}.`);
    const people = possibleTakers(ctx, ctx.room.id);
    const person = input.person === undefined ? undefined : findPerson(ctx, people, 'person', input.person);
    const all = openChores(ctx)
      .filter((chore) => !person || whoseTurn(chore, people) === person)
      .map((chore) => choreRecord(chore, people, today));
    const tally = tallyOf(ctx, { from, to }).filter(({ id }) => !person || id === person.id);
    const dueNow = all.filter(({ due }) => String(due) <= today).length;
    return paged(all.slice(offset), { total: all.length, offset }, (chores) => ({
      summary: `${counted(all.length, 'chore')}${person ? ` for ${person.name}` : ''}, ${dueNow} due by today.`,
      result: { chores, tally, from, to },
    }));
  },
});
