import type { ComponentChildren, VNode } from 'preact';
import type { Activity } from '../../src/engine/changes/activity.ts';
import type { Remaining } from '../../src/features/agent/bulk-undo.ts';
import type { ListedConnection } from '../../src/features/agent/pages/connection-list.ts';
import {
  Ago,
  Button,
  Changes,
  Empty,
  Form,
  Hidden,
  Layout,
  Notice,
  PageHeader,
  Pager,
  Row,
  Rows,
  Section,
  ViaAi,
} from '../shared/index.ts';
import { AGENTS, agentName, connectionPath } from './words.ts';

export interface BulkUndoState {
  connection: ListedConnection;
  /** It can still make changes. */
  live: boolean;
  remaining: { items: Remaining[]; total: number; limit: number; offset: number };
  /** The change that the person chose to start with. */
  start?: Activity;
}

const UNEXPLAINED = 'It could not be taken back with the rest. Open the whole change, and undo it there.';

function RemainingItem({ children, ...item }: Remaining & { children?: ComponentChildren }): VNode {
  const { activityId, at, change, why, later } = item;
  return (
    <article class="card stack tight">
      <Changes changes={[change]} />
      {why && (
        <Notice tone="warning">
          <strong>This stays.</strong> <bdi>{why}</bdi>
        </Notice>
      )}
      {why &&
        later.toReversed().map((other) => (
          <>
            <p class="meta">
              <span>
                Then <bdi>{other.by}</bdi>, <Ago at={other.at} />
              </span>
              <ViaAi name={other.viaAi} />
            </p>
            <Changes changes={[other.change]} />
          </>
        ))}
      <p class="cluster spread small">
        <a href={`/activity/${activityId}`}>
          The whole change, <Ago at={at} />
        </a>
        {children}
      </p>
    </article>
  );
}

function StartNotice({ start, all }: { start: Activity; all: string }): VNode {
  return (
    <Notice>
      <strong>Only from this change on:</strong> <bdi>{start.summary}</bdi> What it did before stays.{' '}
      <a href={all}>Take back all of it</a>
    </Notice>
  );
}

export function BulkUndoPage({ connection, live, remaining, start, until }: BulkUndoState & { until?: number }): VNode {
  const action = `${connectionPath(connection.id)}/undo`;
  const { items, ...paging } = remaining;
  const hasChanges = paging.total > 0;
  return (
    <Layout title="Revoke and undo" width="narrow">
      <PageHeader
        title="Revoke and undo"
        back={AGENTS}
        lead={
          <>
            Takes back the changes made through <bdi>{agentName(connection)}</bdi>, and keeps every edit by anyone else.
          </>
        }
      />
      {!live && (
        <Notice tone="good" icon="shield">
          <strong>It can do nothing more.</strong> {hasChanges && 'What it did is still there, until you undo it.'}
        </Notice>
      )}
      {start && <StartNotice start={start} all={action} />}
      {(live || hasChanges) && (
        <Form action={action}>
          <Hidden name="since" value={start?.id} />
          <Hidden name="until" value={until} />
          <div class="cluster">
            <Button variant="danger" name="revoke" value="true">
              Revoke and undo
            </Button>
            {live && hasChanges && <Button icon="undo">Undo, and stay connected</Button>}
          </div>
        </Form>
      )}
      {hasChanges ? (
        <Section title={`What it did (${paging.total})`} lead="Newest first. Afterwards you get a list of what stays.">
          {items.map((item) => (
            <RemainingItem {...item}>
              {item.activityId !== start?.id && <a href={`${action}?since=${item.activityId}`}>Undo from here on</a>}
            </RemainingItem>
          ))}
          <Pager {...paging} />
        </Section>
      ) : (
        <Empty emoji="🕊️" title="Nothing to undo">
          None of its changes still stands.
        </Empty>
      )}
    </Layout>
  );
}

export function BulkUndoResultPage({
  connection,
  live,
  remaining,
  start,
  undos,
}: BulkUndoState & { undos: Activity[] }): VNode {
  const title = live ? 'Undone' : 'Revoked and undone';
  const { items, ...paging } = remaining;
  return (
    <Layout title={title} width="narrow">
      <PageHeader
        title={title}
        back={AGENTS}
        lead={[<bdi>{agentName(connection)}</bdi>, live ? ' can go on making changes.' : ' can do nothing more.']}
      />
      {start && <StartNotice start={start} all={`${connectionPath(connection.id)}/undo`} />}
      {paging.total > 0 ? (
        <Section
          title={`What stays (${paging.total})`}
          lead="All else is as it was. What was sent to other people stays, and so does what someone has since worked on."
        >
          {items.map((item) => (
            <RemainingItem {...item} why={item.why ?? UNEXPLAINED} />
          ))}
          <Pager {...paging} />
        </Section>
      ) : (
        <Empty emoji="🕊️" title="Nothing stays">
          {start ? 'All from that change on' : 'All that it did'} has been taken back.
        </Empty>
      )}
      {undos.length > 0 && (
        <Section title="What was taken back" lead="Open one to see it, or to bring its changes back.">
          <Rows>
            {undos.map(({ id, summary, at }) => (
              <Row title={summary} href={`/activity/${id}`} meta={<Ago at={at} />} />
            ))}
          </Rows>
        </Section>
      )}
    </Layout>
  );
}
