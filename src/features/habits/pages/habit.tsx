import type { VNode } from 'preact';
import { HabitPage } from '../../../../views/habits/habit-page.tsx';
import { authorize } from '../../../engine/access/permissions.ts';
import { today } from '../../../engine/context.ts';
import { dateOfDay, dayNumber, mondayOf } from '../../../lib/time/days.ts';
import { limitTo } from '../../../store/sql.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import { noSuchPage, type Visit } from '../../../web/pages/visit.ts';
import { getStreaks } from '../actions/get-streaks.ts';
import { type CheckinRow, findCheckin } from '../checkin.ts';
import type { HabitRow } from '../habit.ts';
import { History } from '../history.ts';
import { fullProgress } from '../progress.ts';
import { statusesOf } from '../statuses.ts';
import { requestedDay } from './day.tsx';
import { shownCheckin, shownHabit } from './shown.ts';

const WEEKS_SHOWN = 54;
const RECENT_CHECKINS = 10;

export function requestedHabit(visit: Visit): HabitRow {
  authorize(visit.ctx, getStreaks);
  const habit = visit.ctx.store.find<HabitRow>('habits', { id: visit.id('habit'), memberId: visit.ctx.member.id });
  if (!habit) throw noSuchPage();
  return habit;
}

export function habitPages(pages: Pages): void {
  pages.show('/habits/:habit', showHabit);
}

function showHabit(visit: Visit): VNode {
  const { ctx } = visit;
  const habit = requestedHabit(visit);
  const day = requestedDay(visit);
  const now = dayNumber(today(ctx));
  const first = mondayOf(now) - 7 * (WEEKS_SHOWN - 1);
  const sql = `SELECT * FROM checkins WHERE habitId = ? ORDER BY day DESC ${limitTo('?')}`;
  const recent = ctx.store.all<CheckinRow>(sql, habit.id, RECENT_CHECKINS);
  return (
    <HabitPage
      habit={shownHabit(habit)}
      progress={fullProgress(habit, new History(ctx, habit, now, findCheckin(ctx, habit, now)))}
      year={{ monday: dateOfDay(first), statuses: statusesOf(ctx, habit, first, now) }}
      checkin={shownCheckin(habit, day, findCheckin(ctx, habit, day))}
      recent={recent.map((checkin) => shownCheckin(habit, checkin.day, checkin))}
    />
  );
}
