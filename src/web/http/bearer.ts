import type { Request } from 'express';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { KEY_PREFIX } from '../../auth/keys.ts';
import { ACCESS_TOKEN_PREFIX } from '../../auth/oauth/constants.ts';
import { hashToken } from '../../auth/secrets.ts';
import { type Agent, hasExpired, loadAgentByKey, loadAgentByToken } from '../../engine/access/actor.ts';
import { seconds, tooMany } from '../../engine/access/limits.ts';
import type { Services } from '../../engine/context.ts';
import { Refusal } from '../../engine/refusal.ts';
import { originOf } from './origin.ts';

const MAX_WRONG = 20;
const GET_A_KEY = 'A person can make a key under Settings → AI agents.';

export type Authenticate = (req: Request) => Promise<Agent>;

export function bearerToken(req: Request): string | undefined {
  return /^bearer +(\S+)$/i.exec(req.headers.authorization ?? '')?.[1];
}

/** Returns what finds the agent behind a request's bearer token, or refuses. */
export function bearerAuthentication(services: Services): Authenticate {
  const { store, clock } = services;
  const wrongKeys = new RateLimiterMemory({ points: MAX_WRONG, duration: 600, blockDuration: 600 });
  return async (req) => {
    const token = bearerToken(req);
    if (!token) throw new Refusal('unauthorized', `Send the header "Authorization: Bearer ${KEY_PREFIX}…".`, GET_A_KEY);
    if (token.startsWith(ACCESS_TOKEN_PREFIX)) return agentOfAccessToken(services, req, token);
    const keyHash = hashToken(token);
    const agent = loadAgentByKey(store, keyHash);
    if (agent && !hasExpired(agent.connection, clock())) return agent;
    if (agent) throw new Refusal('unauthorized', 'This key has expired.', GET_A_KEY);
    if (store.has('connections', { keyHash })) throw new Refusal('unauthorized', 'This key was revoked.', GET_A_KEY);
    await wrongKeys.consume(req.ip ?? '').catch(({ msBeforeNext }: { msBeforeNext: number }) => {
      throw tooMany('Too many wrong keys have come from this address.', seconds(msBeforeNext));
    });
    throw new Refusal('unauthorized', 'This key is not known here.', `Check that it was copied whole. ${GET_A_KEY}`);
  };
}

/** A failure is never counted as a wrong key: an app learns by a 401 that it must refresh, and many apps share an address. */
function agentOfAccessToken({ store, clock, config }: Services, req: Request, token: string): Agent {
  const now = clock();
  const agent = loadAgentByToken(store, hashToken(token), originOf(config, req), now);
  if (agent && !hasExpired(agent.connection, now)) return agent;
  throw new Refusal(
    'unauthorized',
    'This access token has expired, was revoked, or is for another address.',
    'Refresh it, or connect the app again.',
  );
}
