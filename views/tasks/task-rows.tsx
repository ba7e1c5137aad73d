import type { ComponentChildren, VNode } from 'preact';
import type { LabelRecord } from '../../src/features/tasks/labels.ts';
import type { BriefTask } from '../../src/features/tasks/record.ts';
import { BareForm, Button, Chip, formatDay, Icon, Row, Rows, useFrame, ViaAi } from '../shared/index.ts';
import type { DueOffer } from './composer.tsx';
import { Dot, timeSpentOn } from './marks.tsx';

/** One page of tasks, with the member's lists and projects. */
export interface Listing {
  tasks: BriefTask[];
  labels: LabelRecord[];
  paging: { offset: number; limit: number; total: number; more?: number };
  offer?: DueOffer;
}

interface TaskRowsProps {
  /** Tells these rows from others on the page. */
  id?: string;
  tasks: BriefTask[];
  labels: LabelRecord[];
  /** The day that the page already names. */
  day?: string;
  /** The list or project that the page already names. */
  within?: LabelRecord;
}

const tickPath = ({ id }: BriefTask): string => `/tasks/${id}/tick`;

/** The buttons share a form, since one for each would be most of the page. Each has its own address. */
export function TaskRows({ id = 'tasks', tasks, labels, day, within }: TaskRowsProps): VNode | null {
  const { today } = useFrame();
  const [first] = tasks;
  if (!first) return null;
  const projects = labels.filter((label) => label.kind === 'project' && label.id !== within?.id);
  return (
    <BareForm id={`rows-of-${id}`} action={tickPath(first)} smooth>
      <Rows class="task-rows">
        {tasks.map((task) => (
          <Row
            id={`task-row-${task.id}`}
            title={task.title}
            href={`/tasks/${task.id}`}
            done={task.status !== 'open'}
            lead={tickOf(task)}
            meta={<TaskMeta task={task} projects={projects} day={day} showsList={within?.kind !== 'list'} />}
            actions={actionOf(task, today)}
          />
        ))}
      </Rows>
    </BareForm>
  );
}

function tickOf(task: BriefTask): VNode {
  if (task.status === 'cancelled') {
    return (
      <span class="task-cancelled">
        <Icon name="close" />
      </span>
    );
  }
  const done = task.status === 'done';
  return (
    <button
      type="submit"
      class="tick"
      formAction={tickPath(task)}
      name="done"
      value={String(!done)}
      aria-pressed={done}
      aria-label={`Done: ${task.title}`}
    />
  );
}

function actionOf({ id, title, status, due, myDay }: BriefTask, today: string): VNode | undefined {
  if (status !== 'open' || (due ?? '') > today) return undefined;
  return due || myDay ? (
    <Button formAction={`/tasks/${id}/postpone`} variant="quiet" small label={`Postpone to tomorrow: ${title}`}>
      Postpone
    </Button>
  ) : (
    <Button formAction={`/tasks/${id}`} name="myDay" value="true" variant="quiet" small label={`Do today: ${title}`}>
      Do today
    </Button>
  );
}

function When({ task, day }: { task: BriefTask; day?: string }): ComponentChildren {
  const { today } = useFrame();
  const { status, due, time, doneOn } = task;
  if (status === 'cancelled') return <Chip>Cancelled</Chip>;
  if (doneOn) return doneOn !== day && <span>{formatDay(doneOn, today)}</span>;
  if (!due || due === day) return time && <Chip>{time}</Chip>;
  if (due < today) return <span class="task-late">Late · {formatDay(due, today, time)}</span>;
  return <Chip tone={due === today ? 'accent' : undefined}>{formatDay(due, today, time)}</Chip>;
}

interface TaskMetaProps {
  task: BriefTask;
  /** Those that may be named. */
  projects: LabelRecord[];
  day?: string;
  showsList: boolean;
}

function TaskMeta({ task, projects, day, showsList }: TaskMetaProps): ComponentChildren {
  const open = task.status === 'open';
  const spent = timeSpentOn(task);
  return [
    <When task={task} day={day} />,
    task.list && showsList && <bdi>{task.list}</bdi>,
    task.projects &&
      projects
        .filter(({ name }) => task.projects?.includes(name))
        .map(({ name, color }) => (
          <span>
            <Dot color={color} /> <bdi>{name}</bdi>
          </span>
        )),
    open && task.stepsDone && <span>{task.stepsDone} steps</span>,
    open && task.repeat && <span class="task-repeats">Repeats</span>,
    spent && <span>{spent}</span>,
    task.viaAi && <ViaAi name={task.viaAi} />,
  ];
}
