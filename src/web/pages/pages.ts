import { type Request, type Response, Router } from 'express';
import type { VNode } from 'preact';
import type { ShownForm } from '../../../views/shared/form-record.ts';
import { memberPin } from '../../auth/pins.ts';
import { personOf } from '../../engine/access/actor.ts';
import type { ChangeAction } from '../../engine/action.ts';
import type { Engine } from '../../engine/call.ts';
import { createContext } from '../../engine/context.ts';
import { Refusal } from '../../engine/refusal.ts';
import type { Done } from '../../engine/reply.ts';
import { localPath, originOf } from '../http/origin.ts';
import type { Site } from '../site.ts';
import { type Address, addressOf, matchRoute } from './address.ts';
import { applyChoice } from './clash.ts';
import { formInput } from './form-input.ts';
import { Live } from './live.ts';
import { AI_HOME, formsIn, isAiPath, sendPage } from './render.tsx';
import { seenIn, typedText } from './seen.ts';
import { type Visitor, visitorOf } from './session.ts';
import { mergeNewer } from './stale-form.ts';
import { Visit } from './visit.ts';

export const CHANGE_PIN_PATH = '/settings/me/pin';

/** Returns the page to show, or nothing if it has answered by itself. */
type Rendered = VNode | undefined | Promise<VNode | undefined> | Promise<void>;
type Handler = (visit: Visit) => Rendered;

/** A request for a page that anyone may open. The page goes by `params` and `query`, and not by the request's own. */
interface PublicVisit extends Address {
  req: Request;
  res: Response;
  visitor?: Visitor;
}

/** Answers a request with the page at an address. */
type Responder = (req: Request, res: Response, address: Address) => Promise<void>;

interface ShowOptions {
  /** A link that only a person can use: signing in through it skips the Human or AI choice. */
  personOnly?: boolean;
  /** The page replaces the PIN, so it stays open to someone whose PIN was given away. */
  replacesPin?: boolean;
  /** The page differs each time it is opened, as a random pick does, so it never refreshes itself. */
  still?: boolean;
}

interface ChangeOptions<Result> {
  /** The action's input. By default it is the form's fields with the path's parameters. */
  input?(visit: Visit, fields: Record<string, unknown>): object | Promise<object>;
  /** Where to go afterwards. By default, back to the form's page. */
  next?(visit: Visit, done: Done<Result>): string | Promise<string>;
  /** The field in which the person must give their own PIN. */
  confirmPin?: string;
  /** The page shows the result by itself, as a chat does, so only a warning is announced. */
  quiet?: boolean;
}

/**
 * The routes that take a cookie. A POST has passed the CSRF check and has its fields in `req.body`. If its handler
 * throws a Refusal, the page that the form was on comes back as typed, with the message.
 */
export class Pages {
  readonly site: Site;
  readonly engine: Engine;
  readonly router = Router();
  /** The action behind each route made with `change`. */
  readonly changes = new Map<string, string>();
  readonly #shown: { route: string; respond: Responder; view?: Handler }[] = [];
  readonly #live: Live;

