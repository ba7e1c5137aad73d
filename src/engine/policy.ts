import { type Context, holdAs } from './context.ts';
import { effectOf } from './effect.ts';
import { MINUTE } from './time.ts';
import { othersReached, type Trial } from './trial.ts';

const WARY_FOR = 30 * MINUTE;
const MOST_THINGS_UNHELD = 5;

/** `flagged`: it would have been auto-approved, had the connection not lately read text that gives orders. */
export type Hold = 'policy' | 'flagged';

/** Why this change must wait for a person, if it must. */
export function holdFor(ctx: Context, trial: Trial): Hold | undefined {
  const { connection } = ctx;
  const { approval } = trial.action;
  if (!connection || approval === 'never') return undefined;
  if (approval === 'always' || connection.autonomy === 'confirm') return 'policy';

  const others = othersReached(ctx, trial.audiences);
  const seenByOthers =
    others.length > 0 || trial.audiences.includes('room') || (trial.shared && trial.changes.length > 0);
  if (connection.autonomy === 'suggest' && seenByOthers) return 'policy';
  if (others.some((id) => ctx.store.value('SELECT role FROM members WHERE id = ?', id) === 'guest'))
    holdAs(ctx, 'outside');

  const kinds = [...ctx.trace.kinds];
  if (kinds.some((kind) => !connection.autoApprove.includes(kind))) return 'policy';
  const wary = connection.flaggedAt !== null && ctx.now - connection.flaggedAt < WARY_FOR;
  return kinds.length > 0 && wary ? 'flagged' : undefined;
}

/** For a change made of several: it counts as bulk once it alters more than a few things that were already there. */
export function holdIfBulk(ctx: Context): void {
  const existing = effectOf(ctx).changes.filter((change) => change.verb !== 'added');
  if (existing.length > MOST_THINGS_UNHELD) holdAs(ctx, 'bulk');
}
