import { hash } from 'node:crypto';
import type { ChangeAction } from './action.ts';
import { type Agent, loadAgent, loadPerson } from './actor.ts';
import { requestApproval } from './approvals.ts';
import { type Context, createContext } from './context.ts';
import type { Options } from './input/read.ts';
import { type Hold, holdFor } from './policy.ts';
import { briefPreview, previewOf } from './preview.ts';
import { Refusal } from './refusal.ts';
import type { Done, DryRun, Success } from './reply.ts';
import { remember, replay } from './retries.ts';
import { tryChange } from './trial.ts';

/** The context as it is within a write: a role or a connection may have changed while the call was queued. */
export function refreshed(ctx: Context): Context {
  const actor = ctx.connection ? loadAgent(ctx.store, ctx.connection.id) : loadPerson(ctx.store, ctx.member.id);
  if (!actor) throw new Refusal('unauthorized', 'This sign-in or connection has ended.', 'Sign in or connect again.');
  return createContext(ctx, actor, ctx.origin);
}

/** Runs `work` in a write, with the context as it then is. A refusal rolls it back, but for its aftermath. */
export async function write<T>(queued: Context, work: (ctx: Context) => T): Promise<T> {
  const result = await queued.store.write(() => {
    try {
      return queued.store.savepoint(() => work(refreshed(queued)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      error.details.aftermath?.();
      return error;
    }
  });
  if (result instanceof Refusal) throw result;
  return result;
}

/** Rehearses a prepared change, makes it, or files it for approval. */
export function change(queued: Context, action: ChangeAction, input: unknown, options: Options): Promise<Success> {
  return write(queued, (ctx) => {
    if (options.dryRun) return dryRun(ctx, action, input);
    if (ctx.connection) return changeAsAgent(ctx as Context & Agent, action, input, options);
    return tryChange(ctx, action, input, () => true).done as Done;
  });
}

function dryRun(ctx: Context, action: ChangeAction, input: unknown): DryRun {
  const { trial } = tryChange(ctx, action, input, () => false);
  const preview = briefPreview(previewOf(trial));
  return {
    ok: true,
    status: 'dry_run',
    summary: `Dry run: nothing has happened. ${preview.summary}`,
    preview,
    needsApproval: holdFor(ctx, trial) !== undefined,
    warnings: trial.outcome.warnings,
  };
}

function changeAsAgent(ctx: Context & Agent, action: ChangeAction, input: unknown, options: Options): Success {
  const inputHash = hash('sha256', action.name + JSON.stringify(input), 'base64url');
  const retry = { idempotencyKey: options.idempotencyKey, inputHash };
  const replayed = replay(ctx, action, retry);
  if (replayed) return replayed;

  let hold: Hold | undefined;
  const { trial, done } = tryChange(ctx, action, input, (tried) => {
    hold = holdFor(ctx, tried);
    return !hold;
  });
  const reply = done ?? requestApproval(ctx, trial, { input, inputHash, reason: options.reason }, hold as Hold);
  remember(ctx, action, retry, reply);
  return reply;
}
