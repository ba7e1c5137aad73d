import assert, { AssertionError } from 'node:assert/strict';
import { once } from 'node:events';
import { type IncomingHttpHeaders, type IncomingMessage, request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { times } from '../../scripts/support/times.ts';
import type { Done, Reply } from '../../src/engine/reply.ts';

const TIMEOUT_MS = 60_000;

export const FORM = { 'Content-Type': 'application/x-www-form-urlencoded' };

export interface Sent {
  path: string;
  /** Makes it a POST. */
  body?: string | Buffer;
  headers?: Record<string, string>;
  /** A loopback address to send from, so as to be another client. */
  from?: string;
}

export interface Received {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

export type Made = Record<'entry' | 'list' | 'event', { id: number }> & { results: Made[] };

export type StreamEvent = Record<'event' | 'id' | 'data', string>;

/** The server has said, in the right way, that it cannot save. */
export class Unavailable extends AssertionError {}

/** One request through `node:http`, since `fetch` cannot choose the address that it sends from. */
async function open(url: string, { path, body, headers, from }: Sent): Promise<IncomingMessage> {
  const method = body === undefined ? 'GET' : 'POST';
  const sending = request(url + path, { method, headers, localAddress: from, timeout: TIMEOUT_MS });
  sending.on('timeout', () => sending.destroy(new Error(`${path} gave no answer.`)));
  // A server that has refused a body may hang up while the rest is still being sent.
  sending.on('error', () => undefined);
  return (await once(sending.end(body), 'response'))[0];
}

export async function send(url: string, sent: Sent): Promise<Received> {
  const response = await open(url, sent);
  return { status: response.statusCode ?? 0, headers: response.headers, text: await text(response) };
}

/** Opens a stream, and hands on each event that arrives whole. Returns what closes it. */
export async function listen(url: string, sent: Sent, hear?: (event: StreamEvent) => void): Promise<() => void> {
  const response = await open(url, sent);
  assert.equal(response.statusCode, 200, `${sent.path} gave ${response.statusCode}.`);
  let fields: Record<string, string> = {};
  const lines = createInterface(response).on('error', () => undefined);
  lines.on('line', (line) => {
    const [, name = '', value = ''] = /^(\w+): ?(.*)/.exec(line) ?? [];
    fields[name] = value;
    if (line) return;
    if (fields.data && !response.destroyed) hear?.(fields as StreamEvent);
    fields = {};
  });
  return () => void response.destroy();
}

/** Calls over REST with a key, wherever the server now listens. */
export class Caller {
  readonly #server: { url: string };
  readonly #key: string;

  constructor(server: { url: string }, key: string) {
    this.#server = server;
    this.#key = key;
  }

  send({ path = '/api/agent/call', headers, ...rest }: Partial<Sent>): Promise<Received> {
    return send(this.#server.url, { ...rest, path, headers: { Authorization: `Bearer ${this.#key}`, ...headers } });
  }

  /** Opens the stream of changes, after a cursor or from now. */
  listen(cursor?: number, hear?: (event: StreamEvent) => void): Promise<() => void> {
    const headers = { Authorization: `Bearer ${this.#key}`, 'Last-Event-ID': String(cursor ?? '') };
    return listen(this.#server.url, { path: '/api/agent/events', headers }, hear);
  }

  post(action: string, input: object = {}): Promise<Received> {
    return this.send({ body: JSON.stringify({ action, input }) });
  }

  /** Sends a body to the MCP endpoint. */
  mcp(body: string): Promise<Received> {
    const headers = { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' };
    return this.send({ path: '/api/mcp', headers, body });
  }

  async call(action: string, input: object = {}): Promise<Reply> {
    const response = await this.post(action, input);
    assertAvailable(response);
    return JSON.parse(response.text);
  }

  async done<Result = Made>(action: string, input: object = {}): Promise<Done<Result>> {
    const reply = await this.call(action, input);
    assert(reply.ok && reply.status === 'done', `${action} was not done: ${JSON.stringify(reply).slice(0, 400)}`);
    return reply as Done<Result>;
  }

  /** Returns the id of the approval that the call waits for. */
  async ask(action: string, input: object): Promise<number> {
    const reply = await this.call(action, input);
    assert(reply.ok && reply.status === 'pending_approval', `${action} did not wait: ${JSON.stringify(reply)}`);
    return reply.approvalId;
  }
}

export function assertAvailable({ status, text, headers }: Received): void {
  if (status !== 503) return;
  assert.match(text, /cannot save.*Nothing was changed/s);
  assert(headers['retry-after'], 'A 503 does not say when to retry.');
  throw new Unavailable({ message: 'The server cannot save.' });
}

export function toolCall(name: string, input: object): string {
  return JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } });
}

export function atOnce<T>(count: number, work: (index: number) => Promise<T>): Promise<T[]> {
  return Promise.all(times(count, work));
}

export async function until(holds: () => boolean | Promise<boolean>, failure: string, ms = 30_000): Promise<void> {
  const deadline = performance.now() + ms;
  while (!(await holds())) {
    assert(performance.now() < deadline, failure);
    await sleep(10);
  }
}
