import type { ComponentChildren, VNode } from 'preact';
import { ButtonLink, Layout, PageHeader, Tabs } from '../shared/index.ts';

const TABS = [
  { label: 'My Day', href: '/tasks' },
  { label: 'Upcoming', href: '/tasks/upcoming' },
  { label: 'All', href: '/tasks/all' },
  { label: 'Lists', href: '/tasks/lists' },
  { label: 'Stats', href: '/tasks/stats' },
];

interface TasksLayoutProps {
  title: string;
  lead: ComponentChildren;
  children: ComponentChildren;
}

export function TasksLayout({ title, lead, children }: TasksLayoutProps): VNode {
  return (
    <Layout title={title}>
      <PageHeader title={title} lead={lead}>
        <ButtonLink href="/tasks/new" icon="plus" small>
          New task
        </ButtonLink>
      </PageHeader>
      <Tabs label="Tasks" items={TABS} />
      {children}
    </Layout>
  );
}
