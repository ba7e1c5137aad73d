import type { VNode } from 'preact';
import { Empty, formatDay, Pager, useFrame } from '../shared/index.ts';
import { Composer } from './composer.tsx';
import { type Listing, TaskRows } from './task-rows.tsx';
import { TasksLayout } from './tasks-layout.tsx';

export function UpcomingPage({ tasks, labels, paging, offer }: Listing): VNode {
  const { today } = useFrame();
  const days = [...new Set(tasks.flatMap((task) => task.due ?? []))];
  return (
    <TasksLayout title="Upcoming" lead="What is due after today">
      <Composer placeholder="Add a task for tomorrow" fields={{ due: 'tomorrow' }} offer={offer} />
      {paging.total === 0 && (
        <Empty emoji="🗓️" title="Nothing ahead">
          Give a task a due day, and it waits here until then.
        </Empty>
      )}
      {days.map((day) => (
        <section class="stack tight">
          <h2 class="eyebrow">{formatDay(day, today)}</h2>
          <TaskRows id={day} tasks={tasks.filter((task) => task.due === day)} labels={labels} day={day} />
        </section>
      ))}
      <Pager {...paging} />
    </TasksLayout>
  );
}
