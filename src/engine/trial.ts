import type { Action, ChangeAction, ChangeOutcome } from './action.ts';
import { recordChange } from './activity.ts';
import { type Context, holdAs } from './context.ts';
import { type Change, effectOf } from './effect.ts';
import { zoneFor } from './input/read.ts';
import { authorize, leastRole, requireRole } from './permissions.ts';
import type { Done } from './reply.ts';
import type { Audience } from './table.ts';

const REACHED_SOMEONE = 'It has reached another person, and cannot be unsent.';

/** A change that has run in a savepoint, and may yet be rolled back. */
export interface Trial {
  action: ChangeAction;
  steps: Action[];
  outcome: ChangeOutcome;
  changes: Change[];
  audiences: Audience[];
  /** Whether it concerns only the room's shared things, so that admins may see it. */
  shared: boolean;
  cannotUndo: string | undefined;
}

/** Runs one action's part of a change: the whole of it, or one call of a batch. */
export function runStep(ctx: Context, action: ChangeAction, input: unknown): ChangeOutcome {
  authorize(ctx, action);
  requireRole(ctx, leastRole(ctx, action), `use ${action.name}`);
  if (Array.isArray(action.approval)) for (const kind of action.approval) holdAs(ctx, kind);
  return action.run({ ...ctx, zone: zoneFor(ctx, action.input, input) }, input);
}

/** The other members who can see something private that this change touches. */
export function othersReached(ctx: Context, audiences: Audience[]): number[] {
  return [...new Set(audiences.flatMap((audience) => (audience === 'room' ? [] : audience)))].filter(
    (id) => id !== ctx.member.id,
  );
}

/**
 * Runs a change for real, and then keeps and logs it only if `proceed` agrees. That is why a preview cannot differ
 * from what happens. Must be called within a write.
 */
export function tryChange(
  ctx: Context,
  action: ChangeAction,
  input: unknown,
  proceed: (trial: Trial) => boolean,
): { trial: Trial; done?: Done } {
  const { store } = ctx;
  const startedAt = performance.now();
  const run = (): { trial: Trial; done?: Done } => {
    const outcome = store.capture.into(ctx.trace.changeSet, () => runStep(ctx, action, input));
    const trial = assess(ctx, action, outcome);
    if (!proceed(trial)) return { trial };
    const activityId = recordChange(ctx, trial, performance.now() - startedAt);
    const { summary, result, warnings, finish } = outcome;
    if (finish) store.capture.ignoring(finish.run);
    const undoable = !trial.cannotUndo && ctx.trace.changeSet.length > 0;
    return { trial, done: { ok: true, status: 'done', summary, result, activityId, undoable, warnings } };
  };
  return store.savepoint(run, ({ done }) => done !== undefined);
}

function assess(ctx: Context, action: ChangeAction, outcome: ChangeOutcome): Trial {
  const { changes, audiences } = effectOf(ctx);
  const steps = ctx.trace.steps.length > 0 ? ctx.trace.steps : [action];
  const reached = othersReached(ctx, audiences).length > 0;
  return {
    action,
    steps,
    outcome,
    changes: outcome.finish ? changes.concat(outcome.finish.changes) : changes,
    audiences,
    shared:
      steps.every((step) => ctx.registry.featureOf(step).shared) && audiences.every((audience) => audience === 'room'),
    cannotUndo: outcome.cannotUndo ?? action.undo.whyNot ?? (reached ? REACHED_SOMEONE : undefined),
  };
}
