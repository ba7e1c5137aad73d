import { once } from 'node:events';
import type { Session } from 'better-sse';
import type { Response } from 'express';
import { activityAt, changeRecord, changesAfter } from '../../domain/change-feed.ts';
import type { Agent } from '../../engine/access/actor.ts';
import { describer } from '../../engine/changes/describe.ts';
import { eventFor, type RoomEvent } from '../../engine/changes/events.ts';
import type { Context } from '../../engine/context.ts';
import { Refusal } from '../../engine/refusal.ts';
import { deliver, readReply } from '../../engine/safety/deliver.ts';
import { Pacer, takePaced } from '../../lib/pacing.ts';

const DRAIN_TIMEOUT_MS = 30_000;
const BATCH_SIZE = 20;

const DECIDED = "connectionId = :connection AND status NOT IN ('pending', 'expired')";
const DECISION = `SELECT id, action, status, reply ->> 'activityId' AS activityId FROM approvals WHERE id = :id AND ${DECIDED}`;
// Only an approved request tells when it was decided. Any other counts if it could still have been waiting then.
const DECIDED_SINCE = `SELECT id FROM approvals WHERE ${DECIDED} AND iif(status = 'approved',
  reply ->> 'activityId' > :activity, expiresAt > ifnull((SELECT at FROM activity WHERE id = :activity), 0)) ORDER BY id`;

/** One open stream. It reads from the log, as the agent that the key stands for at that moment. */
export class AgentStream {
  readonly #res: Response;
  readonly #authenticate: () => Promise<Context & Agent>;
  readonly #ended = new AbortController();
  #cursor: number;
  #events: RoomEvent[] = [];
  readonly #approvals = new Set<number>();
  #wake = (): void => {};

  constructor(res: Response, authenticate: () => Promise<Context & Agent>, cursor: number) {
    this.#res = res;
    this.#authenticate = authenticate;
    this.#cursor = cursor;
    res.once('close', this.#end);
  }

  onEvent(event: RoomEvent): void {
    if (event.type === 'refresh') return;
    if (event.type === 'approval') this.#approvals.add(event.approvalId);
    else this.#events.push(event);
    this.#wake();
  }

  /** Ends the stream if its key has ended. That is also checked before anything is sent. */
  checkKey(): void {
    this.#wake();
  }

  catchUpOnApprovals(ctx: Context & Agent): void {
    const values = { connection: ctx.connection.id, activity: activityAt(ctx, this.#cursor) };
    for (const id of ctx.store.values<number>(DECIDED_SINCE, values)) this.#approvals.add(id);
  }

  /** Settles once the client has gone, the key or its allowance has ended, or the server stops. */
  async run({ stopping, log }: Context, session: Session): Promise<void> {
    stopping.addEventListener('abort', this.#end);
    try {
      for (let isBehind = true; !this.#ended.signal.aborted && !stopping.aborted; ) {
        const woken = new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
        const ctx = await this.#authenticate();
        if (this.#events.splice(0).some((event) => eventFor(ctx, event))) isBehind = true;
        this.#sendDecisions(ctx, session);
        if (isBehind) isBehind = await this.#sendChanges(ctx, session);
        if (this.#res.writableNeedDrain) await this.#drained();
        else if (!isBehind) await woken;
      }
    } catch (error) {
      if (error instanceof Refusal) this.#push(session, 'end', { code: error.code, message: error.message });
      else log.error({ err: error }, 'A stream of changes failed');
    } finally {
      stopping.removeEventListener('abort', this.#end);
      this.#res.end();
    }
  }

  readonly #end = (): void => {
    this.#ended.abort();
    this.#wake();
  };

  /** A client that reads nothing for a while is dropped, and can resume. */
  async #drained(): Promise<void> {
    // Within `AbortSignal.any`, a timeout's signal can be garbage collected before it fires.
    const timer = setTimeout(this.#end, DRAIN_TIMEOUT_MS);
    await once(this.#res, 'drain', { signal: this.#ended.signal }).catch(() => {
      this.#end();
      this.#res.destroy();
    });
    clearTimeout(timer);
  }

  #push(session: Session, name: string, data: object): void {
    if (session.isConnected) session.push(data, name, String(this.#cursor));
  }

  #sendDecisions({ store, connection }: Context & Agent, session: Session): void {
    for (const id of this.#approvals) {
      const decision = store.get<{ activityId: number | null }>(DECISION, { id, connection: connection.id });
      if (decision) this.#push(session, 'approval', { ...decision, activityId: decision.activityId ?? undefined });
    }
    this.#approvals.clear();
  }

  /** Gives whether there may be more. */
  async #sendChanges(ctx: Context & Agent, session: Session): Promise<boolean> {
    ctx.allowances.check(ctx);
    const changes = await takePaced(ctx, changesAfter(ctx, this.#cursor), BATCH_SIZE);
    // One may have come during a pause, and is not found again by a client that resumes after its change.
    this.#sendDecisions(ctx, session);
    const describe = describer(ctx);
    ctx.allowances.timed(ctx, () => {
      for (const change of changes) {
        const outcome = { summary: '', result: changeRecord(ctx, change, describe) };
        // As any reply: text from outside, or that looks like prompt injection, makes the agent's next changes wait.
        const { warnings } = deliver(ctx, readReply(outcome), outcome).reply;
        this.#cursor = change.id;
        this.#push(session, 'change', { ...outcome.result, warnings });
      }
    });
    if (changes.length < BATCH_SIZE) return false;
    await new Pacer().pause();
    return true;
  }
}
