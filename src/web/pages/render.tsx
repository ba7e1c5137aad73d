import { gzipSync } from 'node:zlib';
import type { Request, Response } from 'express';
import type { VNode } from 'preact';
import { render } from 'preact-render-to-string';
import type { ShownForm } from '../../../views/shared/form-record.ts';
import { type Frame, FrameContext, type Viewer } from '../../../views/shared/frame.ts';
import { passkeysOf } from '../../auth/passkeys.ts';
import { newToken } from '../../auth/secrets.ts';
import { adminNames } from '../../domain/members.ts';
import { type Context, today } from '../../engine/context.ts';
import { APP_SCRIPTS, PUBLIC_SCRIPTS, stylesheets } from '../http/assets.ts';
import { partsFor, type Site } from '../site.ts';
import { relyingParty } from './passkeys.ts';
import { takeRecoveryCode } from './recovery-code.ts';
import { seenIn } from './seen.ts';
import { isBackground } from './session.ts';

/** Where browsing AIs work. No page under it has script. */
export const AI_HOME = '/api/ai/';

export function isAiPath(path: string): boolean {
  return /^\/api\/ai(?![^/?])/i.test(path);
}

export function sendHtml(res: Response, page: VNode): void {
  let html = Buffer.from(`<!doctype html>${render(page)}`);
  // The stream that `compression` would use goes by way of other threads, and costs several times as much.
  if (res.req.acceptsEncodings('gzip')) {
    html = gzipSync(html, { level: 2 });
    res.setHeader('Content-Encoding', 'gzip');
  }
  res.setHeader('Content-Type', 'text/html; charset=utf-8');
  res.setHeader('Content-Length', html.length);
  res.end(html);
}

/** Sends a page of the people's app. With a person's context it has the room's header and navigation. */
export function sendPage(
  site: Site,
  req: Request,
  res: Response,
  page: VNode,
  person?: Context,
  address: Pick<Frame, 'path' | 'url'> = req,
): void {
  const flash = isBackground(req) ? undefined : req.session?.flash;
  if (flash) delete req.session.flash;
  const scripts = person ? partsFor(site, person).flatMap((part) => part.scripts?.(person) ?? []) : [];
  const recoveryCode = person && takeRecoveryCode(site.engine, req);
  const frame: Frame = {
    ...frameOf(site, address, site.engine.clock(), person),
    csrf: req.session?.csrfToken ?? '',
    scripts: isAiPath(req.originalUrl) ? [] : [...(person ? APP_SCRIPTS : PUBLIC_SCRIPTS), ...scripts],
    flash,
    failed: res.locals.failed,
    posted: seenIn(req.body),
    // A refresh would take the code away.
    version: recoveryCode ? undefined : res.locals.version,
    recoveryCode,
    passkeys: passkeysAt(site, req, person),
  };
  sendHtml(res, <FrameContext.Provider value={frame}>{page}</FrameContext.Provider>);
}

/** The forms that a page would show. */
export function formsIn(site: Site, page: VNode, person: Context, address: Pick<Frame, 'path' | 'url'>): ShownForm[] {
  const forms: ShownForm[] = [];
  const frame = { ...frameOf(site, address, person.now, person), forms };
  render(<FrameContext.Provider value={frame}>{page}</FrameContext.Provider>);
  return forms;
}

function passkeysAt({ engine }: Site, req: Request, person?: Context): Frame['passkeys'] {
  const party = relyingParty(engine.config, req);
  if (!party || isAiPath(req.originalUrl)) return undefined;
  return {
    origin: party.origin,
    viewerHasOne: !!person && passkeysOf(engine, person.member.id, party.rpId).length > 0,
  };
}

function frameOf(site: Site, { path, url }: Pick<Frame, 'path' | 'url'>, now: number, person?: Context): Frame {
  const zone = person?.zone ?? 'UTC';
  return {
    path,
    url,
    csrf: '',
    showing: newToken(16),
    ...stylesheets(person?.room.accent),
    scripts: [],
    zone,
    today: today({ now, zone }),
    now,
    viewer: person && viewerOf(site, person),
  };
}

function viewerOf(site: Site, ctx: Context): Viewer {
  const { member, room } = ctx;
  const parts = partsFor(site, ctx);
  return {
    memberId: member.id,
    name: member.name,
    role: member.role,
    room: { name: room.name, emoji: room.emoji, currency: room.currency },
    admins: member.role === 'member' ? adminNames(ctx) : undefined,
    nav: parts.flatMap((part) => part.nav?.(ctx) ?? []),
    badges: parts.flatMap((part) => part.badges?.(ctx) ?? []),
  };
}
