import { once, setMaxListeners } from 'node:events';
import type { AddressInfo } from 'node:net';
import { pino } from 'pino';
import { storedSecret } from './auth/secrets.ts';
import type { Config } from './config.ts';
import { createEngine, type Engine } from './engine/call.ts';
import type { Services } from './engine/context.ts';
import { every, startJobs } from './engine/housekeeping.ts';
import { Registry } from './engine/registry.ts';
import { agent } from './features/agent/index.ts';
import { calendar } from './features/calendar/index.ts';
import { checklists } from './features/checklists/index.ts';
import { chores } from './features/chores/index.ts';
import { data } from './features/data/index.ts';
import { habits } from './features/habits/index.ts';
import { inbox } from './features/inbox/index.ts';
import { list } from './features/list/index.ts';
import { login } from './features/login/index.ts';
import { notes } from './features/notes/index.ts';
import { plans } from './features/plans/index.ts';
import { policies } from './features/policies/index.ts';
import { room } from './features/room/index.ts';
import { tasks } from './features/tasks/index.ts';
import { today } from './features/today/index.ts';
import { Store } from './store/store.ts';
import { browser } from './surfaces/browser/index.ts';
import { discovery } from './surfaces/discovery/index.ts';
import { events } from './surfaces/events/index.ts';
import { forms } from './surfaces/forms/index.ts';
import { mcp } from './surfaces/mcp/index.ts';
import { oauth } from './surfaces/oauth/index.ts';
import { probe } from './surfaces/probe/index.ts';
import { rest } from './surfaces/rest/index.ts';
import { createSite } from './web/app.ts';
import type { Pages } from './web/pages/pages.ts';

const SHUTDOWN_GRACE_MS = 10_000;

const parts = [
  list,
  habits,
  tasks,
  plans,
  calendar,
  checklists,
  chores,
  notes,
  room,
  agent,
  inbox,
  data,
  login,
  policies,
];
export const features = [today(parts), ...parts];

const view = 'get_snapshot';
// REST answers whatever is left under /api/agent, so it comes after discovery and events.
const surfaces = [
  mcp,
  discovery,
  events({ changes: 'get_changes' }),
  rest({ view }),
  oauth,
  forms({ briefing: 'get_briefing', view }),
  browser,
  probe,
];

/** What a test may put in place of the real thing. */
export type Overrides = Partial<Pick<Services, 'clock' | 'random' | 'every' | 'log'>>;

export interface RunningServer {
  engine: Engine;
  pages: Pages;
  port: number;
  /** Finishes the requests under way, and closes the database. */
  stop(): Promise<void>;
}

export function openEngine(config: Config, overrides: Overrides = {}, stopping = new AbortController().signal): Engine {
  return createEngine({
    store: new Store(config.dataFolder),
    registry: new Registry(features),
    config,
    stopping,
    log: overrides.log ?? pino({ level: config.logLevel }, process.stderr),
    clock: overrides.clock ?? Date.now,
    random: overrides.random ?? Math.random,
    every: overrides.every ?? every,
  });
}

export async function startServer(config: Config, overrides: Overrides = {}): Promise<RunningServer> {
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const engine = openEngine(config, overrides, stopping.signal);
  const { server, pages } = createSite({
    engine,
    features,
    surfaces,
    secret: await storedSecret(engine.store, 'cookieSecret'),
  });
  await once(server.listen(config.port, config.host), 'listening');
  const stopJobs = startJobs(engine);

  async function stop(): Promise<void> {
    stopping.abort();
    // A keep-alive connection whose request ends after `close` would otherwise stay open.
    const sweep = setInterval(() => server.closeIdleConnections(), 20);
    const deadline = setTimeout(() => server.closeAllConnections(), SHUTDOWN_GRACE_MS);
    await Promise.all([once(server.close(), 'close'), stopJobs()]);
    clearInterval(sweep);
    clearTimeout(deadline);
    await engine.store.close();
  }
  return { engine, pages, port: (server.address() as AddressInfo).port, stop };
}
