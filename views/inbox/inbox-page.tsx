import type { VNode } from 'preact';
import type { Device } from '../../src/features/inbox/devices.ts';
import type { InboxItem } from '../../src/features/inbox/notifications.ts';
import { capitalised } from '../../src/lib/text/wording.ts';
import type { IconName } from '../shared/icon.tsx';
import { Ago, Chip, Empty, Icon, Layout, PageHeader, Pager, Row, Rows } from '../shared/index.ts';
import { PushSettings } from './push-settings.tsx';

const ICONS: Record<string, IconName> = {
  approvals: 'shield',
  tasks: 'clock',
  chores: 'chore',
  habits: 'habit',
  plans: 'chat',
  settings: 'key',
};

interface InboxPageProps {
  items: InboxItem[];
  paging: { offset: number; limit: number; total: number; more?: number };
  devices: Device[];
}

export function InboxPage({ items, paging, devices }: InboxPageProps): VNode {
  return (
    <Layout title="Inbox" scripts={['/assets/scripts/push.js', '/assets/scripts/inbox.js']}>
      <PageHeader title="Inbox" />
      {paging.total === 0 && (
        <Empty emoji="🔔" title="Nothing yet">
          Reminders, invitations, messages and your AI's requests for approval arrive here.
        </Empty>
      )}
      <Rows class="inbox-items">
        {items.map(({ id, text, url, at, readAt, outcome }) => (
          <Row
            title={text}
            href={url}
            id={`notification-${id}`}
            lead={<Icon name={ICONS[url.split('/')[1] ?? ''] ?? 'bell'} />}
            meta={[
              !readAt && <Chip tone="accent">New</Chip>,
              outcome && <Chip tone={outcome === 'approved' ? 'good' : undefined}>{capitalised(outcome)}</Chip>,
              <Ago at={at} />,
            ]}
          />
        ))}
      </Rows>
      <Pager {...paging} />
      <PushSettings devices={devices} />
    </Layout>
  );
}
