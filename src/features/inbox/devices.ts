import { ECDH } from 'node:crypto';
import { isIP } from 'node:net';
import { z } from 'zod';
import { hashToken } from '../../auth/secrets.ts';
import type { Context } from '../../engine/context.ts';
import { line } from '../../engine/input/fields.ts';
import { Refusal } from '../../engine/refusal.ts';
import { withoutBrackets } from '../../lib/hosts.ts';

const MAX_DEVICES = 20;
const LOCAL_NAME = /^[^.]*$|\.(localhost|local|internal|lan|home\.arpa)$/;

/** The condition that the device `d` is still signed in at `:now`. */
export const SIGNED_IN =
  'EXISTS (SELECT 1 FROM sessions s WHERE s.id = d.sessionId AND s.data IS NOT NULL AND s.expiresAt > :now)';

/** What can be told without connecting. Where a name leads is checked at each connection: see `transport.ts`. */
export function isPushAddress(endpoint: string): boolean {
  if (!URL.canParse(endpoint)) return false;
  const { protocol, hostname, username, password } = new URL(endpoint);
  const host = withoutBrackets(hostname).replace(/\.+$/, '');
  return protocol === 'https:' && !username && !password && !isIP(host) && !LOCAL_NAME.test(host);
}

function isPublicKey(key: string): boolean {
  try {
    return ECDH.convertKey(key, 'prime256v1', 'base64url', 'base64url') === key;
  } catch {
    return false;
  }
}

export const subscription = z.strictObject({
  endpoint: line(2000).refine(isPushAddress, 'A push address must be https, on a public host name.'),
  p256dh: line(100).refine(isPublicKey, 'p256dh must be an uncompressed P-256 key, in base64url.'),
  auth: line(100).refine((auth) => /^[\w-]{22}$/.test(auth), 'auth must be 16 bytes, in base64url.'),
});

export interface Device {
  id: number;
  userAgent: string;
  createdAt: number;
  /** 1 for the browser that asks. */
  current: number;
}

export function devicesOf({ store, member, now }: Context, cookieId: string): Device[] {
  return store.all<Device>(
    `SELECT id, userAgent, createdAt, sessionId IS (SELECT id FROM sessions WHERE hash = :hash) AS current
     FROM pushDevices d WHERE memberId = :member AND ${SIGNED_IN} ORDER BY id`,
    { member: member.id, now, hash: hashToken(cookieId) },
  );
}

/** Within a write. A browser has one subscription, so this replaces what the same browser or sign-in had before. */
export function addDevice(
  ctx: Context,
  cookieId: string,
  device: z.output<typeof subscription> & { userAgent: string },
): void {
  const { store, member, now } = ctx;
  const sessionId = store.value<number>('SELECT id FROM sessions WHERE hash = ?', hashToken(cookieId));
  if (!sessionId) throw new Refusal('unauthorized', 'This sign-in has ended. Sign in again.');
  store.run('DELETE FROM pushDevices WHERE endpoint = ? OR sessionId = ?', device.endpoint, sessionId);
  if (devicesOf(ctx, cookieId).length >= MAX_DEVICES) {
    throw new Refusal('conflict', `Notifications are on for ${MAX_DEVICES} devices already. Turn one off first.`);
  }
  store.insert('pushDevices', { ...device, memberId: member.id, sessionId, createdAt: now });
}
