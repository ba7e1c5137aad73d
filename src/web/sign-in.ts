import type { Request, Response } from 'express';
import type { SignIn } from '../auth/sign-ins.ts';
import { type Actor, loadPerson } from '../engine/actor.ts';
import { createConnection } from '../engine/connections.ts';
import { HOUR, MINUTE } from '../engine/time.ts';
import { rememberRoom } from './known-browser.ts';
import { localPath } from './origin.ts';
import { startSession } from './session.ts';
import type { Site } from './site.ts';

const AI_SESSION = 12 * HOUR;
const TIME_TO_CHOOSE = 30 * MINUTE;

/** Where signing in leads, and whether that is a link which only a person can use. */
export interface Destination {
  next?: string;
  personOnly?: boolean;
}

export function destinationOf(values: Record<string, unknown>): Destination {
  return { next: localPath(values.next), personOnly: values.mode === 'human' };
}

export function choosePath(next: string | undefined): string {
  return next ? `/choose?${new URLSearchParams({ next })}` : '/choose';
}

export function canBeHuman({ member, connection }: Actor): boolean {
  return !member.aiOnly && !connection;
}

/** The first step is done, by a PIN or otherwise: leads on to the Human or AI choice. */
export async function identify(
  site: Site,
  req: Request,
  res: Response,
  { memberId, connectionId, recovery }: Pick<SignIn, 'memberId' | 'recovery'> & { connectionId?: number | null },
  { next, personOnly }: Destination,
): Promise<void> {
  const { store, clock } = site.engine;
  await store.write(() => store.update('accounts', { memberId }, { signedInAt: clock() }));
  const person = loadPerson(store, memberId) as Actor;
  if (personOnly && canBeHuman(person) && !connectionId) {
    await signInAsPerson(site, req, res, person, recovery);
    return res.redirect(303, next ?? '/');
  }
  await startSession(req, {
    memberId,
    mode: 'choosing',
    connectionId: connectionId ?? undefined,
    endsAt: clock() + TIME_TO_CHOOSE,
    recovery,
  });
  rememberRoom(site, req, res, person, false);
  res.redirect(303, choosePath(next));
}

export async function signInAsPerson(
  site: Site,
  req: Request,
  res: Response,
  person: Actor,
  recovery?: SignIn['recovery'],
): Promise<void> {
  await startSession(req, { memberId: person.member.id, mode: 'human', recovery });
  rememberRoom(site, req, res, person, true);
}

export async function signInAsAi(
  { engine }: Site,
  req: Request,
  { member, connection }: Actor,
  aiName: string,
): Promise<void> {
  const endsAt = engine.clock() + AI_SESSION;
  const connectionId =
    connection?.id ??
    (await engine.store.write(() =>
      createConnection(engine, { memberId: member.id, kind: 'ai_session', name: aiName, expiresAt: endsAt }),
    ));
  await startSession(req, { memberId: member.id, mode: 'ai', connectionId, endsAt });
}
