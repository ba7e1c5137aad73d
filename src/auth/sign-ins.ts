import { revokeConnection } from '../engine/access/connections.ts';
import type { Context, Services } from '../engine/context.ts';
import { endSessions } from './session-store.ts';

/** Who a browser is signed in as. */
export interface SignIn {
  memberId: number;
  /** `choosing` has proved who it is and has yet to pick Human or AI. */
  mode: 'choosing' | 'human' | 'ai';
  /** The AI session or AI PIN. While choosing, it means that an AI PIN was used. */
  connectionId?: number;
  /** While choosing: a digest of the hash of the PIN that was given, if one was. */
  pinDigest?: string;
  /** A person's sign-in has none: it lasts from the last visit. */
  endsAt?: number;
  /** Set by a sign-in without a PIN: until when the person may set one without giving the old. */
  recovery?: { identityId: number; until: number };
  /** The User-Agent, to tell sign-ins apart by. */
  device: string;
}

declare module 'express-session' {
  interface SessionData {
    signIn?: SignIn;
  }
}

/** Within a write: ends a member's sign-ins and AI sessions, except the connection `keptConnectionId`. */
export function endSignIns(services: Services, memberId: number, keptConnectionId = 0): void {
  endSessions(services, "memberId = ? AND data ->> '$.signIn.connectionId' IS NOT ?", memberId, keptConnectionId);
  const sql = "SELECT id FROM connections WHERE memberId = ? AND kind = 'ai_session' AND id != ?";
  for (const id of services.store.values<number>(sql, memberId, keptConnectionId)) revokeConnection(services, id);
}

/** Within a write. */
export function revokePasskeysAndRecoveryCode({ store }: Services, memberId: number): void {
  for (const table of ['passkeys', 'recoveryCodes']) store.delete(table, { memberId });
}

/** Within a write. The browser agent stays: it has no secret, and works only where its person is signed in. */
export function revokeOtherCredentials(ctx: Context): void {
  const sql = "SELECT id FROM connections WHERE memberId = ? AND kind != 'browser' AND revokedAt IS NULL";
  for (const id of ctx.store.values<number>(sql, ctx.member.id)) revokeConnection(ctx, id);
  for (const feature of ctx.registry.features) feature.revokeCredentials?.(ctx, ctx.member.id);
}
