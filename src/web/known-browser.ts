import { createHmac } from 'node:crypto';
import { parse } from 'cookie';
import type { Request, Response } from 'express';
import type { PinAttempt } from '../auth/lockout.ts';
import { hashToken, newToken, readCode } from '../auth/secrets.ts';
import type { Actor } from '../engine/actor.ts';
import { DAY } from '../engine/time.ts';
import { cookieOptions } from './session.ts';
import type { Site } from './site.ts';

const COOKIE = 'ourlist_room';

function signature({ secret }: Site, parts: unknown[]): string {
  return createHmac('sha256', secret).update(`known browser ${parts.join()}`).digest('base64url');
}

function read(site: Site, req: Request): { code: string; browser?: PinAttempt['browser'] } {
  const [code = '', id = '', memberId = '', signed = ''] = parse(req.headers.cookie ?? '')[COOKIE]?.split('.') ?? [];
  const genuine = hashToken(signed) === hashToken(signature(site, [code, id, memberId]));
  return { code, browser: genuine ? { id, memberId: Number(memberId) } : undefined };
}

export function rememberedCode(site: Site, req: Request): string {
  return read(site, req).code;
}

/** Remembers the room code. A person's browser also gets a lock-out counter of its own; an AI's does not. */
export function rememberRoom(
  site: Site,
  req: Request,
  res: Response,
  { room, member }: Actor,
  isPerson: boolean,
): void {
  const known = read(site, req);
  if (known.code === room.code && known.browser) return;
  const parts = [room.code, newToken(16), member.id];
  const value = isPerson ? [...parts, signature(site, parts)].join('.') : room.code;
  res.cookie(COOKIE, value, { ...cookieOptions(site.engine), maxAge: 400 * DAY });
}

export function pinAttempt(site: Site, req: Request, code: string, pin: string): PinAttempt {
  const known = read(site, req);
  return { code, pin, address: req.ip ?? '', browser: known.code === readCode(code) ? known.browser : undefined };
}
