import type { Request, RequestHandler } from 'express';
import { type Call, call } from '../../engine/call.ts';
import { openEnvelope } from '../../engine/input/envelope.ts';
import { publish } from '../../engine/publish.ts';
import { Refusal } from '../../engine/refusal.ts';
import { queryOf, readJson } from '../../web/body.ts';
import { onlyMethod, sendAnswer, sendJson } from '../../web/json.ts';
import { originOf } from '../../web/origin.ts';
import type { SitePart } from '../../web/part.ts';

type Wanted = Omit<Call, 'origin'>;

/** REST, for scripts. `view` is the action that answers GET /api/agent/view. */
export function rest({ view }: { view: string }): SitePart {
  return {
    api({ router, engine, authenticate }) {
      const serve =
        (wanted: (req: Request, body: unknown) => Wanted): RequestHandler =>
        async (req, res) => {
          const agent = await authenticate(req);
          const {
            action,
            input,
            beside = [],
          } = wanted(req, req.method === 'POST' ? await readJson(req, res) : undefined);
          const key = req.headers['idempotency-key'];
          if (key !== undefined) beside.push(['idempotencyKey', key]);
          // A dryRun in the query must not be dropped, nor any other field.
          if (req.url.includes('?')) beside.push(...Object.entries(queryOf(req)));
          sendAnswer(res, await call(engine, agent, { action, input, beside, origin: originOf(engine.config, req) }));
        };
      let actions: string | undefined;

      router
        .route('/api/agent/call')
        .post(serve((_req, body) => openEnvelope(body)))
        .all(onlyMethod('POST'));
      router
        .route('/api/agent/do/:action')
        .post(serve((req, input) => ({ action: String(req.params.action), input })))
        .all(onlyMethod('POST'));
      router
        .route('/api/agent/view')
        .get(serve(() => ({ action: view, input: {} })))
        .all(onlyMethod('GET'));
      router
        .route('/api/agent/actions')
        .get((_req, res) => {
          actions ??= JSON.stringify({ ok: true, actions: engine.registry.actions.map(publish) });
          sendJson(res, 200, actions);
        })
        .all(onlyMethod('GET'));
      router.use('/api/agent', () => {
        throw new Refusal(
          'not_found',
          'There is no such address.',
          'POST {"action": "…", "input": {…}} to /api/agent/call.',
        );
      });
    },
  };
}
