import type { Request } from 'express';
import type { Config } from '../../config.ts';
import { Refusal } from '../../engine/refusal.ts';
import { httpOrigin, isLoopback } from '../../lib/hosts.ts';

/** The origin for links and redirects that carry a secret. Unlike `originOf`, it never comes from the Host header. */
export function trustedOrigin(config: Config, req: Request): string {
  if (config.url) return config.url;
  if (!isLoopback(config.host)) {
    const advice = 'Sign in with your PIN. Whoever runs the server must set OURLIST_URL.';
    throw new Refusal('unavailable', `This server does not know its own address. ${advice}`);
  }
  // Cookies go by host name, so a browser that came to localhost must come back to it.
  return httpOrigin(req.hostname === 'localhost' ? 'localhost' : config.host, Number(req.socket.localPort));
}
