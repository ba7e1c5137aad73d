import { TodayTasks } from '../../../../views/tasks/today-tasks.tsx';
import type { Visit } from '../../../web/pages/visit.ts';
import type { TodayContent } from '../../../web/part.ts';
import { doneToday, filterTasks, type TaskSelection } from '../queries.ts';
import { briefTasks } from '../record.ts';
import { labelsOf } from './listing.ts';

const SHOWN = { my_day: 8, overdue: 5 } as const;
const DONE_SHOWN = 3;

export function todayPage(visit: Visit): TodayContent {
  const { ctx } = visit;
  const first = (view: keyof typeof SHOWN): TaskSelection => filterTasks(ctx, { view }, { limit: SHOWN[view] });
  const [mine, overdue] = [first('my_day'), first('overdue')];
  // What has just been ticked stays in view, so that it can be taken back.
  const tasks = briefTasks(ctx, [...new Set([...overdue.ids, ...mine.ids, ...doneToday(ctx, DONE_SHOWN)])]);
  const hasMore = [mine, overdue].some(({ ids, total }) => total > ids.length);
  return { due: tasks.length > 0 && <TodayTasks tasks={tasks} labels={labelsOf(visit)} hasMore={hasMore} /> };
}
