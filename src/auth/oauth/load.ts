import type Provider from 'oidc-provider';
import type { Services } from '../../engine/context.ts';

// Without a public address the issuer is whichever IP address and port a request names.
const MOST_ISSUERS = 4;

const loaded = new WeakMap<Services, Map<string, Promise<Provider>>>();

/** The OAuth provider for this origin. Its library is loaded by the first app that connects. */
export function providerFor(services: Services, issuer: string): Promise<Provider> {
  const providers = loaded.get(services) ?? new Map<string, Promise<Provider>>();
  loaded.set(services, providers);
  let provider = providers.get(issuer);
  if (!provider) {
    if (providers.size >= MOST_ISSUERS) providers.clear();
    provider = import('./provider.ts').then(({ createProvider }) => createProvider(services, issuer));
    providers.set(issuer, provider);
    provider.catch(() => providers.delete(issuer));
  }
  return provider;
}
