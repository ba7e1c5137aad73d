import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import type { ErrorRequestHandler, Request, Response } from 'express';
import { essentials } from '../../auth/oauth/clients.ts';
import { providerFor } from '../../auth/oauth/load.ts';
import { PATHS } from '../../auth/oauth/terms.ts';
import { decode, readBytes, readJson } from '../../web/body.ts';
import { limitHeaders, onlyMethod, refusalOf, sendJson } from '../../web/json.ts';
import { originOf } from '../../web/origin.ts';
import type { Api } from '../../web/part.ts';
import { only, spendRequest } from './requests.ts';

// No `scope`: apps send ones that they were never granted, and a token always carries its whole grant.
const FORM_FIELDS = {
  [PATHS.token]: ['grant_type', 'client_id', 'code', 'code_verifier', 'redirect_uri', 'refresh_token', 'resource'],
  [PATHS.revocation]: ['client_id', 'token', 'token_type_hint'],
};

/** The endpoints that an app calls by itself. */
export function endpoints({ router, engine }: Api): void {
  /** Hands the provider the request with another body. */
  async function forward(req: Request, res: Response, url: string, type: string, text: string): Promise<void> {
    const provider = await providerFor(engine, originOf(engine.config, req));
    const body = Buffer.from(text);
    const headers = { origin: req.headers.origin, 'content-type': type, 'content-length': String(body.length) };
    const request = Object.assign(Readable.from([body]), { method: 'POST', url, headers, socket: req.socket });
    await provider.callback()(request as IncomingMessage, res);
  }

  const failWith =
    (badInput: string): ErrorRequestHandler =>
    (error, _req, res, _next) => {
      const refusal = refusalOf(engine, error);
      const { status, message, hint } = refusal;
      const code =
        status === 429 || status === 503 ? 'temporarily_unavailable' : status === 500 ? 'server_error' : badInput;
      const body = { error: code, error_description: `${message} ${hint}` };
      sendJson(res, status, JSON.stringify(body), limitHeaders({ refusal }));
    };

  router
    .route(PATHS.registration)
    .post(async (req, res) => {
      await spendRequest(engine, req, 'registrations');
      // The provider decides whether to issue a secret before it applies its defaults.
      const client = { ...essentials(await readJson(req, res)), token_endpoint_auth_method: 'none' };
      await forward(req, res, PATHS.registration, 'application/json', JSON.stringify(client));
    })
    .all(onlyMethod('POST'), failWith('invalid_client_metadata'));

  for (const [path, names] of Object.entries(FORM_FIELDS)) {
    router
      .route(path)
      .post(async (req, res) => {
        await spendRequest(engine, req, 'token requests');
        const given = new URLSearchParams(decode(await readBytes(req, res)));
        const fields = only(names, given, originOf(engine.config, req));
        await forward(req, res, path, 'application/x-www-form-urlencoded', String(fields));
      })
      .all(onlyMethod('POST'), failWith('invalid_request'));
  }
}
