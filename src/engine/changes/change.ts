import { hash } from 'node:crypto';
import { type Agent, loadAgent, loadPerson } from '../access/actor.ts';
import type { ChangeAction } from '../action.ts';
import { countTaken } from '../approvals/hourly-limit.ts';
import { judge } from '../approvals/policy.ts';
import { type ChangeRequest, requestApproval } from '../approvals/requests.ts';
import { type Context, createContext } from '../context.ts';
import type { Options } from '../input/read.ts';
import { Refusal } from '../refusal.ts';
import type { Done, DryRunReply, Pending, Success } from '../reply.ts';
import { tryChange } from './dry-run.ts';
import { remember, replay } from './idempotency.ts';
import { previewForAgent, previewForPerson, previewOf } from './preview.ts';

/** The context as it is within a write: a role or a connection may have changed while the call was queued. */
export function withCurrentActor(ctx: Context): Context {
  const actor = ctx.connection ? loadAgent(ctx.store, ctx.connection.id) : loadPerson(ctx.store, ctx.member.id);
  if (!actor) throw new Refusal('unauthorized', 'This sign-in or connection has ended.', 'Sign in or connect again.');
  actor.gavePin = ctx.gavePin;
  return createContext(ctx, actor, ctx.origin);
}

/** Runs `work` in a write, with the context as it then is. A refusal rolls it back, and then its `afterRollback` runs. */
export async function write<T>(queued: Context, work: (ctx: Context) => T): Promise<T> {
  const result = await queued.store.write(() => {
    try {
      return queued.store.savepoint(() => work(withCurrentActor(queued)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      error.details.afterRollback?.();
      return error;
    }
  });
  if (result instanceof Refusal) throw result;
  return result;
}

/** Previews a prepared change, makes it, or files it for approval. */
export function change(queued: Context, action: ChangeAction, input: unknown, options: Options): Promise<Success> {
  return write(queued, (ctx) => {
    if (!ctx.connection) {
      return options.dryRun ? previewChange(ctx, action, input) : (tryChange(ctx, action, input, () => true) as Done);
    }
    const agent = ctx as Context & Agent;
    // The call log, which gets the caller's context, must know what a batch or an undo stood for.
    queued.trace.steps = ctx.trace.steps;
    // Again, since calls that arrived together have all passed the first check.
    if (action.approval !== 'never') ctx.allowances.check(agent);
    return ctx.allowances.timed(agent, () =>
      options.dryRun ? previewChange(ctx, action, input) : changeAsAgent(agent, action, input, options),
    );
  });
}

function previewChange(ctx: Context, action: ChangeAction, input: unknown): DryRunReply {
  let reply: DryRunReply | undefined;
  tryChange(ctx, action, input, (dryRun) => {
    const preview = previewForAgent(ctx, previewOf(ctx, dryRun));
    reply = {
      ok: true,
      status: 'dry_run',
      summary: `Dry run: nothing has happened. ${preview.summary}`,
      preview,
      needsApproval: ctx.connection !== null && judge(ctx as Context & Agent, dryRun).hold !== undefined,
      warnings: dryRun.outcome.warnings,
    };
    return false;
  });
  return reply as DryRunReply;
}

function changeAsAgent(ctx: Context & Agent, action: ChangeAction, input: unknown, options: Options): Success {
  const json = JSON.stringify(input);
  const inputHash = hash('sha256', action.name + json, 'base64url');
  const retry = { idempotencyKey: options.idempotencyKey, inputHash };
  const replayed = replay(ctx, action, retry);
  if (replayed) return replayed;

  let held: Pick<ChangeRequest, 'dryRun' | 'verdict' | 'preview' | 'forPerson'> | undefined;
  const done = tryChange(ctx, action, input, (dryRun) => {
    const verdict = judge(ctx, dryRun);
    if (!verdict.hold) {
      countTaken(ctx, verdict.counted);
      return true;
    }
    const preview = previewOf(ctx, dryRun);
    held = { dryRun, verdict, preview, forPerson: previewForPerson({ ...ctx, connection: null }, dryRun, preview) };
    return false;
  });
  const reply = held ? requestApproval(ctx, { ...held, input: json, inputHash, reason: options.reason }) : done;
  remember(ctx, action, retry, reply as Done | Pending);
  if (action.approval !== 'never') ctx.allowances.checkDisk(ctx, ctx.trace.bytes);
  ctx.allowances.spendDisk(ctx, ctx.trace.bytes);
  return reply as Success;
}
