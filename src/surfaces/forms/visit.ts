import { stringify } from 'node:querystring';
import type { Request, Response } from 'express';
import type { VNode } from 'preact';
import type { Actor, Agent } from '../../engine/access/actor.ts';
import type { Action } from '../../engine/action.ts';
import { type Answer, type Call, call, type Engine } from '../../engine/call.ts';
import { type Context, createContext } from '../../engine/context.ts';
import { httpStatus } from '../../engine/reply.ts';
import type { FormValues } from '../../web/http/body.ts';
import { limitHeaders } from '../../web/http/json.ts';
import { originOf } from '../../web/http/origin.ts';
import { AI_HOME, sendHtml } from '../../web/pages/render.tsx';

/** One request in an AI session. */
export interface AiVisit {
  req: Request;
  res: Response;
  ctx: Context & Agent;
  csrf: string;
  /** Calls an action, and gives the response that reply's status and limits. */
  call(wanted: Omit<Call, 'origin'>): Promise<Answer>;
  /** Counts a call against the limit, or refuses. */
  spendRead(): Promise<void>;
}

export async function serveAi(
  engine: Engine,
  actor: Actor,
  req: Request,
  res: Response,
  page: (visit: AiVisit) => VNode | Promise<VNode>,
): Promise<void> {
  const ctx = createContext(engine, actor, originOf(engine.config, req)) as Context & Agent;
  res.set(limitHeaders({ quota: await engine.limits.peek(ctx) }));
  const visit: AiVisit = {
    req,
    res,
    ctx,
    csrf: req.session.csrfToken ?? '',
    async call(wanted) {
      const answer = await call(engine, actor, { ...wanted, origin: ctx.origin });
      res.status(httpStatus(answer.reply)).set(limitHeaders(answer));
      return answer;
    },
    async spendRead() {
      const spent = await engine.limits.spend(ctx, false);
      res.set(limitHeaders(spent));
      if (spent.refusal) throw spent.refusal;
    },
  };
  sendHtml(res, await page(visit));
}

export function withQuery(path: string, values: FormValues): string {
  const query = stringify(values);
  return query ? `${path}?${query}` : path;
}

export function actionPath(action: Action, values: FormValues = {}): string {
  return withQuery(`${AI_HOME}do/${action.name}`, values);
}
