import type { VNode } from 'preact';
import { z } from 'zod';
import { type CalendarView, calendarPath } from '../../../../views/calendar/calendar-view.ts';
import { DayPage, ListPage } from '../../../../views/calendar/list-pages.tsx';
import { MonthPage } from '../../../../views/calendar/month-page.tsx';
import { WeekPage } from '../../../../views/calendar/week-page.tsx';
import { loadAgenda, overdueIn } from '../../../domain/agenda.ts';
import { visibleMembers } from '../../../domain/members.ts';
import { today } from '../../../engine/context.ts';
import { date, idOf, month, offset } from '../../../engine/input/fields.ts';
import { addDays, dateOfDay, datesIn, dayNumber, mondayOf } from '../../../lib/time/days.ts';
import { monthRange } from '../../../lib/time/months.ts';
import { single } from '../../../web/http/body.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import type { Visit } from '../../../web/pages/visit.ts';

const ITEMS_A_DAY = { month: 10, week: 30, list: 12, day: 100 };
const DAYS_LISTED = 31;

const address = z.strictObject({
  view: z.enum(['month', 'week', 'list']).optional(),
  month: month.optional(),
  date: date.optional(),
  person: idOf('member').optional(),
  offset,
});

const weekStart = (day: string): string => dateOfDay(mondayOf(dayNumber(day)));

function viewOf(visit: Visit): CalendarView & { offset: number } {
  const { ctx, query, params } = visit;
  const fields = Object.keys(address.shape).map((name) => [name, params[name] ?? single(query[name])]);
  const given = visit.form(address, Object.fromEntries(fields));
  const members = visibleMembers(ctx);
  const people = members.filter(({ id, role, aiOnly }) => id === ctx.member.id || (role !== 'guest' && !aiOnly));
  const canAdd = ctx.room.features.includes('plans');
  const now = today(ctx);
  return {
    kind: params.date ? 'day' : (given.view ?? 'month'),
    date: given.date ?? (given.month && !now.startsWith(given.month) ? `${given.month}-01` : now),
    person: people.find(({ id }) => id === given.person)?.id,
    people: people.map(({ id, name }) => ({ id, name })),
    canAdd,
    asksAboutBusy:
      canAdd &&
      people.some(({ id, child }) => id !== ctx.member.id && !child) &&
      people.some(({ id, shareBusy }) => id === ctx.member.id && shareBusy === null),
    offset: given.offset ?? 0,
  };
}

async function showCalendar(visit: Visit): Promise<VNode> {
  const { ctx } = visit;
  const { offset, ...view } = viewOf(visit);
  const { kind, date, person } = view;
  const limit = ITEMS_A_DAY[kind];
  const shown = kind === 'month' ? monthRange(date) : { from: date, to: date };
  const range =
    kind === 'month' || kind === 'week'
      ? { from: weekStart(shown.from), to: addDays(weekStart(shown.to), 6) }
      : { from: date, to: addDays(date, kind === 'list' ? DAYS_LISTED - 1 : 0) };
  const agenda = await loadAgenda(ctx, range, person);
  if (kind === 'day')
    return <DayPage view={view} day={agenda.day(date, limit, offset)} offset={offset} limit={limit} />;
  const days = await agenda.days(ctx, kind === 'list' ? agenda.dates : datesIn(range), limit);
  if (kind === 'list') return <ListPage view={view} {...range} days={days} overdue={overdueIn(ctx, range, person)} />;
  return kind === 'week' ? <WeekPage view={view} days={days} /> : <MonthPage view={view} days={days} />;
}

const agendaQuery = z.object({ from: date.optional() });

export function calendarPages(pages: Pages): void {
  pages.show('/calendar', showCalendar);
  pages.show('/calendar/day/:date', showCalendar);
  // Notifications from format 1 link here.
  pages.show('/plans/agenda', (visit) => {
    const { from = today(visit.ctx) } = visit.form(agendaQuery, { from: single(visit.query.from) });
    return visit.redirect(calendarPath({ kind: from === visit.query.to ? 'day' : 'list', date: from }));
  });
}
