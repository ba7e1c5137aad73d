import type { VNode } from 'preact';
import { ButtonLink, Empty, Layout, Notice, PageHeader } from '../shared/index.ts';
import { RequestCard, type ShownRequest } from './request-card.tsx';
import { AGENTS } from './words.ts';

export function ApprovalPage({ request, changed }: { request: ShownRequest; changed: boolean }): VNode {
  const waits = request.status === 'pending';
  return (
    <Layout title={waits ? 'Waiting for you' : `Request ${request.status}`} width="narrow">
      {changed && waits && (
        <div role="alert">
          <Notice tone="warning">
            <strong>Nothing ran.</strong> Things have changed since you looked. This is what it would do now.
          </Notice>
        </div>
      )}
      <RequestCard request={request} level={1} />
      <p class="center small">
        <a href={AGENTS.href}>All requests, and what agents did</a>
      </p>
    </Layout>
  );
}

export function NotYoursPage({ name, orAdmin }: { name?: string; orAdmin: boolean }): VNode {
  const who = name ? `${name}${orAdmin ? ' or an admin' : ''}` : 'The person whose AI asked';
  return (
    <Layout title="Someone else decides" width="narrow">
      <PageHeader title="Someone else decides" />
      <Empty
        emoji="✋"
        title={`${who} decides this request.`}
        action={<ButtonLink href="/">Back to the start</ButtonLink>}
      >
        Pass the link on to them.
      </Empty>
    </Layout>
  );
}
