import type { Context } from '../../engine/context.ts';
import type { TodayItem } from '../../engine/today.ts';
import { type ChoreRow, openChores } from './chore.ts';
import { type Person, possibleTakers, whoseTurn } from './turns.ts';

/** The chores that are due by a day, the member's own and anyone's first. */
export function choresDueBy(ctx: Context, date: string, people: Person[]): ChoreRow[] {
  const chores = openChores(ctx, date);
  const others = new Set(chores.filter((chore) => (whoseTurn(chore, people) ?? ctx.member).id !== ctx.member.id));
  return [...chores.filter((chore) => !others.has(chore)), ...others];
}

export function choresToday(ctx: Context, date: string): { chores: TodayItem[] } {
  const people = possibleTakers(ctx, ctx.room.id);
  const chores = choresDueBy(ctx, date, people).map((chore) => {
    const turn = whoseTurn(chore, people);
    const note = [turn ? `${turn.name}’s turn` : 'anyone', chore.due !== date && `due since ${chore.due}`];
    return { type: 'chore', id: chore.id, title: chore.title, note: note.filter(Boolean).join(', ') };
  });
  return { chores };
}
