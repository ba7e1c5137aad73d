import { PATHS } from '../../auth/oauth/constants.ts';
import { isLoopback } from '../../lib/hosts.ts';
import type { Arrival } from '../../surfaces/probe/index.ts';
import { FORGED_ADDRESS } from './address.ts';
import { type Finding, fault, ok, skipped, warning } from './finding.ts';
import { jsonBody, request, requestProbe, type Target } from './request.ts';

const EVENT_WAIT_SECONDS = 4;
const UPLOAD_MB = 11;
const FORGEABLE = 'Visitors can claim any address, and so escape the lock-out';

/** Without the prefix that maps IPv4 into IPv6. */
const unmapped = (address: string): string => address.replace(/^::ffff:/, '');

export function checkForwarding({ origin }: Target, { trustProxy, peer, forwardedFor, believed }: Arrival): Finding {
  const added = forwardedFor.filter((address) => address !== FORGED_ADDRESS).map(unmapped);
  const isForgeable = believed[0] === FORGED_ADDRESS;
  if (added.length === 0) {
    if (!trustProxy && origin.startsWith('http:')) return skipped('No proxy shows itself.');
    return fault(
      `No proxy adds the visitor's address. ${isForgeable ? FORGEABLE : 'All visitors share one lock-out'}.`,
      'Have the proxy set X-Forwarded-For. For nginx: proxy_set_header X-Forwarded-For $remote_addr; With no proxy, unset OURLIST_TRUST_PROXY.',
    );
  }
  const proxies = [...added.slice(1), unmapped(peer)].map((address) => (isLoopback(address) ? 'loopback' : address));
  const fix = `Restart the server with OURLIST_TRUST_PROXY=${[...new Set(proxies)].join()}.`;
  if (believed.length < added.length)
    return fault('The address that the proxy forwards is not believed, so all visitors share one lock-out.', fix);
  if (isForgeable && Number(trustProxy) > added.length)
    return fault(`OURLIST_TRUST_PROXY counts more proxies than there are. ${FORGEABLE}.`, fix);
  const visitor = added[0] as string;
  // A doctor on the proxy's own machine is rightly believed.
  if (isForgeable && !isLoopback(visitor) && visitor !== unmapped(peer))
    return warning(`Whoever visits from ${visitor} is trusted as a proxy, and can claim any address.`, fix);
  return ok(`Visitors are told apart. This one came from ${visitor}.`);
}

export async function checkEvents(target: Target): Promise<Finding> {
  const signal = AbortSignal.timeout(EVENT_WAIT_SECONDS * 1000);
  const arrives = async (): Promise<boolean> => {
    const { body } = await requestProbe(target, '/events', { headers: { Accept: 'text/event-stream' }, signal });
    let text = '';
    for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      text += chunk;
      if (/^event: ?probe/m.test(text)) return true;
    }
    return false;
  };
  if (await arrives().catch(() => false)) return ok('Events arrive as they are sent.');
  return fault(
    `No event arrived within ${EVENT_WAIT_SECONDS} seconds, so scripts get no stream, and pages show others' changes late.`,
    "Keep the proxy from buffering or compressing text/event-stream. For nginx: proxy_buffering off; Cloudflare's quick tunnels carry no event streams: use a named one.",
  );
}

export async function checkUploads(target: Target): Promise<Finding> {
  const options = { method: 'POST', body: Buffer.alloc(UPLOAD_MB * 2 ** 20), signal: AbortSignal.timeout(60_000) };
  const response = await requestProbe(target, '', options).catch(() => undefined);
  if ((await jsonBody<{ arrival: Arrival }>(response)).arrival) return ok(`${UPLOAD_MB} MB get through.`);
  return fault(
    `An upload of ${UPLOAD_MB} MB ${response ? `was refused (${response.status})` : 'was cut off, or took over a minute'}, so large imports will fail.`,
    `Raise the proxy's limit. For nginx: client_max_body_size ${UPLOAD_MB}m;`,
  );
}

/** Takes the steps by which an app finds out how to sign in. */
export async function checkOAuth(target: Target, { hasAuthorization }: Arrival): Promise<Finding> {
  const { origin } = target;
  const resourcePath = `/.well-known/oauth-protected-resource${PATHS.resource}`;
  const documents = [
    [resourcePath, 'resource', origin + PATHS.resource],
    ['/.well-known/oauth-authorization-server', 'issuer', origin],
  ] as const;
  for (const [path, field, expected] of documents) {
    const found = (await jsonBody<Record<string, unknown>>(await request(target, path).catch(() => undefined)))[field];
    if (found !== expected) {
      return fault(
        `${path} ${found ? `names ${found}, not ${expected}` : 'does not come from this server'}, so apps cannot sign in.`,
        found
          ? `Restart the server with OURLIST_URL=${origin}, and clear any cache in front of it.`
          : 'Let the proxy pass /.well-known/ on. Rules for certificates or hidden files often catch it.',
      );
    }
  }
  const options = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: '{}' };
  const challenge = await request(target, PATHS.resource, options).catch(() => undefined);
  if (challenge?.status !== 401 || !challenge.headers.get('WWW-Authenticate')?.includes(origin + resourcePath)) {
    return fault(
      `${PATHS.resource} does not tell apps where to sign in.`,
      'Let the proxy pass its 401 reply on, with the WWW-Authenticate header.',
    );
  }
  if (hasAuthorization) return ok('Apps can find out how to sign in.');
  return fault('The proxy drops the Authorization header, so no key or app works.', 'Let it pass that header on.');
}
