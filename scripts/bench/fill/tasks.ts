import { resolveLabels } from '../../../src/domain/labels.ts';
import { notify } from '../../../src/domain/notifications.ts';
import { type Context, today } from '../../../src/engine/context.ts';
import { editSteps } from '../../../src/features/tasks/steps.ts';
import { insertTask, type TaskColumns } from '../../../src/features/tasks/task.ts';
import { addDays } from '../../../src/lib/time/days.ts';
import { DAY } from '../../../src/lib/time/durations.ts';
import { seededRandom } from './random.ts';
import type { Size } from './size.ts';

const TASKS = { small: 100, usual: 1000, large: 20_000 };
const YEARS = 5;

const VERBS = 'Buy Call Clean Fix Book Pay Return Email Order Check Sort Renew Cancel Collect Plan Print Read'.split(
  ' ',
);
const THINGS = (
  'dentist,car insurance,gas bill,birthday present,train tickets,bike lights,winter coats,tax return,library books,' +
  'kitchen tap,delivery,gym membership,school forms,garden shed,phone contract,café voucher,passport photos,spare keys,' +
  'window blinds,vet appointment,bank statement,smoke alarm,holiday flat'
).split(',');
const ENDINGS = ['', '', ' for Alex', ' before the weekend', ' online', ' in town', ' again'];
const LISTS = ['Home', 'Work', 'Errands', 'Money', 'Health', 'Garden', 'Family'];
const PROJECTS = ['Lisbon trip', 'Spare room', 'New job', 'Marathon', 'Wedding', 'Taxes', 'Allotment', 'Choir'];

/** Three in four are done, over five years; the rest are open, most with a day in the year around today. */
export function fillTasks(ctx: Context, size: Size): void {
  const { below, pick } = seededRandom(7);
  const lists = resolveLabels(ctx, 'list', LISTS);
  const projects = resolveLabels(ctx, 'project', PROJECTS);
  const day = today(ctx);

  const done = (daysAgo: number): TaskColumns => ({
    status: 'done',
    doneOn: addDays(day, -daysAgo),
    doneAt: ctx.now - daysAgo * DAY,
    minutesSpent: 5 + 5 * below(24),
    minutesSource: pick(['user', 'estimate', 'calculated'] as const),
  });
  const open = (): TaskColumns =>
    below(4) === 0 ? {} : { due: addDays(day, below(365) - 30), time: below(3) === 0 ? `${10 + below(10)}:30` : null };

  for (let index = 0; index < TASKS[size]; index++) {
    const title = `${pick(VERBS)} the ${pick(THINGS)}${pick(ENDINGS)}`;
    const steps = Array.from({ length: below(4) === 0 ? 2 + below(4) : 0 }, () => `${pick(VERBS)} the ${pick(THINGS)}`);
    const columns = {
      title,
      notes: below(3) === 0 ? `Ask about the ${pick(THINGS)} as well. The reference is ${below(1e6)}.` : null,
      steps: editSteps([], { steps }),
      listId: below(6) === 0 ? null : pick(lists).id,
      ...(index % 4 === 0 ? open() : done(below(YEARS * 365))),
    };
    const { id, memberId, status } = insertTask(ctx, columns, below(2) === 0 ? [pick(projects).id] : []);
    if (status === 'open' && below(10) === 0) {
      const share = { doneOn: addDays(day, -below(365)), minutesSpent: 45, minutesSource: 'user' };
      ctx.store.insert('taskAdvances', { taskId: id, memberId, ...share });
      ctx.store.update('tasks', id, { advances: 1 });
      notify(ctx, memberId, { text: `Reminder: ${title}`, url: `/tasks/${id}` });
    }
  }
}
