import { createServer, IncomingMessage, type Server, ServerResponse } from 'node:http';
import compression from 'compression';
import express, { type Express, type RequestHandler } from 'express';
import helmet from 'helmet';
import type { Config } from '../config.ts';
import type { Store } from '../store/store.ts';
import { assets } from './http/assets.ts';
import { bearerAuthentication } from './http/bearer.ts';
import { jsonErrors, sendJson } from './http/json.ts';
import { checkHost } from './http/origin.ts';
import { checkCsrf, readPosts } from './pages/csrf.ts';
import { showErrors } from './pages/errors.tsx';
import { Pages } from './pages/pages.ts';
import { isAiPath } from './pages/render.tsx';
import { sendOnce } from './pages/send-once.ts';
import { sessions } from './pages/session.ts';
import { signedInHeader } from './pages/signed-in-header.ts';
import { noSuchPage } from './pages/visit.ts';
import type { Site } from './site.ts';

export function createSite(site: Site): { server: Server; pages: Pages } {
  const { engine } = site;
  const parts = [...site.surfaces, ...site.features];
  const app = createApp(engine.config);

  app.use(checkHost(engine));
  const api = { router: app, engine, authenticate: bearerAuthentication(engine) };
  for (const part of parts) part.api?.(api);
  app.get('/healthz', (_req, res) => sendJson(res, 200, '{"ok":true}'));
  app.use('/.well-known', () => {
    throw noSuchPage();
  });

  const pages = new Pages(site);
  for (const part of parts) part.pages?.(pages);
  const withCookies = express
    .Router()
    .use(
      securityHeaders(engine.config),
      compression(),
      assets(),
      neverCached,
      sessions(engine, site.secret),
      signedInHeader(engine),
      readPosts(engine),
      sendOnce(engine),
      checkCsrf(engine),
      pages.router,
    )
    .use(() => {
      throw noSuchPage();
    })
    .use(showErrors(pages));
  // An error from the routes above skips the router, and so is answered in JSON.
  app.use(withCookies, jsonErrors(engine));
  return { server: serve(app, engine.store), pages };
}

function createApp({ url, trustProxy }: Config): Express {
  const app = express().disable('x-powered-by').disable('etag').set('query parser', false);
  if (trustProxy) app.set('trust proxy', /^\d+$/.test(trustProxy) ? Number(trustProxy) : trustProxy);
  // The public address alone decides, since not every proxy sends X-Forwarded-Proto.
  Object.defineProperty(app.request, 'protocol', { value: url?.startsWith('https:') ? 'https' : 'http' });
  return app;
}

/** Express swaps the prototype of each request and response, at four times the cost of the rest, unless it is its own already. */
function serve(app: Express, store: Store): Server {
  class Request extends IncomingMessage {}
  class Response extends ServerResponse<Request> {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request);
  app.response = Object.setPrototypeOf(Response.prototype, app.response);
  return createServer({ IncomingMessage: Request, ServerResponse: Response, keepAliveTimeout: 65_000 }, (req, res) => {
    store.commits.holdReadLock();
    app(req, res);
  });
}

function securityHeaders({ url }: Config): RequestHandler {
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        scriptSrc: [(req) => (isAiPath(req.url ?? '') ? "'none'" : "'self'")],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    strictTransportSecurity: url?.startsWith('https:') ? { includeSubDomains: false } : false,
    // Under `no-referrer` a browser posts forms with `Origin: null`.
    referrerPolicy: { policy: 'same-origin' },
    // An app that signs in through a pop-up must be able to hear back from it.
    crossOriginOpenerPolicy: false,
    xFrameOptions: { action: 'deny' },
  });
}

const neverCached: RequestHandler = (_req, res, next) => {
  res.setHeader('Cache-Control', 'no-store');
  next();
};
