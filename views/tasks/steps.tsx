import type { VNode } from 'preact';
import type { TaskRecord } from '../../src/features/tasks/record.ts';
import { ActionButton, Button, Form, Row, Rows, Section, TextField, Tick } from '../shared/index.ts';

export function Steps({ task: { id, steps = [] } }: { task: TaskRecord }): VNode {
  const done = steps.filter((step) => step.done).length;
  return (
    <Section
      title="Steps"
      actions={steps.length > 0 && <span class="muted small">{`${done} of ${steps.length}`}</span>}
    >
      <Rows class="task-rows task-steps">
        {steps.map((step) => (
          <Row
            title={step.title}
            done={step.done}
            lead={<Tick action={`/tasks/${id}/steps/${step.id}`} done={step.done} label={`Done: ${step.title}`} />}
            actions={
              <ActionButton
                action={`/tasks/${id}`}
                hidden={{ removeSteps: `#${step.id}` }}
                icon="close"
                label={`Remove: ${step.title}`}
                variant="quiet"
                small
                smooth
              />
            }
          />
        ))}
      </Rows>
      <Form action={`/tasks/${id}/steps`} class="inline" smooth>
        <TextField
          name="addSteps"
          label="Add a step"
          placeholder="Add a step"
          hideLabel
          required
          maxLength={200}
          autocomplete="off"
        />
        <Button icon="plus">Add</Button>
      </Form>
    </Section>
  );
}
