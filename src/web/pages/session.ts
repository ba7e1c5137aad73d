import { promisify } from 'node:util';
import { parse } from 'cookie';
import { csrfSync } from 'csrf-sync';
import type { Request, RequestHandler, Response } from 'express';
import session, { type SessionData } from 'express-session';
import type { Frame } from '../../../views/shared/frame.ts';
import type { PinRow } from '../../auth/pins.ts';
import { hashToken } from '../../auth/secrets.ts';
import { requireSave, SessionStore } from '../../auth/session-store.ts';
import type { SignIn } from '../../auth/sign-ins.ts';
import { type Actor, hasExpired, loadAgent, loadPerson } from '../../engine/access/actor.ts';
import { type Context, createContext, type Services } from '../../engine/context.ts';
import { DAY } from '../../lib/time/durations.ts';
import { originOf } from '../http/origin.ts';

declare module 'express-session' {
  interface SessionData {
    flash?: Frame['flash'];
  }
}

const SESSION_COOKIE = 'ourlist';

export const csrf = csrfSync({ size: 16, getTokenFromRequest: (req) => req.get('x-csrf-token') ?? req.body?._csrf });

export interface Visitor {
  mode: SignIn['mode'];
  actor: Actor;
  /** While choosing: the PIN that was given, if one was. */
  pin?: PinRow;
}

export function cookieOptions({ config }: Services): { httpOnly: true; sameSite: 'lax'; secure: boolean } {
  return { httpOnly: true, sameSite: 'lax', secure: config.url?.startsWith('https:') ?? false };
}

/** Whether the browser asks by itself: to keep a page up to date, or ahead of a tap that may never come. */
export function isBackground(req: Request): boolean {
  return req.path.startsWith('/live/') || 'x-refresh' in req.headers || 'sec-purpose' in req.headers;
}

export function sessions(services: Services, secret: string): RequestHandler {
  const options = {
    name: SESSION_COOKIE,
    secret,
    store: new SessionStore(services),
    resave: false,
    saveUninitialized: false,
    cookie: { ...cookieOptions(services), maxAge: 90 * DAY },
  };
  // A background answer can arrive after a new sign-in's, and must not put the old cookie back.
  const [rolling, fixed] = [session({ ...options, rolling: true }), session(options)];
  return (req, res, next) => (isBackground(req) ? fixed : rolling)(req, res, next);
}

/** The session that the browser's cookie names, even if it has ended. The signature is not checked. */
export function cookieSessionId(req: Request): string | undefined {
  return /^s:([^.]+)/.exec(parse(req.headers.cookie ?? '')[SESSION_COOKIE] ?? '')?.[1];
}

/** A session as it is stored at this moment, unless it has ended. */
export function storedSession({ sessionStore }: Request, id: string): Promise<SessionData | null | undefined> {
  return promisify(sessionStore.get).call(sessionStore, id);
}

/** Who is signed in, as they are at this moment. */
export function visitorOf({ store, clock }: Services, req: Request): Visitor | undefined {
  const { memberId, mode, connectionId, pinDigest } = req.session?.signIn ?? {};
  if (!memberId || !mode) return undefined;
  const actor = connectionId ? loadAgent(store, connectionId) : loadPerson(store, memberId);
  if (!actor || (actor.connection && hasExpired(actor.connection, clock()))) return undefined;
  if (!pinDigest) return { mode, actor };
  const pins = store.all<PinRow>('SELECT * FROM pins WHERE memberId = ?', memberId);
  const pin = pins.find(({ hash }) => hashToken(hash) === pinDigest);
  return pin && { mode, actor, pin };
}

/** Replaces the browser's session, so that an id known before a step of signing in is worthless after it. */
export async function startSession(req: Request, signIn: Omit<SignIn, 'device'>): Promise<void> {
  await promisify(req.session.regenerate).call(req.session);
  req.session.signIn = { ...signIn, device: (req.get('user-agent') ?? '').slice(0, 300) };
  csrf.generateToken(req);
  await saveSession(req);
}

export async function endSession(req: Request, res: Response): Promise<void> {
  await promisify(req.session.destroy).call(req.session);
  res.clearCookie(SESSION_COOKIE);
}

/** Left to itself, express-session sends a redirect's headers before it has saved. */
export function saveSession(req: Request): Promise<void> {
  requireSave(req.session);
  return promisify(req.session.save).call(req.session);
}

/** Redirects, with a flash message for the next page to show. */
export async function redirect(
  req: Request,
  res: Response,
  to: string,
  flash?: Frame['flash'] | string,
): Promise<void> {
  if (flash && req.session) {
    req.session.flash = typeof flash === 'string' ? { text: flash, tone: 'done' } : flash;
    // The change is already committed, so a failure to save its flash message must not look like a failed change.
    await saveSession(req).catch(() => delete req.session.flash);
  }
  res.redirect(303, to);
}

/** The context of a visitor who is signed in as a person, and not as an AI. */
export function personContext(services: Services, req: Request, visitor: Visitor | undefined): Context | undefined {
  return visitor?.mode === 'human' ? createContext(services, visitor.actor, originOf(services.config, req)) : undefined;
}
