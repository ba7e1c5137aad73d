import { type LabelKind, ownLabels } from '../../domain/labels.ts';
import type { RecordKind } from '../../engine/feature.ts';
import type { SiteFeature } from '../../web/part.ts';
import { advanceTask } from './actions/advance-task.ts';
import { completeTask } from './actions/complete-task.ts';
import { createTask } from './actions/create-task.ts';
import { deleteLabel } from './actions/delete-label.ts';
import { deleteTask } from './actions/delete-task.ts';
import { getTask } from './actions/get-task.ts';
import { getTaskStats } from './actions/get-task-stats.ts';
import { importTasks } from './actions/import-tasks.ts';
import { listProjects } from './actions/list-projects.ts';
import { listTasks } from './actions/list-tasks.ts';
import { postponeTask } from './actions/postpone-task.ts';
import { saveLabel } from './actions/save-label.ts';
import { searchTasks } from './actions/search-tasks.ts';
import { updateAdvance } from './actions/update-advance.ts';
import { updateTask } from './actions/update-task.ts';
import { findAdvance } from './advances.ts';
import { dueTasks, overdueTasks } from './agenda.ts';
import { demo } from './demo.ts';
import { exportTasks } from './export.ts';
import { importers } from './import/importers.ts';
import { findLabel, labelRecord } from './labels.ts';
import { labelPages } from './pages/labels.tsx';
import { overviewPages } from './pages/overviews.tsx';
import { taskPages } from './pages/task.tsx';
import { todayPage } from './pages/today.tsx';
import { taskRecord } from './record.ts';
import { sendReminders } from './reminders.ts';
import { search } from './search.ts';
import { tables } from './tables.ts';
import { findTask } from './task.ts';
import { today } from './today.ts';

function labelKind(kind?: LabelKind): RecordKind {
  return {
    read: (ctx, id) => labelRecord(findLabel(ctx, id, kind)),
    choices: (ctx) => ownLabels(ctx).filter((label) => !kind || label.kind === kind),
  };
}

export const tasks: SiteFeature = {
  name: 'tasks',
  title: 'Tasks',
  optional: true,
  shared: false,
  readScope: 'tasks:read',
  scopes: [
    { name: 'tasks:read', label: 'Read your tasks', preset: 'read-only' },
    { name: 'tasks:write', label: 'Add, change and complete your tasks', preset: 'standard' },
    { name: 'tasks:delete', label: 'Delete your tasks, lists and projects', preset: 'full' },
  ],
  tables,
  untracked: ['spentReminders'],
  actions: [
    listTasks,
    searchTasks,
    getTask,
    createTask,
    updateTask,
    completeTask,
    advanceTask,
    updateAdvance,
    postponeTask,
    deleteTask,
    getTaskStats,
    listProjects,
    saveLabel,
    deleteLabel,
    importTasks,
  ],
  instructions:
    'Tasks are private to-dos. When told that something is done, search_tasks first, then complete_task; if only part is, advance_task. Give minutesSource user only for a time that the person stated.',
  records: {
    task: { read: (ctx, id) => taskRecord(ctx, findTask(ctx, Number(id))) },
    advance: { read: (ctx, id) => findAdvance(ctx, Number(id)) },
    label: labelKind(),
    list: labelKind('list'),
    project: labelKind('project'),
  },
  nav: () => [{ label: 'Tasks', href: '/tasks', icon: 'task' }],
  pages(pages) {
    overviewPages(pages);
    labelPages(pages);
    // Last, since /tasks/:id would take any of the others' addresses.
    taskPages(pages);
  },
  demo,
  importers,
  agenda: dueTasks,
  overdue: overdueTasks,
  search,
  today,
  todayPage,
  export: exportTasks,
  erase: (ctx, memberId) => void ctx.store.delete('spentReminders', { memberId }),
  sendReminders,
};
