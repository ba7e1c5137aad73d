import type { VNode } from 'preact';
import { z } from 'zod';
import { DayPage } from '../../../../views/habits/day-page.tsx';
import { today } from '../../../engine/context.ts';
import { date as dateField } from '../../../engine/input/fields.ts';
import { mapPaced } from '../../../lib/pacing.ts';
import { dateOfDay, dayNumber, mondayOf } from '../../../lib/time/days.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import type { Visit } from '../../../web/pages/visit.ts';
import { clearCheckins } from '../actions/clear-checkins.ts';
import { getRange } from '../actions/get-range.ts';
import { logHabits } from '../actions/log-habits.ts';
import { checkinsOn, pastDay, statusOf } from '../checkin.ts';
import { isActive, ownHabits } from '../habit.ts';
import { History } from '../history.ts';
import { briefProgress } from '../progress.ts';
import { isRestDay } from '../rest.ts';
import { checkinsToRefine, DAYS_TO_REFINE } from '../to-refine.ts';
import { shownCheckin, shownHabit } from './shown.ts';

const SHOWN_TO_REFINE = 5;

const dayQuery = z.strictObject({ date: dateField.optional() });

export function requestedDay(visit: Visit): number {
  const { date = today(visit.ctx) } = visit.form(dayQuery, { date: visit.query.date ?? '' });
  return pastDay(visit.ctx, date);
}

export function dayPages(pages: Pages): void {
  pages.show('/habits', showDay);
  pages.change('/habits/log', logHabits);
  // Its button stands in a form for logging, so that focus stays on a tick that is taken back.
  pages.change('/habits/clear', clearCheckins, {
    input: ({ body }) => ({
      entries: [{ habit: body['entries.0.habit'], date: body.date, keepNote: body['entries.0.keepNote'] === 'true' }],
    }),
  });
}

async function showDay(visit: Visit): Promise<VNode> {
  const { ctx } = visit;
  const day = requestedDay(visit);
  const dates = Array.from({ length: 7 }, (_, index) => dateOfDay(mondayOf(day) + index));
  const { days } = await visit.read(getRange, { start: dates[0], end: dates[6] });
  const habits = ownHabits(ctx);
  const checkins = checkinsOn(ctx, day);
  const isToday = day === dayNumber(today(ctx));
  const lines = await mapPaced(ctx, habits.filter(isActive), (habit) => {
    const checkin = checkins.get(habit.id);
    return {
      habit: shownHabit(habit),
      checkin: shownCheckin(habit, day, checkin),
      restDay: isRestDay(ctx, habit, day, statusOf(habit, checkin)),
      progress: isToday ? briefProgress(habit, new History(ctx, habit, day, checkin)) : {},
    };
  });
  const week = await mapPaced(ctx, dates, (date) => {
    const good = days.find((each) => each.date === date)?.good ?? [];
    const open = habits.filter((habit) => isActive(habit) && !good.includes(habit.name));
    const due = open.filter((habit) => !isRestDay(ctx, habit, dayNumber(date), 'not_logged'));
    return { date, good: good.length, of: good.length + due.length };
  });
  return (
    <DayPage
      date={dateOfDay(day)}
      week={week}
      lines={lines}
      toRefine={checkinsToRefine(ctx, DAYS_TO_REFINE, SHOWN_TO_REFINE)}
      archived={habits.filter((habit) => !isActive(habit)).map(shownHabit)}
    />
  );
}
