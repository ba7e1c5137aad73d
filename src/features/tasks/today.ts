import type { TodayHook } from '../../engine/today.ts';
import { DUE, OPEN } from './queries.ts';
import type { TaskRow } from './task.ts';

type Due = Pick<TaskRow, 'id' | 'title' | 'due' | 'time'>;

const MAX_TASKS = 200;
const COLUMNS = 'SELECT id, title, due, time FROM tasks';
const ON_THE_DAY = `${COLUMNS} WHERE ${OPEN} AND ${DUE} = :date ORDER BY ifnull(time, '~') LIMIT ${MAX_TASKS}`;
const OVERDUE = `${COLUMNS} WHERE ${OPEN} AND ${DUE} < :date ORDER BY ${DUE} DESC LIMIT 20`;
const PICKED = `${COLUMNS} INDEXED BY tasks_in_my_day WHERE ${OPEN} AND myDay = :date AND ${DUE} > :date LIMIT 20`;

/** What is due on the day, overdue by then, or picked for it. */
export const today: TodayHook = ({ store, member }, date) => ({
  due: [ON_THE_DAY, OVERDUE, PICKED]
    .flatMap((sql) => store.all<Due>(sql, { member: member.id, date }))
    .map(({ id, title, due, time }) => ({
      type: 'task',
      id,
      title,
      note: due === date ? (time ?? undefined) : due && due < date ? `overdue since ${due}` : 'in My Day',
    })),
});
