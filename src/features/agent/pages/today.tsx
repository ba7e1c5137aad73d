import { RequestCard } from '../../../../views/agent/request-card.tsx';
import { review } from '../../../engine/approvals/decisions.ts';
import { findApprovals } from '../../../engine/approvals/requests.ts';
import type { Visit } from '../../../web/pages/visit.ts';
import type { TodayContent } from '../../../web/part.ts';
import { requestShown } from './approvals.tsx';

/** A card costs a dry run of its change, so there is one, and a link to any others. */
export async function todayPage({ ctx }: Visit): Promise<TodayContent> {
  const [latest, earlier] = findApprovals(ctx, 'pending', 2);
  if (!latest) return {};
  const request = requestShown(ctx, await review(ctx, latest.id));
  return {
    waiting: (
      <>
        <RequestCard request={request} level={3} />
        {earlier && <a href="/settings/agents">All AI changes that wait for you</a>}
      </>
    ),
  };
}
