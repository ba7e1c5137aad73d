import type { Request, Response } from 'express';
import { PATHS, SCOPES } from '../../auth/oauth/constants.ts';
import { DOCUMENTS_OFF_ADVICE, DocumentError } from '../../auth/oauth/documents.ts';
import { providerFor } from '../../auth/oauth/providers.ts';
import type { Services } from '../../engine/context.ts';
import { Refusal } from '../../engine/refusal.ts';
import { originOf } from '../../web/http/origin.ts';
import { limitRequests, pickParameters } from './requests.ts';

const PARAMETERS = [
  'response_type',
  'client_id',
  'redirect_uri',
  'state',
  'code_challenge',
  'code_challenge_method',
  'resource',
];

interface OAuthError {
  error: string;
  cause: unknown;
}

const ADD_AGAIN = 'Remove Ourlist from the app, add it again, and then connect.';

export function requestEnded(): Refusal {
  return new Refusal(
    'invalid_input',
    'This request to connect was already answered, has expired, or was started in another browser. If the app is not connected yet, go back to it and connect again.',
  );
}

/** For the errors that cannot be sent back to the app, because its address cannot be trusted. */
function refusalFor({ error, cause }: OAuthError): Refusal {
  if (cause instanceof DocumentError) {
    return new Refusal(
      'invalid_input',
      `This app cannot connect, because its description could not be read: ${cause.message}. If that goes on, whoever runs this server can ${DOCUMENTS_OFF_ADVICE}. ${ADD_AGAIN}`,
    );
  }
  if (error === 'server_error') return new Refusal('internal_error', 'Something went wrong here. Try again.');
  const messages: Record<string, string> = {
    invalid_client: 'This app is not registered here, or its description is not valid.',
    invalid_redirect_uri: 'This app wants to return to an address that it did not register.',
  };
  const message = messages[error] ?? 'This app sent an incomplete request to connect.';
  return new Refusal('invalid_input', `${message} ${ADD_AGAIN}`);
}

/** Apps ask for no scope, or for those of OpenID Connect. Only `read` without `write` means less than everything. */
function scopeOf(given: URLSearchParams): string {
  const asked = given.get('scope')?.split(' ') ?? [];
  return asked.includes('read') && !asked.includes('write') ? 'read' : SCOPES.join(' ');
}

async function forward(
  services: Services,
  req: Request,
  res: Response & { oauthError?: OAuthError },
): Promise<OAuthError | undefined> {
  const provider = await providerFor(services, originOf(services.config, req));
  await provider.callback()(req, res);
  return res.oauthError;
}

/** A person's browser arrives from the app, and is sent to the consent page. */
export async function startAuthorization(services: Services, req: Request, res: Response): Promise<void> {
  await limitRequests(services, req, 'sign-ins');
  const origin = originOf(services.config, req);
  const given = new URL(req.url, origin).searchParams;
  const query = pickParameters(PARAMETERS, given, origin);
  query.set('scope', scopeOf(given));
  req.url = `${PATHS.authorization}?${query}`;
  const error = await forward(services, req, res);
  if (error) throw refusalFor(error);
}

/** The browser goes back to the app with the person's answer. */
export async function resumeAuthorization(services: Services, req: Request, res: Response): Promise<void> {
  const error = await forward(services, req, res);
  if (error) throw error.error === 'invalid_request' ? requestEnded() : refusalFor(error);
}
