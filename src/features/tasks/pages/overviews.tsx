import { z } from 'zod';
import { AllPage } from '../../../../views/tasks/all-page.tsx';
import { MyDayPage } from '../../../../views/tasks/my-day-page.tsx';
import { type Period, StatsPage } from '../../../../views/tasks/stats-page.tsx';
import { UpcomingPage } from '../../../../views/tasks/upcoming-page.tsx';
import { today } from '../../../engine/context.ts';
import { addDays } from '../../../lib/time/days.ts';
import { addMonths } from '../../../lib/time/months.ts';
import { single } from '../../../web/http/body.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import { getTaskStats } from '../actions/get-task-stats.ts';
import { listTasks } from '../actions/list-tasks.ts';
import { searchTasks } from '../actions/search-tasks.ts';
import { doneToday } from '../queries.ts';
import { briefTasks } from '../record.ts';
import { labelsOf, listingOf, viewOf } from './listing.ts';

const MY_DAY_SECTION_SIZE = 10;
const statsQuery = z.strictObject({ period: z.enum(['week', 'month', 'year']).default('week') });

/** The days, or for a year the months, that end with today. */
function slotsOf(period: Period, day: string): string[] {
  const length = { week: 7, month: 30, year: 12 }[period];
  return Array.from({ length }, (_, ago) => (period === 'year' ? addMonths(day, -ago) : addDays(day, -ago))).reverse();
}

export function overviewPages(pages: Pages): void {
  pages.show('/tasks', async (visit) => {
    const listing = await listingOf(visit, listTasks, { view: 'my_day' });
    const overdue = await visit.read(listTasks, { view: 'overdue', limit: MY_DAY_SECTION_SIZE });
    const done = briefTasks(visit.ctx, doneToday(visit.ctx, MY_DAY_SECTION_SIZE));
    return <MyDayPage listing={listing} overdue={overdue} done={done} />;
  });

  pages.show('/tasks/upcoming', async (visit) => (
    <UpcomingPage {...(await listingOf(visit, listTasks, { view: 'upcoming' }))} />
  ));

  pages.show('/tasks/all', async (visit) => {
    const query = single(visit.query.q).trim();
    const view = viewOf(visit);
    const listing = await (query ? listingOf(visit, searchTasks, { query }) : listingOf(visit, listTasks, { view }));
    return <AllPage listing={listing} view={view} query={query} />;
  });

  pages.show('/tasks/stats', async (visit) => {
    const { period } = visit.form(statsQuery, { period: single(visit.query.period) });
    const slots = slotsOf(period, today(visit.ctx));
    const stats = await visit.read(getTaskStats, { from: period === 'year' ? `${slots[0]}-01` : slots[0] });
    return <StatsPage stats={stats} period={period} slots={slots} labels={labelsOf(visit)} />;
  });
}
