import { notify } from '../domain/notifications.ts';
import type { Context, Services } from '../engine/context.ts';
import { Refusal } from '../engine/refusal.ts';

export const SIGN_IN_SETTINGS_PATH = '/settings/sign-in';

const MAX_PER_MEMBER = 10;

export interface Passkey {
  id: number;
  memberId: number;
  credentialId: string;
  rpId: string;
  /** COSE, in base64url. */
  publicKey: string;
  counter: number;
  /** JSON. */
  transports: string;
  /** Of the browser in which it was added. */
  userAgent: string;
  addedAt: number;
  usedAt: number | null;
}

export type NewPasskey = Pick<Passkey, 'credentialId' | 'rpId' | 'publicKey' | 'counter' | 'transports'>;

/** All of a member's, or those that work at one host name. */
export function passkeysOf({ store }: Services, memberId: number, rpId?: string): Passkey[] {
  const sql = 'SELECT * FROM passkeys WHERE memberId = ? AND rpId = ifnull(?, rpId) ORDER BY id';
  return store.all<Passkey>(sql, memberId, rpId ?? null);
}

export function checkPasskeyLimit(ctx: Context): void {
  if (passkeysOf(ctx, ctx.member.id).length >= MAX_PER_MEMBER)
    throw new Refusal('conflict', `You have ${MAX_PER_MEMBER} passkeys already. Remove one first.`);
}

/** Within a write. */
export function addPasskey(ctx: Context, passkey: NewPasskey, userAgent: string): void {
  const { store, member, now } = ctx;
  checkPasskeyLimit(ctx);
  if (store.has('passkeys', { credentialId: passkey.credentialId }))
    throw new Refusal('conflict', 'That passkey has been added already.');
  store.insert('passkeys', { ...passkey, memberId: member.id, userAgent, addedAt: now });
  notify(ctx, member.id, { text: 'A new passkey can now sign in as you.', url: SIGN_IN_SETTINGS_PATH });
}
