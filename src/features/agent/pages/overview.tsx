import { AgentsPage } from '../../../../views/agent/agents-page.tsx';
import { review } from '../../../engine/approvals/decisions.ts';
import { findApprovals } from '../../../engine/approvals/requests.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import { agentsActivity } from './activity-feed.ts';
import { requestShown } from './approvals.tsx';
import { endedAgents, liveConnections } from './connection-list.ts';
import { switchesOf } from './switches.tsx';

/** Each card costs a dry run of its change, so further requests are only listed. */
const MAX_CARDS = 5;
const MAX_LISTED = 100;
const LATEST_ACTIVITIES = 10;

export function overviewPages(pages: Pages): void {
  pages.show(
    '/settings/agents',
    async ({ ctx }) => {
      await ctx.store.flush();
      const waiting = findApprovals(ctx, 'pending', MAX_LISTED);
      const reviewed = await Promise.all(waiting.slice(0, MAX_CARDS).map(({ id }) => review(ctx, id)));
      const connections = liveConnections(ctx);
      return (
        <AgentsPage
          requests={reviewed.map((approval) => requestShown(ctx, approval))}
          further={waiting.slice(MAX_CARDS).map((approval) => requestShown(ctx, approval))}
          connections={connections}
          ended={endedAgents(ctx, connections)}
          activity={agentsActivity(ctx, { limit: LATEST_ACTIVITIES }).items}
          switches={switchesOf(ctx)}
        />
      );
    },
    { personOnly: true },
  );
}
