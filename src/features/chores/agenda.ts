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
    const shared = { time: chore.time ?? undefined, read: (date: string) => agendaItem(ctx, chore, date, people) };
    if (due >= from) yield { date: due, people: idsOf(takersOn(chore, due, people)), ...shared };

    const doneOn = soonestDay(due, today);
    const [repeat, next] = [repeatOf(chore), dueWhenDone(chore, doneOn)];
    if (!repeat || !next || next > to) continue;
    const series = seriesOf(repeat, repeat.afterDone ? doneOn : String(chore.repeatFrom));
    const { rule, until = to } = series;
    const recurrence = { rule, until, includes: dayTest(series) };
    if (until >= from) yield { date: next, recurrence, people: idsOf(takersOn(chore, next, people)), ...shared };
  }
}

export function overdueChores(ctx: Context, _today: string, limit: number): AgendaItem[] {
  if (!hasRole(ctx.member, 'member')) return [];
  const people = possibleTakers(ctx, ctx.room.id);
  return openChores(ctx, addDays(roomToday(ctx), -1))
    .slice(-limit)
    .map((chore) => agendaItem(ctx, chore, String(chore.due), people));
}

function agendaItem(ctx: Context, chore: ChoreRow, date: string, people: Person[]): AgendaItem {
  const { id } = chore;
  const takers = takersOn(chore, date, people);
  return {
    type: 'chore',
    id,
    occurrence: date === chore.due ? undefined : date,
    title: chore.title,
    date,
    time: chore.time ?? undefined,
    zone: ctx.room.timezone,
    who: describeTurn(takers),
    people: idsOf(takers),
    viaAi: chore.viaAi ?? undefined,
    path: chorePath(id),
  };
}

/** Whose a later day is depends on which are skipped, so it is that of all who take turns. Empty if it is anyone's. */
function takersOn(chore: ChoreRow, date: string, people: Person[]): Person[] {
  return date === chore.due ? [whoseTurn(chore, people) ?? []].flat() : turnsOf(chore, people);
}

function idsOf(takers: Person[]): number[] | undefined {
  return takers.length > 0 ? takers.map(({ id }) => id) : undefined;
}

function describeTurn(takers: Person[]): string | undefined {
  const names = takers.map(({ name }) => name);
  return names.length > 1 ? `${listed(names)} in turn` : names[0] && `${names[0]}’s turn`;
}
