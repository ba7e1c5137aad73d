import type { Services } from '../engine/context.ts';
import { Lanes } from '../engine/lanes.ts';
import { type Allowance, exhaustedFor, spend, tooMany } from '../engine/limits.ts';
import { DAY, MINUTE } from '../engine/time.ts';
import { hashPin, type PinRow } from './pins.ts';
import { hashToken, readCode } from './secrets.ts';

const NO_ROOM_SALT = 'there is no such room';

export interface PinAttempt {
  code: string;
  pin: string;
  address: string;
  /** Set if a person has signed in to this room from this browser before. */
  browser?: { id: string; memberId: number };
}

// Hashed, in case what was typed as the code is a PIN.
function prefix(code: string): string {
  return `pin:${hashToken(readCode(code))}:`;
}

function wholeRoom(code: string): Allowance {
  return { key: `${prefix(code)}all`, most: 30, window: DAY };
}

function allowances({ code, address, browser }: PinAttempt): Allowance[] {
  const brief = {
    key: `${prefix(code)}${browser ? `browser:${browser.id}` : `address:${address}`}`,
    most: 5,
    window: 15 * MINUTE,
  };
  // A member's browsers share a daily count, or signing in again and again would mint tries without end.
  const daily = browser ? { ...wholeRoom(code), key: `${prefix(code)}browsers:${browser.memberId}` } : wholeRoom(code);
  return [brief, daily];
}

const hashing = new Lanes('Too many sign-ins at once.');

/**
 * Whose PIN this is, if `accept` takes it; anything else counts as a wrong try. An unknown room takes the same
 * path as a wrong PIN, so that neither words nor time tell them apart.
 */
export function checkPin(
  services: Services,
  attempt: PinAttempt,
  accept: (pin: PinRow) => boolean = () => true,
): Promise<PinRow | undefined> {
  const { store } = services;
  const limits = allowances(attempt);
  const refuseIfLocked = (): void => {
    const wait = Math.max(...limits.map((limit) => exhaustedFor(services, limit)));
    if (wait) throw tooMany('There have been too many wrong PINs.', wait);
  };
  return hashing.inTurn(attempt.browser?.id ?? attempt.address, async () => {
    refuseIfLocked();
    const room = store.find<{ id: number; pinSalt: string }>('rooms', { code: readCode(attempt.code) });
    const hash = await hashPin(attempt.pin, room?.pinSalt ?? NO_ROOM_SALT);
    return store.write(() => {
      // Again, since other tries may have ended while this one was being hashed.
      refuseIfLocked();
      const pin = store.find<PinRow>('pins', { roomId: room?.id ?? 0, hash });
      if (pin && accept(pin)) return pin;
      for (const limit of limits) spend(services, limit);
      return undefined;
    });
  });
}

export function isLockedOut(services: Services, code: string): boolean {
  return exhaustedFor(services, wholeRoom(code)) > 0;
}

/** Within a write: forgets the room's wrong tries. */
export function liftLockout({ store }: Services, code: string): void {
  store.run("DELETE FROM counters WHERE key > :prefix AND key < :prefix || '~'", { prefix: prefix(code) });
}
