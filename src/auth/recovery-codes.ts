import type { Services } from '../engine/context.ts';
import { derivedCode, hashToken, readCode } from './secrets.ts';

/** 99 bits, so that a fast hash is enough to store it. */
const LENGTH = 20;

interface RecoveryCodeRow {
  memberId: number;
  hash: string;
  createdAt: number;
}

/** In groups of four, to be written down. */
export function deriveRecoveryCode(secret: string, seed: string): string {
  return derivedCode(secret, `recovery code ${seed}`, LENGTH).replace(/.{4}(?!$)/g, '$&-');
}

export function recoveryCodeOf({ store }: Services, memberId: number): RecoveryCodeRow | undefined {
  return store.find<RecoveryCodeRow>('recoveryCodes', { memberId });
}

export function findRecoveryCode({ store }: Services, typed: string): RecoveryCodeRow | undefined {
  return store.find<RecoveryCodeRow>('recoveryCodes', { hash: hashToken(readCode(typed)) });
}

/** Within a write: takes the place of any that the member had. */
export function setRecoveryCode({ store, clock }: Services, memberId: number, code: string): void {
  store.delete('recoveryCodes', { memberId });
  store.insert('recoveryCodes', { memberId, hash: hashToken(readCode(code)), createdAt: clock() });
}
