import { memberName } from '../../../domain/members.ts';
import { notify } from '../../../domain/notifications.ts';
import type { Context } from '../../../engine/context.ts';
import { counted } from '../../../lib/text/wording.ts';

const NOT_THE_HOUSEHOLDS = `SELECT c.id, c.addedBy FROM participants CROSS JOIN commitments c ON c.id = commitmentId
  WHERE memberId = ? AND NOT c.household`;

/** A child has nothing private: whoever uses their invitation must not get to see others' private events with it. */
export function childJoined(ctx: Context, memberId: number): void {
  const { store } = ctx;
  const name = memberName(ctx, memberId);
  const counts = new Map<number, number>();
  for (const { id, addedBy } of store.all<{ id: number; addedBy: number }>(NOT_THE_HOUSEHOLDS, memberId)) {
    store.delete('participants', { commitmentId: id, memberId });
    store.run('UPDATE commitments SET doerId = NULL WHERE id = ? AND doerId = ?', id, memberId);
    counts.set(addedBy, (counts.get(addedBy) ?? 0) + 1);
  }
  for (const [maker, count] of counts) {
    const events = `${counted(count, 'event')} of yours that the household does not see`;
    notify(ctx, maker, { text: `${name} signs in now, and so was taken off ${events}.`, url: '/calendar' });
  }
}