  constructor(site: Site) {
    this.site = site;
    this.engine = site.engine;
    this.#live = new Live(site.engine);
    this.open('get', ['/live/stream', '/live/version'], async (req, res, visitor) => {
      if (visitor?.mode !== 'human') res.status(401).end();
      else if (req.path === '/live/stream') await this.#live.stream(req, res, visitor.actor);
      else res.json(this.#live.version(visitor.actor));
    });
  }

  /** A page for signed-in people. */
  show(path: string, view: Handler, options: ShowOptions = {}): void {
    this.#addPage(path, this.#forPeople(view, options), view);
  }

  /** A page for anyone, signed in or not, that has a form. */
  showPublic(paths: string | string[], view: (visit: PublicVisit) => Rendered): void {
    const respond: Responder = async (req, res, address) => {
      const page = await view({ ...address, req, res, visitor: visitorOf(this.engine, req) });
      if (page) sendPage(this.site, req, res, page, undefined, address);
    };
    for (const path of [paths].flat()) this.#addPage(path, respond);
  }

  /** Answers a failed form with the page at `link`. False if there is no such page. */
  async showAgain(req: Request, res: Response, link: string): Promise<boolean> {
    for (const { route, respond } of this.#shown) {
      const address = matchRoute(route, link);
      if (!address) continue;
      await respond(req, res, address);
      return true;
    }
    return false;
  }

  /** A form that calls an action, and then says what happened. */
  change<Result>(path: string, action: ChangeAction<Result>, options: ChangeOptions<Result> = {}): void {
    this.changes.set(path, action.name);
    this.post(path, async (visit) => {
      if (options.confirmPin) await visit.confirmPin(options.confirmPin);
      const fields = { ...formInput(action.input, visit.body), ...visit.params };
      const done = await visit.change(action, options.input ? await options.input(visit, fields) : fields);
      const next = (await options.next?.(visit, done)) ?? visit.back;
      await (options.quiet && !done.warnings?.length ? visit.redirect(next) : visit.announce(done, next));
    });
  }

  /** A form that only people have: deciding approvals, managing credentials. Anything else is a `change`. */
  post(path: string, handler: Handler): void {
    const respond = this.#forPeople(async (visit) => {
      await this.#catchUp(visit);
      return (await handler(visit)) ?? undefined;
    }, {});
    this.router.post(path, (req, res) => respond(req, res, addressOf(req)));
  }

  /** Any other route for anyone. A failed form never comes back to it. */
  open(
    method: 'get' | 'post',
    path: string | string[],
    handler: (req: Request, res: Response, visitor?: Visitor) => Rendered,
  ): void {
    this.router[method](path, async (req, res) => {
      const page = await handler(req, res, visitorOf(this.engine, req));
      if (page) sendPage(this.site, req, res, page);
    });
  }

  /** Brings a posted form up to date with what has changed since it was shown. */
  async #catchUp(visit: Visit): Promise<void> {
    applyChoice(visit.body);
    const seen = seenIn(visit.body);
    // A form with a base is merged by its route, with `ownChanges`.
    if (!seen || visit.body._base) return;
    const current = (await this.#formsNow(visit, seen.at)).find(({ id }) => id === seen.id);
    mergeNewer(visit.body, seen, current);
  }

  /** The forms of the page that was posted from, with today's data. The clock is put back, so that defaults stay. */
  async #formsNow({ req, ctx, back }: Visit, shownAt: number): Promise<ShownForm[]> {
    const then = { ...ctx, now: Math.min(shownAt, ctx.now) };
    for (const { route, view } of this.#shown) {
      const address = matchRoute(route, back);
      if (!address) continue;
      try {
        const page = await view?.(new Visit(this.site, req, undefined, then, address));
        return page ? formsIn(this.site, page, then, address) : [];
      } catch (error) {
        if (error instanceof Refusal) break;
        throw error;
      }
    }
    return [];
  }

  #addPage(route: string, respond: Responder, view?: Handler): void {
    this.#shown.push({ route, respond, view });
    this.router.get(route, (req, res) => respond(req, res, addressOf(req)));
  }

  #forPeople(handler: Handler, { personOnly, replacesPin, still }: ShowOptions): Responder {
    return async (req, res, address) => {
      const visitor = visitorOf(this.engine, req);
      const origin = originOf(this.engine.config, req);
      if (visitor?.mode === 'ai') {
        const hint = personOnly
          ? `Pass this link to ${personOf(visitor.actor)}: ${origin}${address.path}`
          : `Your pages are at ${origin}${AI_HOME}`;
        throw new Refusal('forbidden', 'This page is for people, and you are signed in as an AI.', hint);
      }
      if (visitor?.mode !== 'human' && typedText(req.body).length > 0)
        throw new Refusal('unauthorized', 'You are signed out, so this was not saved. Sign in, and send it again.');
      if (visitor?.mode !== 'human') return askToSignIn(req, res, visitor, personOnly);
      // A form that was sent goes through, or comes back as typed, so that no text is lost to this.
      if (req.method !== 'POST' && !replacesPin && memberPin(this.engine, visitor.actor.member.id)?.exposed)
        return res.redirect(303, CHANGE_PIN_PATH);
      if (req.method === 'GET' && !still) res.locals.version = this.#live.version(visitor.actor);
      const visit = new Visit(this.site, req, res, createContext(this.engine, visitor.actor, origin), address);
      const page = await handler(visit);
      if (page) sendPage(this.site, req, res, page, visit.ctx, address);
    };
  }
}

/** Sends a visitor through whichever steps of signing in are left, and then back to this page. */
export function askToSignIn(req: Request, res: Response, visitor: Visitor | undefined, personOnly = false): void {
  const next =
    req.method === 'POST' ? (localPath(req.body?._back) ?? (isAiPath(req.path) ? req.path : '/')) : req.originalUrl;
  const step = visitor ? '/choose' : isAiPath(next) ? AI_HOME : '/';
  res.redirect(303, `${step}?${new URLSearchParams({ next, ...(personOnly && !visitor && { mode: 'human' }) })}`);
}
