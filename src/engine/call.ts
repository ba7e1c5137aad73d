import { Pacer } from '../lib/pacing.ts';
import type { Actor, Agent } from './access/actor.ts';
import { Allowances } from './access/allowances.ts';
import { CallLog } from './access/call-log.ts';
import { CallLimits, type Quota } from './access/limits.ts';
import { authorize } from './access/permissions.ts';
import type { Action, Outcome } from './action.ts';
import { change } from './changes/change.ts';
import { firstTried } from './changes/idempotency.ts';
import { type Context, createContext, type Services } from './context.ts';
import { type ActionInput, type Entries, readActionInput, zoneFor } from './input/read.ts';
import { withInputWarnings } from './input/warnings.ts';
import type { Refusal } from './refusal.ts';
import { asRefusal, failed, type Reply } from './reply.ts';
import { deliver, readReply } from './safety/deliver.ts';

export interface Engine extends Services {
  limits: CallLimits;
  callLog: CallLog;
}

export interface Call {
  action: string;
  /** As it arrived: the engine reads it. */
  input: unknown;
  /** Fields that arrived beside the input, such as a header. They count as inside it. */
  beside?: Entries;
  origin: string;
  /** Why the surface could not read the request. It is counted, logged and answered like any other refusal. */
  unreadable?: Refusal;
}

export interface Answer {
  reply: Reply;
  /** The reply as JSON text. */
  json: string;
  /** Set when the reply is an error; it knows which fields are at fault, and when to retry. */
  refusal?: Refusal;
  quota?: Quota;
}

export function createEngine(given: Omit<Services, 'allowances'>): Engine {
  const services = { ...given, allowances: new Allowances(given.store, given.clock) };
  services.store.track(services.registry.tables.map((table) => table.name));
  return { ...services, limits: new CallLimits(), callLog: new CallLog(services) };
}

/** The one way in which anyone does anything to a room. It never throws. */
export async function call(engine: Engine, actor: Actor, request: Call): Promise<Answer> {
  const startedAt = performance.now();
  const ctx = createContext(engine, actor, request.origin);
  const agent = actor.connection && (ctx as Context & Agent);
  const action = engine.registry.find(request.action);
  const spent = agent && (await engine.limits.spend(agent, action?.readOnly === false));
  let refusal = spent?.refusal ?? request.unreadable;
  let performed: { reply: Reply; outcome?: Outcome };
  try {
    if (refusal) throw refusal;
    if (agent && (action?.readOnly !== false || action.approval !== 'never')) engine.allowances.check(agent);
    performed = await perform(ctx, action ?? engine.registry.action(request.action), request);
  } catch (error) {
    refusal = asRefusal(engine, error);
    performed = { reply: failed(refusal) };
  }
  if (!agent || !spent) return { reply: performed.reply, json: JSON.stringify(performed.reply), refusal };

  const { reply, json } = engine.allowances.timed(agent, () => deliver(agent, performed.reply, performed.outcome));
  if (!spent.refusal || spent.first) engine.callLog.add(agent, action, reply, performance.now() - startedAt);
  return { reply, json, refusal, quota: spent.quota };
}

async function perform(ctx: Context, action: Action, request: Call): Promise<{ reply: Reply; outcome?: Outcome }> {
  const { allowances } = ctx;
  authorize(ctx, action);
  const { input, options, ...notes } = allowances.timed(ctx, () => readInput(ctx, action, request));
  ctx.zone = zoneFor(ctx, action.input, input);
  const pacer = new Pacer();
  const prepared = action.prepare ? await prepare(ctx, action, input) : input;
  if (action.readOnly) {
    ctx.store.commits.holdReadLock();
    const outcome = allowances.timed(ctx, () => action.run(ctx, prepared));
    return { reply: readReply(outcome), outcome };
  }
  // Or reading a large file and writing its rows would be one stall.
  if (pacer.due) await pacer.pause();
  const reply = await change(ctx, action, prepared, options);
  reply.warnings = withInputWarnings(reply, notes);
  return { reply };
}

function readInput(ctx: Context, action: Action, request: Call): ActionInput {
  const read = (): ActionInput => readActionInput(ctx, action.input, request.input, request.beside);
  const first = read();
  // A retry is read as of its first try, or "tomorrow" would be other input after midnight.
  const firstTriedAt = action.readOnly ? undefined : firstTried(ctx, first.options.idempotencyKey);
  if (!firstTriedAt) return first;
  ctx.now = firstTriedAt;
  return read();
}

/** What a read awaits is a decision or another server. What a change awaits is our own work, such as a hash. */
async function prepare(ctx: Context, action: Action, input: ActionInput['input']): Promise<unknown> {
  if (action.readOnly || !ctx.connection) return ctx.allowances.timed(ctx, () => action.prepare?.(ctx, input));
  const startedAt = performance.now();
  try {
    return await action.prepare?.(ctx, input);
  } finally {
    ctx.allowances.spendTime(ctx as Context & Agent, performance.now() - startedAt);
  }
}
