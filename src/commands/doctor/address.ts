import { isLoopback } from '../../lib/hosts.ts';
import { type Arrival, WRONG_TOKEN } from '../../surfaces/probe/index.ts';
import { type Finding, fault, ok, skipped, warning } from './finding.ts';
import { jsonBody, requestProbe, type Target } from './request.ts';

/** What a visitor might claim as their address. It is reserved for documentation, so no proxy would add it. */
export const FORGED_ADDRESS = '192.0.2.1';

export const NOT_REACHED = skipped('This needs the address to reach the server.');

const TLS_ERROR = /CERT|SSL|TLS|SIGNATURE|EPROTO/;
const DNS_ADVICE = "Point the name at your proxy or tunnel, and that at this server's HOST and PORT.";

interface AddressCheck {
  address: Finding;
  https: Finding;
  /** Set if this server answered. */
  arrival?: Arrival;
}

function noAnswer({ origin }: Target, error: Error): AddressCheck {
  const { code = error.name, message } = (error.cause ?? error) as NodeJS.ErrnoException;
  if (TLS_ERROR.test(code)) {
    return {
      address: skipped('This needs https to work.'),
      https: fault(
        `${origin} has no certificate that this machine accepts: ${message.trim()} (${code}).`,
        'Give the proxy a valid certificate for this name, with its whole chain. Caddy gets one by itself once ports 80 and 443 reach it.',
      ),
    };
  }
  const address = /^(ENOTFOUND|EAI_)/.test(code)
    ? fault(`The name of ${origin} does not resolve.`, 'Add its DNS record. A new one can take some minutes.')
    : fault(
        `Nothing answers at ${origin} (${code}).`,
        isLoopback(new URL(origin).hostname)
          ? 'Start the server. If it runs on another port, set PORT to that.'
          : 'Start the server and its proxy or tunnel, and open the port in the firewall and router. If a phone on mobile data gets through, your router only keeps this machine from reaching itself.',
      );
  return { address, https: NOT_REACHED };
}

function answeredByAnother({ origin }: Target, response: Response, error?: { code: string; message: string }): Finding {
  const { status, headers } = response;
  if (error?.message === WRONG_TOKEN) {
    return fault(
      `${origin} reaches an Ourlist with another data folder.`,
      `If that is the right server, set OURLIST_DATA to its folder. Otherwise: ${DNS_ADVICE}`,
    );
  }
  if (error?.code === 'forbidden') {
    return fault(
      `The Ourlist at ${origin} does not answer under the host name that it is sent.`,
      `Restart it with OURLIST_URL=${origin}, and let the proxy pass the Host header on unchanged.`,
    );
  }
  if (headers.has('Location')) {
    return fault(
      `${origin} redirects to ${headers.get('Location')?.split('?')[0]}.`,
      "If that is the server's real address, make it OURLIST_URL. If it is a sign-in page, take it away: AIs cannot pass it.",
    );
  }
  if (status >= 502)
    return fault(
      `The proxy at ${origin} cannot reach the server (${status}).`,
      'Start the server, and point the proxy at its HOST and PORT.',
    );
  return fault(
    `Something other than this server answers at ${origin} (${status}).`,
    `${DNS_ADVICE} After an upgrade, restart the server.`,
  );
}

function reached({ origin }: Target, { url }: Arrival): Finding {
  if (url === origin || (!url && origin.startsWith('http:'))) return ok(`${origin} reaches this server.`);
  return fault(
    `${origin} reaches this server, whose links and sign-in are for ${url ?? 'plain http'}.`,
    `Restart it with OURLIST_URL=${origin}.`,
  );
}

function checkScheme({ origin }: Target, arrival: Arrival | undefined): Finding {
  if (origin.startsWith('https:')) return ok('The certificate is valid.');
  const fix = 'Put an https proxy or tunnel in front, and set OURLIST_URL to its address.';
  if (!arrival) return NOT_REACHED;
  return arrival.url
    ? fault('The public address is plain http, so PINs and keys travel unencrypted.', fix)
    : warning('There is no public address. Claude, ChatGPT, and push and passkeys on phones need one with https.', fix);
}

/** Whether the address leads to this server, and over https. */
export async function checkAddress(target: Target): Promise<AddressCheck> {
  const headers = { 'X-Forwarded-For': FORGED_ADDRESS, Authorization: 'Bearer doctor' };
  const response = await requestProbe(target, '', { headers }).catch((error: Error) => error);
  if (response instanceof Error) return noAnswer(target, response);
  const { arrival, error } = await jsonBody<{ arrival: Arrival; error: { code: string; message: string } }>(response);
  const address = arrival ? reached(target, arrival) : answeredByAnother(target, response, error);
  return { address, https: checkScheme(target, arrival), arrival };
}
