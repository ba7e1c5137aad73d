import type { Configuration, IDToken } from 'openid-client';
import { newToken } from '../../auth/secrets.ts';
import type { Config } from '../../config.ts';
import type { Services } from '../../engine/context.ts';
import { Refusal } from '../../engine/refusal.ts';
import { isLoopback } from '../../lib/hosts.ts';
import { clip } from '../../lib/text/wording.ts';
import { MINUTE } from '../../lib/time/durations.ts';
import { MAX_AUTH_AGE_MINUTES, type VerifiedIdentity } from './identities.ts';

const TIMEOUT_SECONDS = 10;

/** What ties the provider's answer to the browser that asked. */
export interface Checks {
  expectedState: string;
  expectedNonce: string;
  pkceCodeVerifier: string;
}

/** The operator's OpenID Connect provider. Nothing is loaded or fetched before its first use. */
export class OidcClient {
  readonly #services: Services;
  readonly #settings: NonNullable<Config['oidc']>;
  #configuration: Configuration | undefined;

  constructor(services: Services, settings: NonNullable<Config['oidc']>) {
    this.#services = services;
    this.#settings = settings;
  }

  get name(): string {
    return this.#settings.name;
  }

  /** Where to send the browser, and what to check when it comes back. */
  async begin(redirectUri: string): Promise<{ url: string; checks: Checks }> {
    const client = await import('openid-client');
    const checks = {
      expectedState: newToken(),
      expectedNonce: newToken(),
      pkceCodeVerifier: client.randomPKCECodeVerifier(),
    };
    const url = client.buildAuthorizationUrl(await this.#discover(), {
      redirect_uri: redirectUri,
      scope: 'openid email',
      // Otherwise an AI that controls this browser could use the session that is open at the provider.
      prompt: 'login',
      // Obliges the provider to say, as `auth_time`, when that was.
      max_age: String(MAX_AUTH_AGE_MINUTES * 60),
      state: checks.expectedState,
      nonce: checks.expectedNonce,
      code_challenge: await client.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, checks };
  }

  /** Exchanges the authorization code in the callback URL for the identity. */
  async finish(returned: URL, checks: Checks): Promise<VerifiedIdentity> {
    const client = await import('openid-client');
    const configuration = await this.#discover();
    try {
      const tokens = await client.authorizationCodeGrant(configuration, returned, checks);
      const { iss, sub, email, auth_time = 0 } = tokens.claims() as IDToken;
      const address =
        email ?? (await client.fetchUserInfo(configuration, tokens.access_token, sub).catch(() => undefined))?.email;
      const label = typeof address === 'string' ? `${clip(address, 254)} (${this.name})` : `Your ${this.name} account`;
      const age = Math.max(0, Date.now() - auth_time * 1000);
      const recoverUntil = this.#services.clock() + MAX_AUTH_AGE_MINUTES * MINUTE - age;
      return { identity: { issuer: iss, subject: sub, label }, recoverUntil };
    } catch (error) {
      if (!(error instanceof client.AuthorizationResponseError)) this.#logFailure(error);
      throw new Refusal('unauthorized', `${this.name} did not confirm who you are. Try again, or use your PIN.`);
    }
  }

  async #discover(): Promise<Configuration> {
    const client = await import('openid-client');
    const { clientId, clientSecret } = this.#settings;
    const issuer = new URL(this.#settings.issuer);
    const authentication = clientSecret ? client.ClientSecretPost(clientSecret) : client.None();
    const options = {
      timeout: TIMEOUT_SECONDS,
      execute: isLoopback(issuer.hostname) ? [client.allowInsecureRequests] : [],
    };
    this.#configuration ??= await client
      .discovery(issuer, clientId, undefined, authentication, options)
      .catch((error) => {
        this.#logFailure(error);
        throw new Refusal('unavailable', `${this.name} cannot be reached. Try again later, or use your PIN.`);
      });
    return this.#configuration;
  }

  /** Leaves out the error's cause, which may hold tokens. */
  #logFailure(failure: unknown): void {
    const { message, code, error } = failure as Record<string, unknown>;
    this.#services.log.error({ reason: message, code, error }, 'OpenID Connect failed. Check OURLIST_OIDC_*.');
  }
}
