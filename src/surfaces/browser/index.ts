import type { Request } from 'express';
import { permittedActions } from '../../engine/access/permissions.ts';
import type { Action } from '../../engine/action.ts';
import { call } from '../../engine/call.ts';
import { type Context, createContext } from '../../engine/context.ts';
import { openEnvelope } from '../../engine/input/envelope.ts';
import { Refusal } from '../../engine/refusal.ts';
import { queryOf } from '../../web/http/body.ts';
import { sendAnswer } from '../../web/http/json.ts';
import { originOf } from '../../web/http/origin.ts';
import type { Visitor } from '../../web/pages/session.ts';
import type { SitePart } from '../../web/part.ts';
import { browserAgent, prospectiveAgent } from './connection.ts';
import { toolsModule, toolsVersion } from './tools.ts';

const TOOLS = '/api/browser/tools.js';

function offeredActions(person: Context): Action[] | undefined {
  const agent = prospectiveAgent(person);
  return agent && permittedActions(person.registry, agent);
}

/** WebMCP and `window.ourlist`, for an agent that drives a signed-in person's own tab. */
export const browser: SitePart = {
  scripts(ctx) {
    const actions = offeredActions(ctx);
    return actions ? [`${TOOLS}?v=${toolsVersion(actions)}`] : [];
  },

  pages(pages) {
    const { engine } = pages;

    function personOf(req: Request, visitor: Visitor | undefined): Context {
      if (visitor?.mode === 'human') return createContext(engine, visitor.actor, originOf(engine.config, req));
      const code = visitor ? 'forbidden' : 'unauthorized';
      throw new Refusal(
        code,
        'These tools work only in a tab where a person is signed in.',
        'Ask your person to sign in.',
      );
    }

    pages.open('get', TOOLS, async (req, res, visitor) => {
      const person = personOf(req, visitor);
      const actions = offeredActions(person);
      if (actions && queryOf(req).v === toolsVersion(actions)) {
        res.set('Cache-Control', 'private, max-age=31536000, immutable');
      }
      res.type('js').send(actions ? await toolsModule(person, actions) : '');
    });

    pages.open('post', '/api/browser/call', async (req, res, visitor) => {
      const person = personOf(req, visitor);
      const wanted = openEnvelope(req.body);
      sendAnswer(res, await call(engine, await browserAgent(person), { ...wanted, origin: person.origin }));
    });
  },
};
