import type { Counts } from '../../../../views/plans/parts.tsx';
import type { Context } from '../../../engine/context.ts';
import { unreadCounts } from '../chats/messages.ts';
import { countUnanswered } from '../commitments/pending.ts';

export function countsOf(ctx: Context): Counts {
  const unread = [...unreadCounts(ctx).values()].reduce((sum, count) => sum + count, 0);
  return { unread, unanswered: countUnanswered(ctx) };
}
