import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { type Agent, get } from 'node:https';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { decodeText } from '../../../lib/text/decode.ts';

const MAX_MB = 20;
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
/** Names that RFC 6761 keeps out of the DNS. */
const RESERVED_NAME = /\.(example|invalid)$/;
const NO_ANSWER = 'Its server could not be reached. It must be on the public internet, with a valid certificate.';

/** Why a calendar was not fetched. Its message is fit for a person, and holds nothing of the address or the reply. */
export class FetchError extends Error {}

export interface Validators {
  etag: string | null;
  lastModified: string | null;
}

export interface Transport {
  agent: Agent;
  /** For the whole of one fetch. */
  timeoutMs: number;
}

/** Connects only to public addresses, judged after the name has been resolved. */
export async function publicTransport(): Promise<Transport> {
  const { globalHttpsAgent } = await import('request-filtering-agent');
  return { agent: globalHttpsAgent, timeoutMs: 30_000 };
}

/** The https address that a text means, if it means one. */
export function httpsAddress(text: string, base?: URL): URL | undefined {
  const address = text.replace(/^webcals?:/i, 'https:');
  const url = URL.canParse(address, base?.href) ? new URL(address, base) : undefined;
  return url?.protocol === 'https:' ? url : undefined;
}

async function bytesOf(response: IncomingMessage): Promise<Buffer> {
  const isGzipped = response.headers['content-encoding'] === 'gzip';
  // An error destroys the last stream, and so reaches the loop.
  const body: Readable = isGzipped ? pipeline(response, createGunzip(), () => {}) : response;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_MB * 1024 * 1024) throw new FetchError(`It is larger than ${MAX_MB} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function textOf(response: IncomingMessage): Promise<string> {
  const bytes = await bytesOf(response);
  try {
    return decodeText(bytes, /charset="?([\w-]+)/i.exec(response.headers['content-type'] ?? '')?.[1]);
  } catch {
    throw new FetchError('What came back is not text in UTF-8, or in the encoding that its server names.');
  }
}

function refusedWith(status = 0): FetchError {
  const isGone = [401, 403, 404, 410].includes(status);
  return new FetchError(
    `Its server answered with error ${status}.${isGone ? ' The address may have been reset.' : ''}`,
  );
}

type Fetched = (Validators & { text: string }) | 'unchanged';

async function follow(address: string, known: Validators, agent: Agent, signal: AbortSignal): Promise<Fetched> {
  const conditions = {
    ...(known.etag && { 'If-None-Match': known.etag }),
    ...(known.lastModified && { 'If-Modified-Since': known.lastModified }),
  };
  const headers = {
    ...conditions,
    Accept: 'text/calendar, */*;q=0.5',
    'Accept-Encoding': 'gzip',
    'User-Agent': 'Mozilla/5.0 (compatible; Ourlist)',
  };
  let url = httpsAddress(address);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    if (!url) throw new FetchError('It leads to an address that is not https.');
    if (RESERVED_NAME.test(url.hostname)) throw new FetchError(NO_ANSWER);
    // An error after the response has begun also reaches whoever reads it.
    const request = get(url, { agent, headers, signal }).on('error', () => {});
    const [response] = (await once(request, 'response', { signal })) as [IncomingMessage];
    try {
      const { etag = null, 'last-modified': lastModified = null, location } = response.headers;
      if (response.statusCode === 200) return { text: await textOf(response), etag, lastModified };
      if (response.statusCode === 304 && Object.keys(conditions).length > 0) return 'unchanged';
      if (!location || !REDIRECTS.includes(response.statusCode ?? 0)) throw refusedWith(response.statusCode);
      url = httpsAddress(location, url);
    } finally {
      response.destroy();
    }
  }
  throw new FetchError('It redirects too often.');
}

/** Throws only a `FetchError`, since other errors name the host. */
export async function fetchCalendar(
  address: string,
  known: Validators,
  { agent, timeoutMs }: Transport,
  stopping: AbortSignal,
): Promise<Fetched> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const deadline = setTimeout(abort, timeoutMs);
  stopping.addEventListener('abort', abort);
  try {
    return await follow(address, known, agent, controller.signal);
  } catch (error) {
    if (error instanceof FetchError) throw error;
    if (controller.signal.aborted) throw new FetchError('Its server took too long.');
    // One message for a private address and for none, or it would tell which names exist on the server's own network.
    throw new FetchError(NO_ANSWER);
  } finally {
    clearTimeout(deadline);
    stopping.removeEventListener('abort', abort);
  }
}
