import type { Action, Outcome, Warning } from './action.ts';
import type { Actor, Agent } from './actor.ts';
import { CallLog } from './call-log.ts';
import { change } from './change.ts';
import { type Context, createContext, type Services } from './context.ts';
import { deliver, readReply } from './deliver.ts';
import { type Entries, readActionInput, zoneFor } from './input/read.ts';
import { CallLimits, type Quota } from './limits.ts';
import { authorize } from './permissions.ts';
import type { Refusal } from './refusal.ts';
import { asRefusal, failed, firstRecord, type Reply, type Success } from './reply.ts';
import { listed } from './text.ts';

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
}

export interface Answer {
  reply: Reply;
  /** The reply as JSON text. */
  json: string;
  /** Set when the reply is an error; it knows which fields are at fault, and when to retry. */
  refusal?: Refusal;
  quota?: Quota;
}

export function createEngine(services: Services): Engine {
  services.store.track(services.registry.tables.map((table) => table.name));
  return { ...services, limits: new CallLimits(), callLog: new CallLog(services) };
}

/** The one way in which anyone does anything to a room. It never throws. */
export async function call(engine: Engine, actor: Actor, request: Call): Promise<Answer> {
  const startedAt = performance.now();
  const ctx = createContext(engine, actor, request.origin);
  const action = engine.registry.find(request.action);
  const spent = actor.connection && (await engine.limits.spend(actor.connection, action?.readOnly === false));
  let refusal = spent?.refusal;
  let performed: { reply: Reply; outcome?: Outcome };
  try {
    if (refusal) throw refusal;
    performed = await perform(ctx, action ?? engine.registry.action(request.action), request);
  } catch (error) {
    refusal = asRefusal(engine, error);
    performed = { reply: failed(refusal) };
  }
  if (!spent) return { reply: performed.reply, json: JSON.stringify(performed.reply), refusal };

  const { reply, json } = deliver(ctx as Context & Agent, performed.reply, performed.outcome);
  if (!spent.refusal || spent.first) engine.callLog.add(actor as Agent, action, reply, performance.now() - startedAt);
  return { reply, json, refusal, quota: spent.quota };
}

async function perform(ctx: Context, action: Action, request: Call): Promise<{ reply: Reply; outcome?: Outcome }> {
  authorize(ctx, action);
  const { input, options, blanks } = readActionInput(ctx, action.input, request.input, request.beside);
  ctx.zone = zoneFor(ctx, action.input, input);
  const prepared = action.prepare ? await action.prepare(ctx, input) : input;
  if (!action.readOnly) return { reply: withBlankWarning(await change(ctx, action, prepared, options), blanks) };
  const outcome = action.run(ctx, prepared);
  return { reply: readReply(outcome), outcome };
}

/** A blank in an update means "not given", which would surprise a caller who meant to empty the field. */
function withBlankWarning(reply: Success, blanks: string[]): Success {
  if (blanks.length === 0 || reply.status !== 'done') return reply;
  const record = firstRecord(reply.result);
  const kept = blanks.filter((name) => !record || [record[name] ?? []].flat().length > 0);
  if (kept.length === 0) return reply;
  const warning: Warning = {
    code: 'blank_ignored',
    message: `The blank ${listed(kept)} changed nothing. To empty a field, name it in clear.`,
  };
  return { ...reply, warnings: [...(reply.warnings ?? []), warning] };
}
