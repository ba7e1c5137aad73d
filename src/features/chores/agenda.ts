import { hasRole } from '../../engine/access/actor.ts';
import type { AgendaItem, DateRange, Scheduled } from '../../engine/agenda.ts';
import type { Context } from '../../engine/context.ts';
import { roomToday } from '../../engine/context.ts';
import { listed } from '../../lib/text/wording.ts';
import { addDays } from '../../lib/time/days.ts';
import { dayTest } from '../../lib/time/recurrence.ts';
import { seriesOf } from '../../lib/time/repeat.ts';
import { type ChoreRow, chorePath, openChores } from './chore.ts';
import { dueWhenDone, repeatOf, soonestDay } from './schedule.ts';
import { type Person, possibleTakers, turnsOf, whoseTurn } from './turns.ts';

/** Each chore on the day that it is due, and on the days that would follow if it were done as soon as it is due. */
export function* choreAgenda(ctx: Context, { from, to }: DateRange): Generator<Scheduled> {
  if (!hasRole(ctx.member, 'member')) return;
  const people = possibleTakers(ctx, ctx.room.id);
  const today = roomToday(ctx);
  for (const chore of openChores(ctx, to)) {
    const due = String(chore.due);
    const time = chore.time ?? undefined;
    if (due >= from) {
      const item = dueItem(ctx, chore, people);
      yield { date: due, time, people: item.people, read: () => item };
    }

    const doneOn = soonestDay(due, today);
    const [repeat, next] = [repeatOf(chore), dueWhenDone(chore, doneOn)];
    if (!repeat || !next || next > to) continue;
    const series = seriesOf(repeat, repeat.afterDone ? doneOn : String(chore.repeatFrom));
    const { rule, until = to } = series;
    if (until < from) continue;
    // Whose a later day is depends on which are skipped, so it is that of all who take turns.
    const later = agendaItem(ctx, chore, turnsOf(chore, people));
    yield {
      date: next,
      time,
      recurrence: { rule, until, includes: dayTest(series) },
      people: later.people,
      read: (date) => ({ ...later, occurrence: date, date }),
    };
  }
}

export function overdueChores(ctx: Context, _today: string, limit: number): AgendaItem[] {
  if (!hasRole(ctx.member, 'member')) return [];
  const people = possibleTakers(ctx, ctx.room.id);
  return openChores(ctx, addDays(roomToday(ctx), -1))
    .slice(-limit)
    .map((chore) => dueItem(ctx, chore, people));
}

function dueItem(ctx: Context, chore: ChoreRow, people: Person[]): AgendaItem {
  const taker = whoseTurn(chore, people);
  return agendaItem(ctx, chore, taker ? [taker] : []);
}

/** On the day that it is due. Without `takers` it is anyone's. */
function agendaItem(ctx: Context, chore: ChoreRow, takers: Person[]): AgendaItem {
  const { id } = chore;
  return {
    type: 'chore',
    id,
    occurrence: undefined,
    title: chore.title,
    date: String(chore.due),
    time: chore.time ?? undefined,
    zone: ctx.room.timezone,
    who: describeTurn(takers),
    people: takers.length > 0 ? takers.map((taker) => taker.id) : undefined,
    viaAi: chore.viaAi ?? undefined,
    path: chorePath(id),
  };
}

function describeTurn(takers: Person[]): string | undefined {
  const names = takers.map(({ name }) => name);
  return names.length > 1 ? `${listed(names)} in turn` : names[0] && `${names[0]}’s turn`;
}
