import type { VNode } from 'preact';
import type { LabelRecord } from '../../src/features/tasks/labels.ts';
import type { TaskFormValues } from '../../src/features/tasks/pages/task-form.ts';
import { Base, type Draft } from '../shared/draft.tsx';
import {
  Button,
  ButtonLink,
  Card,
  Checkbox,
  CheckChips,
  Form,
  Layout,
  PageHeader,
  SelectField,
  TextArea,
  TextField,
} from '../shared/index.ts';
import { WEEKDAY_OPTIONS } from '../shared/weekday-options.ts';
import { ADD_TASK, useDuplicateFound } from './composer.tsx';

const PERIODS = [
  { value: '', label: 'Never' },
  { value: 'day', label: 'Daily' },
  { value: 'week', label: 'Weekly' },
  { value: 'month', label: 'Monthly' },
  { value: 'year', label: 'Yearly' },
];

interface TaskFormPageProps {
  /** Without an id the form adds a task. */
  id?: number;
  values: TaskFormValues;
  base?: Draft;
  labels: LabelRecord[];
}

export function TaskFormPage({ id, values, base, labels }: TaskFormPageProps): VNode {
  const title = id ? 'Edit task' : 'New task';
  const back = id ? `/tasks/${id}` : '/tasks';
  const action = id ? `${back}/edit` : ADD_TASK;
  const names = (kind: string): string[] => labels.filter((label) => label.kind === kind).map((label) => label.name);
  const projects = names('project').map((name) => ({ value: name, label: name }));
  const duplicate = useDuplicateFound();
  return (
    <Layout title={title}>
      <PageHeader title={title} back={{ href: back, label: id ? values.title : 'My Day' }} />
      <Form action={action} class="task-form">
        {base && <Base draft={base} />}
        <Card>
          <TextField
            name="title"
            label="Task"
            value={values.title}
            required
            maxLength={200}
            autofocus={!id}
            autocomplete="off"
          />
          {duplicate && <Checkbox name="allowDuplicate" label="Add it anyway" />}
          <TextArea name="notes" label="Notes" value={values.notes} rows={3} maxLength={10_000} />
          <TextArea name="steps" label="Steps" hint="One a line." value={values.steps} rows={3} />
        </Card>
        <Card>
          <div class="pair">
            <TextField name="due" label="Due" type="date" value={values.due} />
            <TextField name="time" label="At" type="time" value={values.time} />
          </div>
          <TextField name="remindAt" label="Remind me" type="datetime-local" value={values.remindAt} />
          <div class="pair">
            <SelectField name="repeat.every" label="Repeat" options={PERIODS} value={values['repeat.every']} />
            <TextField
              name="repeat.interval"
              label="Interval"
              hint="2 is every other one."
              type="number"
              min={1}
              max={365}
              value={values['repeat.interval']}
              class="task-interval"
            />
          </div>
          <CheckChips
            name="repeat.days"
            label="On"
            options={WEEKDAY_OPTIONS}
            value={values['repeat.days']}
            class="task-weekdays"
          />
          <div class="task-interval">
            <Checkbox
              name="repeat.afterDone"
              label="Count from the day it was done"
              checked={Boolean(values['repeat.afterDone'])}
            />
          </div>
        </Card>
        <Card>
          <TextField
            name="list"
            label="List"
            hint="Pick one, or name a new one."
            value={values.list}
            suggestions={names('list')}
            maxLength={60}
            autocomplete="off"
          />
          {projects.length > 0 && (
            <CheckChips name="projects" label="Projects" options={projects} value={values.projects} />
          )}
          <TextField name="newProject" label="New project" maxLength={60} autocomplete="off" />
        </Card>
        <div class="cluster">
          <Button variant="primary">{id ? 'Save' : 'Add task'}</Button>
          <ButtonLink href={back}>Cancel</ButtonLink>
        </div>
      </Form>
    </Layout>
  );
}
