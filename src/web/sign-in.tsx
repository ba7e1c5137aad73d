import type { Request, Response } from 'express';
import type { VNode } from 'preact';
import { z } from 'zod';
import { ChoosePage } from '../../views/auth/choose-page.tsx';
import { FrontPage } from '../../views/auth/front-page.tsx';
import { checkPin } from '../auth/lockout.ts';
import type { SignIn } from '../auth/sign-ins.ts';
import { type Actor, loadPerson } from '../engine/actor.ts';
import { createConnection, updateConnection } from '../engine/connections.ts';
import { createContext } from '../engine/context.ts';
import { name } from '../engine/fields.ts';
import { readInput } from '../engine/input/read.ts';
import { Refusal } from '../engine/refusal.ts';
import { HOUR, MINUTE } from '../engine/time.ts';
import { queryOf, single } from './body.ts';
import { pinAttempt, rememberedCode, rememberRoom } from './known-browser.ts';
import { localPath } from './origin.ts';
import type { Pages } from './pages.ts';
import { AI_HOME, isAiPath } from './render.tsx';
import { endSession, startSession } from './session.ts';
import { homePath, type Site } from './site.ts';

const AI_SESSION = 12 * HOUR;
const TIME_TO_CHOOSE = 30 * MINUTE;

const choice = z.strictObject({ mode: z.enum(['human', 'ai']), name: name.default('AI') });

/** Where signing in leads, and whether that is a link which only a person can use. */
export interface Destination {
  next?: string;
  personOnly?: boolean;
}

export function destinationOf(values: Record<string, unknown>): Destination {
  return { next: localPath(values.next), personOnly: values.mode === 'human' };
}

export function frontPage(site: Site, req: Request): VNode {
  const { signup, oidc, mail } = site.engine.config;
  return (
    <FrontPage
      code={rememberedCode(site, req)}
      {...destinationOf(queryOf(req))}
      canCreate={signup === 'open'}
      provider={oidc?.name}
      canMail={mail !== undefined}
    />
  );
}

export function signInPages(pages: Pages): void {
  const { site, engine } = pages;

  pages.open('get', ['/', '/login'], (req, res, visitor) => {
    if (!visitor) return frontPage(site, req);
    const next = localPath(queryOf(req).next);
    if (visitor.mode === 'choosing') res.redirect(303, choosePath(next));
    else if (visitor.mode === 'ai') res.redirect(303, AI_HOME);
    else res.redirect(303, next && next !== '/' ? next : homePath(site, createContext(engine, visitor.actor, '')));
    return undefined;
  });

  pages.open('post', ['/', '/login', AI_HOME], async (req, res) => {
    const field = (key: string): string => String(single(req.body[key]));
    req.body._back ??= req.url;
    const pin = await checkPin(engine, pinAttempt(site, req, field('code'), field('pin')));
    if (!pin) throw new Refusal('unauthorized', 'That room code and PIN do not match.', 'Check both and try again.');
    await identify(site, req, res, pin, destinationOf(req.body));
  });

  pages.open('get', '/choose', (req, res, visitor) => {
    if (!visitor || visitor.mode === 'ai') return void res.redirect(303, visitor ? AI_HOME : '/');
    const { actor } = visitor;
    return (
      <ChoosePage
        member={actor.member.name}
        room={actor.room.name}
        next={localPath(queryOf(req).next)}
        canBeHuman={canBeHuman(actor)}
        aiPinName={actor.connection?.name}
      />
    );
  });

  pages.open('post', '/choose', async (req, res, visitor) => {
    if (!visitor) return res.redirect(303, '/');
    const chosen = readInput({ now: engine.clock(), zone: 'UTC' }, choice, {
      mode: req.body.mode,
      name: req.body.name,
    });
    if (visitor.mode === 'ai' || (chosen.mode === 'human' && !canBeHuman(visitor.actor))) {
      throw new Refusal(
        'forbidden',
        'This sign-in is for an AI only.',
        'A person signs out, and signs in with their own PIN.',
      );
    }
    const next = localPath(req.body.next);
    if (chosen.mode === 'human') await signInAsPerson(site, req, res, visitor.actor, req.session.signIn?.recovery);
    else await signInAsAi(site, req, visitor.actor, chosen.name);
    const fits = next && isAiPath(next) === (chosen.mode === 'ai');
    res.redirect(303, fits ? next : chosen.mode === 'ai' ? AI_HOME : '/');
  });

  pages.open('post', '/logout', async (req, res, visitor) => {
    const connection = visitor?.actor.connection;
    if (connection?.kind === 'ai_session') {
      await engine.store.write(() => updateConnection(engine, connection.id, { expiresAt: engine.clock() }));
    }
    await endSession(req, res);
    res.redirect(303, visitor?.mode === 'ai' ? AI_HOME : '/');
  });
}

function choosePath(next: string | undefined): string {
  return next ? `/choose?${new URLSearchParams({ next })}` : '/choose';
}

function canBeHuman({ member, connection }: Actor): boolean {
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

async function signInAsAi(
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
