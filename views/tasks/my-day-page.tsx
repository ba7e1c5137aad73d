import type { VNode } from 'preact';
import type { TaskPage } from '../../src/features/tasks/queries.ts';
import type { BriefTask } from '../../src/features/tasks/record.ts';
import { ButtonLink, Empty, formatDate, Pager, Section, useFrame } from '../shared/index.ts';
import { Composer } from './composer.tsx';
import { type Listing, TaskRows } from './task-rows.tsx';
import { TasksLayout } from './tasks-layout.tsx';

export function MyDayPage({
  listing,
  overdue,
  done,
}: {
  listing: Listing;
  overdue: TaskPage;
  done: BriefTask[];
}): VNode {
  const { today } = useFrame();
  const { tasks, labels, paging } = listing;
  const left = paging.total > 0 ? ` · ${paging.total} to do` : '';
  const late = overdue.tasks.filter((task) => !task.myDay);
  return (
    <TasksLayout title="My Day" lead={formatDate(today, today) + left}>
      <Composer placeholder="Add a task for today" fields={{ myDay: true }} offer={listing.offer} />
      {paging.total === 0 && (
        <Empty
          emoji={done.length > 0 ? '🎉' : '☀️'}
          title={done.length > 0 ? "That's all for today" : 'A clear day'}
          action={<ButtonLink href="/tasks/all">Pick from all tasks</ButtonLink>}
        >
          What is due today shows here, with whatever else you add. Only you see your tasks.
        </Empty>
      )}
      <TaskRows tasks={tasks} labels={labels} day={today} />
      <Pager {...paging} />
      {late.length > 0 && (
        <Section
          title="Overdue"
          actions={overdue.nextOffset && <a href="/tasks/all?view=overdue">See all {overdue.total}</a>}
        >
          <TaskRows id="overdue" tasks={late} labels={labels} />
        </Section>
      )}
      {done.length > 0 && (
        <Section title="Done today">
          <TaskRows id="done" tasks={done} labels={labels} day={today} />
        </Section>
      )}
    </TasksLayout>
  );
}
