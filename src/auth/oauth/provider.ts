import { generateKeyPairSync } from 'node:crypto';
import Provider, { type Configuration, errors, interactionPolicy } from 'oidc-provider';
import { seconds } from '../../engine/access/limits.ts';
import type { Services } from '../../engine/context.ts';
import { DAY } from '../../lib/time/durations.ts';
import { storedSecret } from '../secrets.ts';
import { SqliteAdapter } from './adapter.ts';
import { ACCESS_TOKEN_PREFIX, GRANT_TYPES, LIFETIMES, PATHS, SCOPES } from './constants.ts';
import { fetchDocument } from './documents.ts';

type Middleware = Parameters<Provider['use']>[0];

const { Check, Prompt } = interactionPolicy;

export async function createProvider(services: Services, issuer: string): Promise<Provider> {
  const { store, log } = services;
  const provider = new Provider(issuer, {
    ...configuration(issuer),
    adapter: (kind) => new SqliteAdapter(services, issuer, kind),
    fetch: (url, options) => fetchDocument(services, String(url), options),
    // Nothing is signed, as there are no ID tokens, but the provider insists on a key.
    jwks: { keys: [JSON.parse(await storedSecret(store, 'oauthSigningKey', newSigningKey))] },
    cookies: { keys: [await storedSecret(store, 'oauthCookieSecret')], long: { path: PATHS.authorization } },
  });
  provider.proxy = true;
  provider.use(forwardedFrom(new URL(issuer)));
  provider.use(prefixAccessToken);
  return provider.on('server_error', (_ctx, error) => log.error({ err: error }, 'An OAuth request failed'));
}

/** As for the rest of the site, the public address decides links and Secure cookies, whatever a proxy sends. */
function forwardedFrom({ protocol, host }: URL): Middleware {
  return (ctx, next) => {
    Object.assign(ctx.headers, { 'x-forwarded-proto': protocol.slice(0, -1), 'x-forwarded-host': host });
    return next();
  };
}

/** The prefix tells an access token from a key, even once its row is gone. `SqliteAdapter` stores the token with it. */
const prefixAccessToken: Middleware = async (ctx, next) => {
  await next();
  const body = ctx.body as { access_token?: string } | undefined;
  if (body?.access_token) body.access_token = ACCESS_TOKEN_PREFIX + body.access_token;
};

function newSigningKey(): string {
  return JSON.stringify(generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ format: 'jwk' }));
}

/** Plain OAuth 2.1 for public clients, with one resource and a person's consent every time. */
function configuration(issuer: string): Configuration {
  const resource = issuer + PATHS.resource;
  const off = { enabled: false };
  const unanswered = new Check('unanswered', 'A person must consent.', (ctx) => !ctx.oidc.result?.consent);
  return {
    routes: {
      authorization: PATHS.authorization,
      registration: PATHS.registration,
      token: PATHS.token,
      revocation: PATHS.revocation,
    },
    responseTypes: ['code'],
    clientAuthMethods: ['none'],
    clientDefaults: {
      // Allows an app's own scheme, and loopback on any port.
      application_type: 'native',
      token_endpoint_auth_method: 'none',
      grant_types: GRANT_TYPES,
      response_types: ['code'],
      id_token_signed_response_alg: 'ES256',
    },
    clientBasedCORS: () => true,
    features: {
      devInteractions: off,
      dPoP: off,
      pushedAuthorizationRequests: off,
      rpInitiatedLogout: off,
      userinfo: off,
      registration: { enabled: true, issueRegistrationAccessToken: false },
      clientIdMetadataDocument: { enabled: true, ack: 'draft-03', cacheDuration: { min: 300, max: seconds(DAY) } },
      revocation: { enabled: true, allowedPolicy: (_ctx, client, token) => token.clientId === client.clientId },
      resourceIndicators: {
        enabled: true,
        defaultResource: () => resource,
        useGrantedResource: () => true,
        getResourceServerInfo(_ctx, wanted) {
          if (wanted !== resource) throw new errors.InvalidTarget(`the only resource here is ${resource}`);
          return { scope: SCOPES.join(' '), accessTokenFormat: 'opaque' };
        },
      },
    },
    interactions: {
      policy: [new Prompt({ name: 'consent' }, unanswered)],
      url: (_ctx, { uid }) => `${PATHS.consent}/${uid}`,
    },
    findAccount: (_ctx, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    expiresWithSession: () => false,
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    ttl: {
      Interaction: seconds(LIFETIMES.consent),
      AuthorizationCode: seconds(LIFETIMES.code),
      AccessToken: seconds(LIFETIMES.accessToken),
      RefreshToken: seconds(LIFETIMES.refreshToken),
      // Its row decides: a grant lasts as long as its newest refresh token.
      Grant: seconds(36_500 * DAY),
      Session: 1,
    },
    // `surfaces/oauth/authorize.ts` shows the error on one of the site's own pages.
    renderError(ctx, { error }, { cause }) {
      ctx.respond = false;
      Object.assign(ctx.res, { oauthError: { error, cause } });
    },
  };
}
