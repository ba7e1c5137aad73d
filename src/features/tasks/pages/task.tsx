import { DeletePage } from '../../../../views/tasks/delete-page.tsx';
import { TaskFormPage } from '../../../../views/tasks/task-form-page.tsx';
import { TaskPage } from '../../../../views/tasks/task-page.tsx';
import type { LabelKind } from '../../../domain/labels.ts';
import { idText } from '../../../domain/names.ts';
import { problem, Refusal } from '../../../engine/refusal.ts';
import type { Done } from '../../../engine/reply.ts';
import { quote } from '../../../lib/text/wording.ts';
import { describeRepeat } from '../../../lib/time/describe-repeat.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import type { Visit } from '../../../web/pages/visit.ts';
import { advanceTask } from '../actions/advance-task.ts';
import { completeTask } from '../actions/complete-task.ts';
import { createTask } from '../actions/create-task.ts';
import { deleteTask } from '../actions/delete-task.ts';
import { getTask } from '../actions/get-task.ts';
import { listTasks } from '../actions/list-tasks.ts';
import { postponeTask } from '../actions/postpone-task.ts';
import { updateAdvance } from '../actions/update-advance.ts';
import { updateTask } from '../actions/update-task.ts';
import type { TaskRecord } from '../record.ts';
import { taskPath } from '../task.ts';
import { takenOffer, typingOffer } from './due-offer.ts';
import { labelsOf } from './listing.ts';
import { changedFields, formFields, formValues, taskDraft } from './task-form.ts';

/** A duplicate sends the form back as typed, where it offers to add the task anyway. */
function afterAdding(visit: Visit, { result }: Done<{ task: TaskRecord; duplicate?: true }>): string {
  const { task, duplicate } = result;
  if (!duplicate) return visit.back === '/tasks/new' ? taskPath(task.id) : visit.back;
  const message =
    task.status === 'done' ? `You have just done ${quote(task.title)}.` : `You already have ${quote(task.title)}.`;
  throw new Refusal('conflict', message, '', { problems: [problem('duplicate', message)] });
}

/** The form holds names, and one of digits could also be another label's id. */
function withLabelIds(visit: Visit, fields: Record<string, unknown>): Record<string, unknown> {
  const labels = labelsOf(visit);
  const known = (kind: LabelKind, name: unknown): unknown => {
    const label = labels.find((own) => own.kind === kind && own.name === name);
    return label ? idText(label.id) : name;
  };
  const { list, projects } = fields;
  return {
    ...fields,
    ...(list !== undefined && { list: known('list', list) }),
    ...(Array.isArray(projects) && { projects: projects.map((name) => known('project', name)) }),
  };
}

export function taskPages(pages: Pages): void {
  const taskOf = async (visit: Visit): Promise<TaskRecord> => (await visit.read(getTask, { id: visit.id() })).task;

  pages.show('/tasks/new', (visit) => <TaskFormPage values={formValues()} labels={labelsOf(visit)} />);
  pages.change('/tasks/new', createTask, {
    input: (visit, { myDay, allowDuplicate, fromMessageId }) => ({
      ...withLabelIds(visit, formFields(visit.body)),
      myDay,
      allowDuplicate,
      fromMessageId,
      ...takenOffer(visit),
    }),
    next: afterAdding,
  });

  pages.show('/tasks/offer', async (visit) => void visit.res.json(await typingOffer(visit)));

  pages.show('/tasks/:id', async (visit) => {
    const found = await visit.read(getTask, { id: visit.id() });
    const { id, repeat } = found.task;
    const { tasks } = await visit.read(listTasks);
    return (
      <TaskPage
        {...found}
        others={tasks}
        repeats={repeat && describeRepeat(repeat)}
        labels={labelsOf(visit)}
        history={visit.history('tasks', id)}
      />
    );
  });

  pages.show('/tasks/:id/edit', async (visit) => {
    const values = formValues(await taskOf(visit));
    return <TaskFormPage id={visit.id()} values={values} base={taskDraft(values)} labels={labelsOf(visit)} />;
  });
  pages.change('/tasks/:id/edit', updateTask, {
    input: async (visit, { id }) => ({ id, ...withLabelIds(visit, changedFields(visit, await taskOf(visit))) }),
    next: (visit) => taskPath(visit.id()),
  });

  pages.change('/tasks/:id', updateTask);
  pages.change('/tasks/:id/tick', updateTask, {
    input: (_visit, { id, done }) => ({ id, status: done === 'true' ? 'done' : 'open' }),
  });
  pages.change('/tasks/:id/steps', updateTask, { input: (_visit, { id, addSteps }) => ({ id, addSteps: [addSteps] }) });
  pages.change('/tasks/:id/steps/:step', updateTask, {
    input: (_visit, { id, step, done }) => ({ id, [done === 'true' ? 'tickSteps' : 'untickSteps']: `#${step}` }),
  });
  pages.change('/tasks/:id/time', updateTask, {
    input: (_visit, { id, minutesSpent }) => ({ id, minutesSpent: minutesSpent ?? null }),
  });
  pages.change('/tasks/:id/complete', completeTask);
  pages.change('/tasks/:id/advance', advanceTask);
  pages.change('/tasks/advances/:id', updateAdvance);
  pages.change('/tasks/:id/postpone', postponeTask);

  pages.show('/tasks/:id/delete', async (visit) => {
    const { id, title } = await taskOf(visit);
    await visit.preview(deleteTask, { id });
    return <DeletePage thing="task" name={title} path={taskPath(id)} />;
  });
  pages.change('/tasks/:id/delete', deleteTask, { next: () => '/tasks' });
}
