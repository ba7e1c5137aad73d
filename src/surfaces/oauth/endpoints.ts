import type { IncomingMessage } from 'node:http';
import { unescape as percentDecode } from 'node:querystring';
import { Readable } from 'node:stream';
import type { Request, Response } from 'express';
import { clientMetadata } from '../../auth/oauth/clients.ts';
import { PATHS } from '../../auth/oauth/constants.ts';
import { providerFor } from '../../auth/oauth/providers.ts';
import type { Services } from '../../engine/context.ts';
import { decode, readJson } from '../../web/http/body.ts';
import { readBytes } from '../../web/http/bytes.ts';
import { limitHeaders, refusalOf, sendJson } from '../../web/http/json.ts';
import { originOf } from '../../web/http/origin.ts';
import { limitRequests, pickParameters } from './requests.ts';

type Endpoint = 'registration' | 'token' | 'revocation';

// No `scope`: apps send ones that they were never granted, and a token always carries its whole grant.
const FORM_FIELDS = {
  token: ['grant_type', 'client_id', 'code', 'code_verifier', 'redirect_uri', 'refresh_token', 'resource'],
  revocation: ['client_id', 'token', 'token_type_hint'],
};

const ERRORS: Record<number, string> = {
  429: 'temporarily_unavailable',
  500: 'server_error',
  503: 'temporarily_unavailable',
};

/** Answers an endpoint that an app calls by itself, by handing the provider the request with only the fields that we support. */
export async function serve(services: Services, endpoint: Endpoint, req: Request, res: Response): Promise<void> {
  const origin = originOf(services.config, req);
  try {
    if (endpoint === 'registration') await limitRequests(services, req, 'registrations');
    const { type, text } = await filteredBody(endpoint, origin, req, res);
    const body = Buffer.from(text);
    const headers = { 'content-type': type, 'content-length': String(body.length) };
    const request = { method: 'POST', url: PATHS[endpoint], headers, socket: req.socket };
    const provider = await providerFor(services, origin);
    await provider.callback()(Object.assign(Readable.from([body]), request) as IncomingMessage, res);
  } catch (cause) {
    const refusal = refusalOf(services, cause);
    const { status, message, hint } = refusal;
    const error = ERRORS[status] ?? (endpoint === 'registration' ? 'invalid_client_metadata' : 'invalid_request');
    sendJson(
      res,
      status,
      JSON.stringify({ error, error_description: `${message} ${hint}` }),
      limitHeaders({ refusal }),
    );
  }
}

async function filteredBody(
  endpoint: Endpoint,
  origin: string,
  req: Request,
  res: Response,
): Promise<{ type: string; text: string }> {
  if (endpoint === 'registration') {
    // The provider decides whether to issue a secret before it applies its defaults.
    const client = { ...clientMetadata(await readJson(req, res)), token_endpoint_auth_method: 'none' };
    return { type: 'application/json', text: JSON.stringify(client) };
  }
  const given = new URLSearchParams(decode(await readBytes(req, res)));
  const clientId = basicUser(req);
  if (clientId && !given.get('client_id')) given.set('client_id', clientId);
  return {
    type: 'application/x-www-form-urlencoded',
    text: String(pickParameters(FORM_FIELDS[endpoint], given, origin)),
  };
}

/** Some apps send their id as the user of a Basic header, with an empty password. Not all encode the colon of a URL. */
function basicUser(req: Request): string | undefined {
  const [, encoded] = /^basic +(\S+)$/i.exec(req.headers.authorization ?? '') ?? [];
  return (
    encoded &&
    percentDecode(
      Buffer.from(encoded, 'base64')
        .toString()
        .replace(/:[^:/]*$/, ''),
    )
  );
}
