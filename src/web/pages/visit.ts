import type { Request, Response } from 'express';
import { z } from 'zod';
import type { Frame } from '../../../views/shared/frame.ts';
import { checkPin } from '../../auth/lockout.ts';
import type { Passkey } from '../../auth/passkeys.ts';
import { mustBeReplaced, type PinRow } from '../../auth/pins.ts';
import { verifyAuthentication } from '../../auth/webauthn.ts';
import type { Action, ChangeAction, ReadAction } from '../../engine/action.ts';
import { call } from '../../engine/call.ts';
import { type HistoryPage, historyPage } from '../../engine/changes/activity.ts';
import type { Context } from '../../engine/context.ts';
import { aboutInput, type Entries, readInput } from '../../engine/input/read.ts';
import { invalidField, Refusal } from '../../engine/refusal.ts';
import type { Done, DryRunReply, Success } from '../../engine/reply.ts';
import { type FormValues, single } from '../http/body.ts';
import { localPath } from '../http/origin.ts';
import type { Site } from '../site.ts';
import type { Address } from './address.ts';
import { formInput } from './form-input.ts';
import { pinAttempt } from './known-browser.ts';
import { ceremonyFor, passkeyResponseIn } from './passkeys.ts';
import { redirect } from './session.ts';

const HISTORY_PAGE_SIZE = 10;

const pagingQuery = z.strictObject({ before: z.int().min(1).optional() });

/** One request by a signed-in person. */
export class Visit {
  readonly site: Site;
  readonly req: Request;
  readonly ctx: Context;
  readonly params: Record<string, string>;
  readonly query: FormValues;
  readonly body: FormValues;
  /** The passkey that has stood in for the PIN, if one has. */
  passkey?: Passkey;
  readonly #res: Response | undefined;

  constructor(site: Site, req: Request, res: Response | undefined, ctx: Context, address: Address) {
    this.site = site;
    this.req = req;
    this.#res = res;
    this.ctx = ctx;
    this.params = address.params;
    this.query = address.query;
    this.body = req.body ?? {};
  }

  /** A page that is rendered only to read its forms cannot answer by itself. */
  get res(): Response {
    if (!this.#res) throw noSuchPage();
    return this.#res;
  }

  /** Whether nobody may ever look at this page, so that it must mark nothing as read. */
  get isUnseen(): boolean {
    return !this.#res || 'sec-purpose' in this.req.headers || this.req.get('x-refresh') === 'ahead';
  }

  /** The page that the posted form was on. */
  get back(): string {
    return localPath(this.body._back) ?? '/';
  }

  /** The files of a multipart form, by field. */
  get files(): Record<string, File> {
    return this.res.locals.files ?? {};
  }

  /** In a list that shows the newest first: the id before which the address asks to go on. */
  get before(): number | undefined {
    return this.form(pagingQuery, { before: single(this.query.before) }).before;
  }

  /** A path parameter that must be an id. */
  id(name = 'id'): number {
    const text = this.params[name] ?? '';
    if (!/^[1-9]\d{0,14}$/.test(text)) throw noSuchPage();
    return Number(text);
  }

  /** Reads posted fields that belong to no action, such as a credential's. */
  form<Schema extends z.ZodObject>(schema: Schema, values: FormValues = this.body): z.output<Schema> {
    return readInput(this.ctx, schema, formInput(schema, values));
  }

  async read<Result>(action: ReadAction<Result>, input: object = {}): Promise<Result> {
    return ((await this.#call(action, input)) as Done<Result>).result;
  }

  /** The page of a thing's history that the address asks for. */
  history(table: string, id: number, size = HISTORY_PAGE_SIZE): HistoryPage {
    return historyPage(this.ctx, table, id, size, this.before);
  }

  change<Result>(action: ChangeAction<Result>, input: object): Promise<Done<Result>> {
    return this.#call(action, input, false) as Promise<Done<Result>>;
  }

  /** What a change would do, for a page that asks first. */
  preview(action: ChangeAction<unknown>, input: object): Promise<DryRunReply> {
    return this.#call(action, input, true) as Promise<DryRunReply>;
  }

  /**
   * Refuses unless the posted field holds this person's PIN, which nobody else knows, or the response of one of their
   * passkeys. It is then gone from `body`.
   */
  async confirmPin(field = 'pin'): Promise<void> {
    const pin = await this.presentPin(field);
    if (pin && mustBeReplaced(pin))
      throw invalidField(field, 'Someone else knows that PIN. First change it, under Settings → You.');
  }

  /** As `confirmPin`, whoever else knows the PIN. That is enough only for replacing it. Gives the PIN, if one was used. */
  async presentPin(field: string): Promise<PinRow | undefined> {
    const { ctx, site, req } = this;
    const pin = single(this.body[field]);
    delete this.body[field];
    if (pin === '') throw invalidField(field, 'Enter your PIN to confirm this.');
    const response = passkeyResponseIn(pin);
    if (response) return void (await this.#presentPasskey(field, response));
    const attempt = pinAttempt(site, req, ctx.room.code, pin);
    const own = await checkPin(
      ctx,
      attempt,
      (found) => found.memberId === ctx.member.id && found.connectionId === null,
    );
    if (!own) throw invalidField(field, 'That is not your PIN.');
    ctx.gavePin = true;
    return own;
  }

  redirect(to: string, flash?: Frame['flash'] | string): Promise<void> {
    return redirect(this.req, this.res, to, flash);
  }

  /** Redirects, saying what a change did and offering its undo. */
  announce(done: Done<unknown>, to: string = this.back): Promise<void> {
    return this.redirect(to, flashOf(done));
  }

  async #presentPasskey(field: string, response: string): Promise<void> {
    const { ctx, site, req } = this;
    const passkey = await verifyAuthentication(ctx, ceremonyFor(site, req, 'confirm'), response);
    if (passkey?.memberId !== ctx.member.id)
      throw invalidField(field, 'That passkey did not confirm this. Try again, or enter your PIN.');
    this.passkey = passkey;
    ctx.gavePin = true;
  }

  async #call(action: Action<unknown>, input: object, dryRun?: boolean): Promise<Success> {
    const beside: Entries = dryRun === undefined ? [] : [['dryRun', dryRun]];
    const { reply, refusal } = await call(this.site.engine, this.ctx, {
      action: action.name,
      input,
      beside,
      origin: this.ctx.origin,
    });
    if (!reply.ok) throw aboutInput(action.input, refusal as Refusal);
    return reply;
  }
}

export function noSuchPage(): Refusal {
  return new Refusal('not_found', 'There is no such page. Check the address.');
}

export function flashOf({ summary, warnings = [], undoable, activityId }: Done<unknown>): Frame['flash'] {
  const text = [summary, ...warnings.map((warning) => warning.message)].join(' ');
  return { text, tone: 'done', undoId: undoable ? activityId : undefined };
}
