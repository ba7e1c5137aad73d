import { onCommit } from '../../engine/changes/events.ts';
import type { Services } from '../../engine/context.ts';
import { repeat, stopAll } from '../../engine/housekeeping.ts';
import { HOUR } from '../../lib/time/durations.ts';
import type { SiteFeature } from '../../web/part.ts';
import { announceApproval, countUnread, exportInbox, forgetOldNotifications } from './notifications.ts';
import { Outbox } from './outbox.ts';
import { inboxPages } from './pages/inbox.tsx';
import { postToPublicHost } from './transport.ts';

// For retries, and for what a command in another process has queued.
const OUTBOX_CHECK_MS = 2000;

function start(services: Services): () => Promise<void> {
  const outbox = new Outbox(services, postToPublicHost);
  const stop = stopAll([
    onCommit(services, (events) => {
      if (events.some(({ type }) => type === 'notification'))
        outbox.step().catch((error: unknown) => services.log.error({ err: error }, 'The push outbox failed'));
    }),
    repeat(services, OUTBOX_CHECK_MS, () => outbox.step()),
    repeat(services, HOUR, () => forgetOldNotifications(services)),
  ]);
  return async () => {
    await stop();
    await outbox.idle();
  };
}

export const inbox: SiteFeature = {
  name: 'inbox',
  title: 'Inbox',
  optional: false,
  shared: false,
  readScope: 'read',
  scopes: [],
  tables: [],
  untracked: ['pushDevices', 'pushOutbox'],
  actions: [],
  pages: inboxPages,
  badges: (ctx) => [{ label: 'Inbox', href: '/inbox', icon: 'bell', count: countUnread(ctx) }],
  onApprovalRequested: announceApproval,
  // The inbox quotes every feature, so no agent gets it, whatever its scopes.
  export: (ctx) => (ctx.connection ? {} : { notifications: exportInbox(ctx) }),
  revokeCredentials: ({ store }, memberId) => void store.delete('pushDevices', { memberId }),
  credentialTables: { pushDevices: ['endpoint'] },
  afterRestore: ({ store }) => void store.run('DELETE FROM pushOutbox'),
  start,
};
