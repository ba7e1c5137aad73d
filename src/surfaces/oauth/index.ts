import { pruneRecords } from '../../auth/oauth/prune.ts';
import { repeat } from '../../engine/housekeeping.ts';
import { MINUTE } from '../../engine/time.ts';
import type { SitePart } from '../../web/part.ts';
import { authorizationRoutes } from './authorize.ts';
import { consentPages } from './consent.tsx';
import { endpoints } from './endpoints.ts';
import { metadata } from './metadata.ts';

/** OAuth 2.1, by which an app that was given only the MCP address becomes a connection. */
export const oauth: SitePart = {
  api(api) {
    const { engine } = api;
    metadata(api);
    endpoints(api);
    const stopPruning = repeat(engine, 10 * MINUTE, () => pruneRecords(engine));
    engine.stopping.addEventListener('abort', stopPruning);
  },
  pages(pages) {
    authorizationRoutes(pages);
    consentPages(pages);
  },
};
