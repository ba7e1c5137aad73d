import type { Request } from 'express';
import { type Config, isLoopback } from '../../config.ts';
import { Refusal } from '../../engine/refusal.ts';

/** The address to which a secret may be led. Unlike `originOf`, it is never one that the requester chose. */
export function ownOrigin(config: Config, req: Request): string {
  if (config.url) return config.url;
  if (!isLoopback(config.host)) {
    const hint = 'Sign in with your PIN. Whoever runs the server must set OURLIST_URL.';
    throw new Refusal('unavailable', 'This server does not know its own address.', hint);
  }
  // Cookies go by host name, so a browser that came to localhost must come back to it.
  const host = req.hostname === 'localhost' ? 'localhost' : config.host.replace('::1', '[::1]');
  return `http://${host}:${req.socket.localPort}`;
}
