import { isIP } from 'node:net';
import type { Request } from 'express';
import type { Ceremony, RelyingParty } from '../../auth/webauthn.ts';
import type { Config } from '../../config.ts';
import { Refusal } from '../../engine/refusal.ts';
import { withoutBrackets } from '../../lib/hosts.ts';
import { originOf } from '../http/origin.ts';
import type { Site } from '../site.ts';

/** Starts the value of a PIN field that holds a passkey's response instead. See assets/scripts/passkeys.js. */
const RESPONSE_PREFIX = 'passkey:';
const MAX_PIN_LENGTH = 64;

/** Nothing where browsers allow no passkeys: they need https with a host name, or localhost. */
export function relyingParty(config: Config, req: Request): RelyingParty | undefined {
  const { protocol, hostname, origin } = URL.parse(originOf(config, req)) ?? {};
  if (!hostname || !origin || isIP(withoutBrackets(hostname))) return undefined;
  // Behind https there is a proxy, which may have rewritten the Host header.
  const isAllowed = protocol === 'https:' || (hostname === 'localhost' && req.hostname === 'localhost');
  return isAllowed ? { rpId: hostname, origin } : undefined;
}

/** Confirming and adding are tied to the session, so that a challenge ends with it. */
export function ceremonyFor({ engine, secret }: Site, req: Request, purpose: 'sign in' | 'confirm' | 'add'): Ceremony {
  const party = relyingParty(engine.config, req);
  if (!party) throw new Refusal('conflict', 'Passkeys do not work at this address. Use your PIN.');
  return { ...party, secret, purpose: purpose === 'sign in' ? purpose : `${purpose} ${req.sessionID}` };
}

export function passkeyResponseIn(pinField: string): string | undefined {
  const isResponse = pinField.startsWith(RESPONSE_PREFIX) && pinField.length > MAX_PIN_LENGTH;
  return isResponse ? pinField.slice(RESPONSE_PREFIX.length) : undefined;
}
