import type { VNode } from 'preact';
import type { Activity } from '../../src/engine/activity.ts';
import type { DryRun } from '../../src/engine/reply.ts';
import type { ListedConnection } from '../../src/features/agent/pages/connection-list.ts';
import {
  Button,
  Checkbox,
  Empty,
  FoldedChanges,
  Form,
  formatInstant,
  Hidden,
  Layout,
  Notice,
  PageHeader,
  SelectField,
  useFrame,
} from '../shared/index.ts';
import { connectionPath } from './words.ts';

interface Props {
  connection: ListedConnection;
  /** The changes at which the undo can start. */
  starts: Activity[];
  since?: number;
  until?: number;
  /** What it would do if it skipped conflicts. */
  rehearsal?: DryRun;
  conflicts: string[];
}

export function UndoSincePage({ connection, starts, since, until, rehearsal, conflicts }: Props): VNode {
  const frame = useFrame();
  const action = `${connectionPath(connection.id)}/undo`;
  const options = starts.map(({ id, at, summary }) => ({
    value: id,
    label: `${formatInstant(at, frame)} · ${summary}`,
  }));
  return (
    <Layout title="Undo a run of changes">
      <PageHeader
        title="Undo a run of changes"
        back={{ href: connectionPath(connection.id), label: connection.name }}
        lead="Takes back one change and all that this connection has done from then until now."
      />
      {starts.length > 0 && (
        <Form action={action} method="get" class="inline">
          <SelectField name="since" label="Starting with" options={options} value={since} />
          <Button>Preview</Button>
        </Form>
      )}
      {rehearsal ? (
        <Form action={action} class="card">
          <Hidden name="activityId" value={since} />
          <Hidden name="until" value={until} />
          <h2 dir="auto">{rehearsal.preview.summary}</h2>
          <FoldedChanges changes={rehearsal.preview.changes} more={rehearsal.preview.more} proposed />
          {conflicts.length > 0 && (
            <>
              <Notice tone="warning">
                <strong>Some of it cannot be taken back.</strong>
                {conflicts.map((message) => (
                  <p dir="auto">{message}</p>
                ))}
              </Notice>
              <Checkbox name="skipConflicts" label="Leave those as they are, and undo the rest" checked />
            </>
          )}
          <p class="muted small">An undo cannot itself be undone.</p>
          <div class="cluster">
            <Button variant="primary" icon="undo">
              Undo these
            </Button>
            {!connection.revokedAt && (
              <Button variant="danger" name="revoke" value="true">
                Revoke and undo
              </Button>
            )}
          </div>
        </Form>
      ) : (
        <Empty emoji="🕊️" title="Nothing to undo">
          {starts.length > 0 ? 'All of it has been changed or undone since.' : 'None of its changes can be taken back.'}
        </Empty>
      )}
    </Layout>
  );
}
