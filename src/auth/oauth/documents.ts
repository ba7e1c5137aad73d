import type { Services } from '../../engine/context.ts';
import { limitedJson } from '../../lib/limited-json.ts';
import { VERSION } from '../../lib/version.ts';
import { hashToken } from '../secrets.ts';
import { clientMetadata } from './clients.ts';
import { LIFETIMES } from './constants.ts';

const MAX_DOCUMENT_BYTES = 16 * 1024;
const WITHDRAWN = [404, 410];

export const DOCUMENTS_OFF_ADVICE = 'set OURLIST_OAUTH_DOCUMENTS=off, so that apps register instead';

const FIND = "SELECT payload FROM oauthRecords WHERE hash = ? AND kind = 'ClientDocument' AND expiresAt > ?";

const SAVE = `
  INSERT INTO oauthRecords (hash, kind, issuer, expiresAt, payload)
  VALUES (:hash, 'ClientDocument', '', :expiresAt, :payload)
  ON CONFLICT DO UPDATE SET payload = :payload, expiresAt = max(expiresAt, :expiresAt)`;

/** Why an app's metadata document cannot be used. The message is fit for a page. */
export class DocumentError extends Error {
  readonly isWithdrawn: boolean;

  constructor(url: string, problem: string, { status = 0, cause }: { status?: number; cause?: unknown } = {}) {
    super(`${new URL(url).host} ${problem}`, { cause });
    this.isWithdrawn = WITHDRAWN.includes(status);
  }
}

/** Fetches a client ID metadata document, and keeps only `clientMetadata` of it. While its site fails, the last good copy is used. */
export async function fetchDocument(services: Services, url: string, options?: RequestInit): Promise<Response> {
  const { store, clock, log } = services;
  const hash = hashToken(url);
  const fetched = await download(url, options).catch((error: DocumentError) => error);
  if (!(fetched instanceof DocumentError)) {
    const { payload, headers } = fetched;
    await store.write(() => store.run(SAVE, { hash, payload, expiresAt: clock() + LIFETIMES.unusedClient }));
    return new Response(payload, { headers });
  }
  if (fetched.isWithdrawn) await store.write(() => store.delete('oauthRecords', { hash, kind: 'ClientDocument' }));
  const copy = store.value<string>(FIND, hash, clock());
  const next = copy ? 'Its last good copy is used' : `If this goes on, ${DOCUMENTS_OFF_ADVICE}`;
  log.warn({ url, err: fetched.cause }, `An app's metadata document could not be read: ${fetched.message}. ${next}`);
  if (!copy) throw fetched;
  return new Response(copy);
}

/** `options` carry the provider's guard against private addresses. */
async function download(url: string, options?: RequestInit): Promise<{ payload: string; headers: Headers }> {
  const headers = new Headers(options?.headers);
  headers.set('User-Agent', `Ourlist/${VERSION}`);
  const response = await fetch(url, { ...options, headers }).catch((cause: unknown) => {
    throw new DocumentError(url, 'could not be reached', { cause });
  });
  const { status } = response;
  try {
    if (status !== 200) {
      await response.body?.cancel();
      throw new DocumentError(url, `answered this server with status ${status}`, { status });
    }
    const document = (await limitedJson(response, MAX_DOCUMENT_BYTES)) as { client_id?: unknown };
    if (document.client_id !== url) throw new Error('It names another client.');
    return { payload: JSON.stringify({ client_id: url, ...clientMetadata(document) }), headers: response.headers };
  } catch (cause) {
    throw cause instanceof DocumentError ? cause : new DocumentError(url, 'sent no valid description', { cause });
  }
}
