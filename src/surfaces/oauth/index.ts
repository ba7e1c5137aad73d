import { PATHS } from '../../auth/oauth/constants.ts';
import { repeat } from '../../engine/housekeeping.ts';
import { quote } from '../../lib/text/wording.ts';
import { MINUTE } from '../../lib/time/durations.ts';
import { onlyMethod } from '../../web/http/json.ts';
import type { SitePart } from '../../web/part.ts';
import { allowAnyOrigin } from './cors.ts';
import { metadata } from './metadata.ts';

// Loaded, and the OAuth library with them, by the first app that connects.
const endpoints = (): Promise<typeof import('./endpoints.ts')> => import('./endpoints.ts');
const authorization = (): Promise<typeof import('./authorize.ts')> => import('./authorize.ts');
const consent = (): Promise<typeof import('./consent.tsx')> => import('./consent.tsx');

/** OAuth 2.1, by which an app that was given only the MCP address becomes a connection. */
export const oauth: SitePart = {
  api(api) {
    const { router, engine } = api;
    metadata(api);
    for (const name of ['registration', 'token', 'revocation'] as const) {
      router
        .route(PATHS[name])
        .all(allowAnyOrigin)
        .post(async (req, res) => (await endpoints()).serve(engine, name, req, res))
        .all(onlyMethod('POST'));
    }
    const prune = async (): Promise<void> => (await import('../../auth/oauth/prune.ts')).pruneRecords(engine);
    engine.stopping.addEventListener('abort', repeat(engine, 10 * MINUTE, prune));
  },

  async signInReason(engine, origin, next) {
    const prefix = `${PATHS.consent}/`;
    if (!next.startsWith(prefix)) return undefined;
    const app = await (await consent()).requestingApp(engine, origin, next.slice(prefix.length));
    return app && `Sign in to connect ${quote(app)}. You choose next what it may do.`;
  },

  // A person's browser passes through these, so their failures are pages.
  pages(pages) {
    const { engine } = pages;
    const consentPath = `${PATHS.consent}/:uid`;
    pages.open('get', PATHS.authorization, async (req, res) =>
      (await authorization()).startAuthorization(engine, req, res),
    );
    pages.show(consentPath, async (visit) => (await consent()).ask(visit), { personOnly: true });
    pages.post(consentPath, async (visit) => (await consent()).allow(visit));
    pages.post(`${consentPath}/deny`, async (visit) => (await consent()).deny(visit));
    pages.open('get', `${PATHS.authorization}/:uid`, async (req, res) =>
      (await authorization()).resumeAuthorization(engine, req, res),
    );
  },
};
