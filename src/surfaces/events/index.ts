import { createSession } from 'better-sse';
import type { Request } from 'express';
import { startingCursor } from '../../domain/change-feed.ts';
import type { Agent } from '../../engine/access/actor.ts';
import { authorize } from '../../engine/access/permissions.ts';
import { onCommit } from '../../engine/changes/events.ts';
import { type Context, createContext } from '../../engine/context.ts';
import { repeat } from '../../engine/housekeeping.ts';
import { Refusal } from '../../engine/refusal.ts';
import { onlyMethod } from '../../web/http/json.ts';
import { originOf } from '../../web/http/origin.ts';
import type { SitePart } from '../../web/part.ts';
import { AgentStream } from './stream.ts';

const KEY_CHECK_MS = 1000;
const KEYS_A_CHECK = 100;

/** Nothing announces that a key has expired or been revoked. Streams are checked round-robin, which bounds the cost. */
async function checkKeys(open: Set<AgentStream>): Promise<void> {
  for (const stream of [...open].slice(0, KEYS_A_CHECK)) {
    open.delete(stream);
    open.add(stream);
    stream.checkKey();
  }
}

function resumedAt(req: Request): number | undefined {
  const given = req.get('Last-Event-ID');
  if (!given) return undefined;
  if (/^\d{1,15}$/.test(given)) return Number(given);
  throw new Refusal(
    'invalid_input',
    'Last-Event-ID must be the id of an event, or a cursor.',
    'Leave it out to start now.',
  );
}

/** The stream of changes, for scripts. Whoever may not call `changes`, the action that lists the same, may not open it. */
export function events({ changes }: { changes: string }): SitePart {
  return {
    api({ router, engine, authenticate }) {
      const byRoom = new Map<number, Set<AgentStream>>();
      const open = new Set<AgentStream>();
      engine.stopping.addEventListener(
        'abort',
        repeat(engine, KEY_CHECK_MS, () => checkKeys(open)),
      );
      onCommit(engine, (announced) => {
        for (const event of announced)
          if ('roomId' in event) for (const stream of byRoom.get(event.roomId) ?? []) stream.onEvent(event);
      });

      router
        .route('/api/agent/events')
        .get(async (req, res) => {
          const current = async (): Promise<Context & Agent> => {
            const ctx = createContext(engine, await authenticate(req), originOf(engine.config, req));
            authorize(ctx, engine.registry.action(changes));
            return ctx as Context & Agent;
          };
          const ctx = await current();
          const { refusal } = await engine.limits.spend(ctx, false);
          if (refusal) throw refusal;
          engine.allowances.check(ctx);
          const resumed = resumedAt(req);
          await engine.allowances.holdOpen(ctx, async () => {
            const cursor = await startingCursor(ctx, resumed);
            if (res.closed) return;
            const stream = new AgentStream(res, current, cursor);
            const streams = byRoom.get(ctx.room.id) ?? new Set();
            byRoom.set(ctx.room.id, streams.add(stream));
            open.add(stream);
            try {
              if (resumed !== undefined) stream.catchUpOnApprovals(ctx);
              await stream.run(ctx, await createSession(req, res));
            } finally {
              open.delete(stream);
              streams.delete(stream);
              if (streams.size === 0) byRoom.delete(ctx.room.id);
            }
          });
        })
        .all(onlyMethod('GET'));
    },
  };
}
