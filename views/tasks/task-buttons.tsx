import type { VNode } from 'preact';
import type { TaskRecord } from '../../src/features/tasks/record.ts';
import { ActionButton, Button, Disclosure, Form, TextField, useFrame } from '../shared/index.ts';

export function TaskButtons({ task }: { task: TaskRecord }): VNode {
  const { today } = useFrame();
  const path = `/tasks/${task.id}`;
  if (task.status !== 'open') {
    return (
      <ActionButton action={path} hidden={{ status: 'open' }} icon="undo" smooth>
        Reopen
      </ActionButton>
    );
  }
  return (
    <>
      <ActionButton action={`${path}/complete`} variant="primary" icon="check" smooth>
        Done
      </ActionButton>
      {(task.due ?? '') <= today && (
        <ActionButton action={`${path}/postpone`} smooth>
          Postpone
        </ActionButton>
      )}
      {task.due !== today && (
        <ActionButton action={path} hidden={{ myDay: !task.myDay }} icon="sun" smooth>
          {task.myDay ? 'Not today' : 'Do today'}
        </ActionButton>
      )}
    </>
  );
}

/** Finishes or advances an open task with a figure, or corrects that of a done one. */
export function TimeForm({ task }: { task: TaskRecord }): VNode {
  const open = task.status === 'open';
  const action = `/tasks/${task.id}/time`;
  return (
    <Disclosure
      summary={open ? 'Record time spent' : 'Correct the time spent'}
      icon="clock"
      action={action}
      class="card"
    >
      <Form action={action}>
        <TextField
          name="minutesSpent"
          label="Minutes"
          type="number"
          inputMode="numeric"
          min={1}
          max={1440}
          hint={open ? 'Leave it empty, and Ourlist works out a figure.' : 'Leave it empty to record no time.'}
          value={open ? undefined : task.minutesSpent}
        />
        {open ? (
          <div class="cluster">
            <Button formAction={`/tasks/${task.id}/advance`}>Enough for today</Button>
            <Button formAction={`/tasks/${task.id}/complete`}>It's finished</Button>
          </div>
        ) : (
          <Button>Save</Button>
        )}
      </Form>
    </Disclosure>
  );
}
