import type { Request, RequestHandler } from 'express';
import type { VNode } from 'preact';
import type { Registry } from '../../engine/registry.ts';
import { onlyMethod, sendJson } from '../../web/http/json.ts';
import { originOf } from '../../web/http/origin.ts';
import { sendPage } from '../../web/pages/render.tsx';
import { personContext } from '../../web/pages/session.ts';
import type { SitePart } from '../../web/part.ts';
import { guideJson, guideMarkdown, llmsText } from './documents.ts';
import { OPENAPI_PATH, openApi } from './openapi.ts';
import { actionMarkdown, actionPath, type ReferenceAction, referenceAction } from './reference.ts';

const ANY_SITE = { 'Access-Control-Allow-Origin': '*' };

const views = (): Promise<typeof import('./page.tsx')> => import('./page.tsx');

/** How to connect, for people and for programs. All of it is public, and none of it is about any one room. */
export const discovery: SitePart = {
  api({ router, engine: { registry, config } }) {
    const serve =
      (type: string, write: (origin: string, req: Request) => string): RequestHandler =>
      (req, res) =>
        sendJson(res, 200, write(originOf(config, req), req), {
          ...ANY_SITE,
          'Content-Type': `${type}; charset=utf-8`,
        });
    const markdown = serve('text/markdown', (origin) => guideMarkdown(registry, origin));
    const json = serve('application/json', (origin) => JSON.stringify(guideJson(registry, origin)));
    const documents = {
      '/agents.md': markdown,
      [`${actionPath(':name')}.md`]: serve(
        'text/markdown',
        (_origin, req) => `${actionMarkdown(askedAction(registry, req))}\n`,
      ),
      '/agents.json': json,
      '/llms.txt': serve('text/plain', llmsText),
      [OPENAPI_PATH]: serve('application/json', (origin) => JSON.stringify(openApi(registry, origin))),
    };
    for (const [path, handler] of Object.entries(documents)) router.route(path).get(handler).all(onlyMethod('GET'));

    router.get('/agents', (req, res, next) => {
      res.vary('Accept');
      const type = req.accepts('text/html', 'text/markdown', 'application/json');
      if (type === 'text/markdown') markdown(req, res, next);
      else if (type === 'application/json') json(req, res, next);
      else next();
    });
  },

  pages(pages) {
    const { engine, site } = pages;
    const show = (path: string, view: (req: Request, origin: string) => Promise<VNode>): void =>
      pages.open('get', path, async (req, res, visitor) => {
        const origin = originOf(engine.config, req);
        const person = personContext(engine, req, visitor);
        sendPage(site, req, res, await view(req, origin), person);
      });
    show('/agents', async (_req, origin) => (await views()).connectPage(engine.registry, origin));
    show(actionPath(':name'), async (req) => (await views()).actionPage(askedAction(engine.registry, req)));
  },
};

function askedAction(registry: Registry, req: Request): ReferenceAction {
  return referenceAction(registry, String(req.params.name));
}
