import { humanAdmins, memberName } from '../domain/members.ts';
import { notify } from '../domain/notifications.ts';
import { createConnection } from '../engine/access/connections.ts';
import { type RateLimit, spend, spendOrRefuse } from '../engine/access/limits.ts';
import { write } from '../engine/changes/change.ts';
import type { Context, Services } from '../engine/context.ts';
import { invalidField, problem, Refusal } from '../engine/refusal.ts';
import { DAY } from '../lib/time/durations.ts';
import { refuseCommonPin } from './common-pins.ts';
import { newCode } from './secrets.ts';

/** A PIN that someone else chose is either a member's first, or took the place of another. */
export const TEMPORARY = { no: 0, first: 1, reset: 2 } as const;

export interface PinRow {
  roomId: number;
  hash: string;
  memberId: number;
  /** Set for an AI PIN. */
  connectionId: number | null;
  temporary: (typeof TEMPORARY)[keyof typeof TEMPORARY];
  /** 1 once "That PIN is taken" has given it away. */
  exposed: number;
}

type NewPin = Pick<PinRow, 'roomId' | 'memberId' | 'hash'> & Partial<Pick<PinRow, 'temporary'>>;

/** The PIN with which a member signs in, as opposed to their AI PINs. */
export function memberPin({ store }: Services, memberId: number): PinRow | undefined {
  return store.find<PinRow>('pins', { memberId, connectionId: null });
}

/** Whether someone besides its owner knows it. */
export function mustBeReplaced({ temporary, exposed }: PinRow): boolean {
  return Boolean(temporary || exposed);
}

/** A room's PINs share one salt, so that a sign-in costs one hash however many members there are. */
export async function hashPin(pin: string, salt: string): Promise<string> {
  const argon2 = await import('argon2');
  // OWASP's largest setting. malloc gives back a block above 32 MiB, whereas each thread would keep a smaller one.
  const options = { type: argon2.argon2id, memoryCost: 46 * 1024, timeCost: 1, parallelism: 1 } as const;
  const hash = await argon2.hash(pin.trim().normalize('NFC'), { ...options, salt: Buffer.from(salt), raw: true });
  return hash.toString('base64url');
}

/** Hashes a PIN that is about to be set, or refuses it as too common. */
export async function hashNewPin(pin: string, salt: string): Promise<string> {
  await refuseCommonPin(pin);
  return hashPin(pin, salt);
}

/** The room's secret, which salts its PINs and its codes. */
export function saltOf({ store }: Services, roomId: number): string {
  return String(store.value('SELECT pinSalt FROM rooms WHERE id = ?', roomId));
}

/** `hashNewPin`, for a room that exists. */
export function hashRoomPin(services: Services, roomId: number, pin: string): Promise<string> {
  return hashNewPin(pin, saltOf(services, roomId));
}

/**
 * Within a write: sets a member's PIN. Being told that a PIN is taken gives someone's away, so each `setter`
 * ("member:4", "invitation:9") gets few tries. `personId` is the member who typed it: matching one of their own PINs
 * exposes nothing.
 */
export function setPin(services: Services, pin: NewPin, setter: string, personId?: number): void {
  const { store } = services;
  const tries: RateLimit = { key: `set-pin:${setter}`, max: 10, windowMs: DAY };
  spendOrRefuse(services, tries, 'There have been too many tries at setting a PIN today.');
  const holder = store.find<PinRow>('pins', { roomId: pin.roomId, hash: pin.hash });
  const isPresentPin = holder?.memberId === pin.memberId && !holder.connectionId;
  if (holder && !isPresentPin) {
    const message = 'That PIN is taken. Choose another.';
    const afterRollback = (): void => {
      spend(services, tries);
      if (holder.memberId !== personId) expose(services, holder);
    };
    throw new Refusal('conflict', message, 'Give a different pin.', {
      problems: [problem('pin', message)],
      afterRollback,
    });
  }
  if (holder?.exposed || (holder?.temporary && pin.memberId === personId))
    throw invalidField('pin', 'Someone else knows that PIN. Choose a different one.');
  store.delete('pins', { memberId: pin.memberId, connectionId: null });
  store.insert('pins', pin);
}

function expose(services: Services, { roomId, hash, memberId, connectionId, temporary }: PinRow): void {
  const { store } = services;
  if (!store.run('UPDATE pins SET exposed = 1 WHERE roomId = ? AND hash = ? AND NOT exposed', roomId, hash)) return;
  const warning = connectionId
    ? { text: 'Someone tried to set a PIN that is one of your AI PINs. Revoke it.', url: '/settings/agents' }
    : { text: 'Someone tried to set a PIN that is the same as yours. Change your PIN.', url: '/settings/me/pin' };
  notify(services, memberId, warning);
  if (temporary !== TEMPORARY.first) return;
  // Its owner has no known browser yet, and so cannot sign in to read that.
  const name = memberName(services, memberId);
  const text = `Someone tried to set the PIN that ${name} was given, so it no longer works. Set a new one.`;
  for (const { id } of humanAdmins(services, roomId))
    notify(services, id, { text, url: `/settings/people/${memberId}` });
}

/** Makes a PIN that signs in as this member's AI and nothing else. Returns it. Only its hash is stored. */
export async function createAiPin(person: Context, name: string): Promise<string> {
  const pin = [newCode(4), newCode(4), newCode(4)].join('-');
  const hash = await hashRoomPin(person, person.room.id, pin);
  await write(person, (ctx) => {
    const connectionId = createConnection(ctx, { memberId: ctx.member.id, kind: 'ai_pin', name });
    ctx.store.insert('pins', { roomId: ctx.room.id, hash, memberId: ctx.member.id, connectionId });
  });
  return pin;
}
