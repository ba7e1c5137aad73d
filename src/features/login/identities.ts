import { SIGN_IN_SETTINGS_PATH } from '../../auth/passkeys.ts';
import { notify } from '../../domain/notifications.ts';
import type { Context, Services } from '../../engine/context.ts';
import { Refusal } from '../../engine/refusal.ts';
import { MINUTE } from '../../lib/time/durations.ts';

const EMAIL = 'email';

/** How long each step may take: using a link, coming back from the provider, setting a forgotten PIN after a link. */
export const STEP_MINUTES = 15;
export const STEP_TIME = STEP_MINUTES * MINUTE;

/** For how long after signing in at the provider someone may set a forgotten PIN. */
export const MAX_AUTH_AGE_MINUTES = 5;

const MAX_PER_MEMBER = 10;

/** Who someone has proved to be. `label` is only ever shown: a provider may let anyone claim any address. */
interface Identity {
  issuer: string;
  subject: string;
  label: string;
}

/** An identity that a visitor has just proved, and until when that lets them set a forgotten PIN. */
export interface VerifiedIdentity {
  identity: Identity;
  recoverUntil: number;
}

export interface LinkedIdentity extends Identity {
  id: number;
  addedAt: number;
}

/** A member whom an identity signs in. */
export interface LinkedMember {
  identityId: number;
  memberId: number;
  name: string;
  room: string;
}

export function emailIdentity(address: string): Identity {
  return { issuer: EMAIL, subject: address, label: address };
}

export function identitiesOf({ store, member }: Context): LinkedIdentity[] {
  return store.all('SELECT id, issuer, subject, label, addedAt FROM identities WHERE memberId = ?', member.id);
}

export function membersOf({ store }: Services, { issuer, subject }: Identity): LinkedMember[] {
  return store.all(
    `SELECT i.id AS identityId, i.memberId, m.name, r.name AS room
     FROM identities i JOIN members m ON m.id = i.memberId JOIN rooms r ON r.id = m.roomId
     WHERE i.issuer = ? AND i.subject = ? ORDER BY i.id`,
    issuer,
    subject,
  );
}

/** Within a write. */
export function attach(ctx: Context, { issuer, subject, label }: Identity): void {
  const { store, member } = ctx;
  if (store.has('identities', { issuer, subject, memberId: member.id })) return;
  if (identitiesOf(ctx).length >= MAX_PER_MEMBER)
    throw new Refusal('conflict', `You have ${MAX_PER_MEMBER} other ways to sign in already. Remove one first.`);
  store.insert('identities', { memberId: member.id, issuer, subject, label, addedAt: ctx.now });
  notify(ctx, member.id, { text: `${label} can now sign in as you.`, url: SIGN_IN_SETTINGS_PATH });
}

/** Within a write. */
export function revokeIdentities({ store }: Context, memberId: number): void {
  store.delete('identities', { memberId });
  store.delete('mailedLinks', { memberId });
}
