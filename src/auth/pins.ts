import { notify } from '../common/notifications.ts';
import { write } from '../engine/change.ts';
import { createConnection } from '../engine/connections.ts';
import type { Context, Services } from '../engine/context.ts';
import { type Allowance, spend, spendOrRefuse } from '../engine/limits.ts';
import { Refusal } from '../engine/refusal.ts';
import { DAY } from '../engine/time.ts';
import { newCode } from './secrets.ts';

export interface PinRow {
  roomId: number;
  hash: string;
  memberId: number;
  /** Set for an AI PIN. */
  connectionId: number | null;
}

/** A room's PINs share one salt, so that a sign-in costs one hash however many members there are. */
export async function hashPin(pin: string, salt: string): Promise<string> {
  const argon2 = await import('argon2');
  // OWASP's largest setting. malloc gives back a block above 32 MiB, whereas each thread would keep a smaller one.
  const options = { type: argon2.argon2id, memoryCost: 46 * 1024, timeCost: 1, parallelism: 1 } as const;
  const hash = await argon2.hash(pin.trim().normalize('NFC'), { ...options, salt: Buffer.from(salt), raw: true });
  return hash.toString('base64url');
}

export function hashRoomPin({ store }: Services, roomId: number, pin: string): Promise<string> {
  return hashPin(pin, String(store.value('SELECT pinSalt FROM rooms WHERE id = ?', roomId)));
}

/**
 * Within a write: makes this a member's own PIN. Being told that a PIN is taken gives someone's away, so each
 * `setter` ("member:4", "invitation:9") gets few tries, and the owner is warned.
 */
export function setPin(services: Services, pin: Omit<PinRow, 'connectionId'>, setter: string): void {
  const { store } = services;
  const tries: Allowance = { key: `set-pin:${setter}`, most: 10, window: DAY };
  spendOrRefuse(services, tries, 'There have been too many tries at setting a PIN today.');
  store.delete('pins', { memberId: pin.memberId, connectionId: null });
  const holder = store.find<PinRow>('pins', { roomId: pin.roomId, hash: pin.hash });
  if (!holder) return void store.insert('pins', pin);

  const message = 'That PIN is taken.';
  const aftermath = (): void => {
    spend(services, tries);
    // The holder may have been added by the very change that is now rolled back.
    if (!store.find('members', { id: holder.memberId })) return;
    const warning = holder.connectionId
      ? { text: 'Someone tried to set a PIN that is one of your AI PINs. Revoke it.', url: '/settings/agents' }
      : { text: 'Someone tried to set a PIN that is the same as yours. Change your PIN.', url: '/settings/me' };
    notify(services, holder.memberId, warning);
  };
  throw new Refusal('conflict', message, 'Choose another.', { problems: [{ field: 'pin', message }], aftermath });
}

/** Makes a PIN that signs in as this member's AI and nothing else. Returns it, for the only time. */
export async function createAiPin(person: Context, name: string): Promise<string> {
  const pin = [newCode(4), newCode(4), newCode(4)].join('-');
  const hash = await hashRoomPin(person, person.room.id, pin);
  await write(person, (ctx) => {
    const connectionId = createConnection(ctx, { memberId: ctx.member.id, kind: 'ai_pin', name });
    ctx.store.insert('pins', { roomId: ctx.room.id, hash, memberId: ctx.member.id, connectionId });
  });
  return pin;
}
