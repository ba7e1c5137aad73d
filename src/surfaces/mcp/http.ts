import type { OutgoingHttpHeaders } from 'node:http';
import {
  classifyInboundRequest,
  createMcpHandler,
  INVALID_REQUEST,
  isJSONRPCRequest,
  type JSONRPCRequest,
  type JSONRPCResponse,
  type McpServer,
  PARSE_ERROR,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type express from 'express';
import { isObject, unwrap } from '../../engine/input/normalise.ts';
import { Refusal } from '../../engine/refusal.ts';
import { failed } from '../../engine/reply.ts';
import { readJson } from '../../web/http/body.ts';
import { limitHeaders, sendJson } from '../../web/http/json.ts';
import { instructionsFor } from './instructions.ts';
import type { RequestContext } from './request-context.ts';
import { createServer } from './server.ts';
import { RequestTransport } from './transport.ts';

interface HttpReply {
  status: number;
  text: string;
  headers?: OutgoingHttpHeaders;
}

// `authInfo` is the SDK's way to pass a request's own data to the factory.
const modern = createMcpHandler(({ authInfo }) => authInfo?.extra?.server as McpServer, { legacy: 'reject' });

const MODERN_REVISION = '2026-07-28';
const MAX_MESSAGES = 10;
// JSON-RPC's code for an error of the server's own, which the SDK's transports give for an unknown revision.
const SERVER_ERROR = -32000;

export async function serve(req: express.Request, res: express.Response, context: RequestContext): Promise<void> {
  const { status, text, headers } = await readJson(req, res).then((body) => answer(req, body, context), errorReply);
  const quota = context.answer?.quota ?? (await context.engine.limits.peek(context.agent));
  sendJson(res, status, text, { ...headers, ...limitHeaders({ quota, refusal: context.answer?.refusal }) });
}

function errorReply(refusal: unknown): HttpReply {
  if (!(refusal instanceof Refusal)) throw refusal;
  const error = {
    code: refusal.code === 'too_large' ? INVALID_REQUEST : PARSE_ERROR,
    message: `${refusal.message} ${refusal.hint}`,
    data: failed(refusal).error,
  };
  return rpcError(refusal.status, error);
}

function rpcError(status: number, error: { code: number; message: string }): HttpReply {
  return { status, text: JSON.stringify({ jsonrpc: '2.0', id: null, error }) };
}

async function answer(req: express.Request, body: unknown, context: RequestContext): Promise<HttpReply> {
  if (body === undefined)
    return errorReply(new Refusal('invalid_input', 'The body is empty.', 'Send a JSON-RPC message.'));
  if (Array.isArray(body) && body.length > MAX_MESSAGES)
    return errorReply(new Refusal('too_large', `A request can hold ${MAX_MESSAGES} messages at most.`, 'Send fewer.'));
  normaliseArguments(body);
  // Instructions take queries to write, and no reply about tools holds them.
  const isAboutTools = isObject(body) && (body.method === 'tools/call' || body.method === 'tools/list');
  const server = createServer(context, isAboutTools ? undefined : instructionsFor(context));
  const [revision, method, name] = [req.get('mcp-protocol-version'), req.get('mcp-method'), req.get('mcp-name')];
  const route = classifyInboundRequest({
    httpMethod: req.method,
    protocolVersionHeader: revision,
    mcpMethodHeader: method,
    mcpNameHeader: name,
    body,
  });
  if (route.kind === 'legacy') return answerLegacy(server, body, revision);
  const isCall = route.kind === 'modern' && route.messageKind === 'request' && method === 'tools/call';
  return isCall && revision === MODERN_REVISION && name === route.message.params?.name
    ? answerCall(server, route.message)
    : answerModern(server, body, webRequest(req, context));
}

/** The revisions with a handshake. `createMcpHandler` would answer them with an event stream. */
async function answerLegacy(server: McpServer, body: unknown, revision?: string): Promise<HttpReply> {
  const isHandshake = isObject(body) && body.method === 'initialize';
  if (revision !== undefined && !isHandshake && !SUPPORTED_PROTOCOL_VERSIONS.includes(revision)) {
    const message = `Unsupported protocol version. Use one of ${SUPPORTED_PROTOCOL_VERSIONS.join(', ')}.`;
    return rpcError(400, { code: SERVER_ERROR, message });
  }
  // Without a session no notification has an effect, and an action cannot be cancelled midway.
  const requests = [body].flat().filter(isJSONRPCRequest);
  if (requests.length === 0) return { status: 202, text: '' };
  const transport = new RequestTransport();
  await server.connect(transport);
  const responses: JSONRPCResponse[] = [];
  for (const request of requests) responses.push(await transport.request(request));
  return { status: 200, text: JSON.stringify(responses.length > 1 ? responses : responses[0]) };
}

/** A tool call whose headers repeat its body. Only `serveStdio` serves this revision on a transport of one's own. */
async function answerCall(server: McpServer, request: JSONRPCRequest): Promise<HttpReply> {
  const transport = new RequestTransport();
  serveStdio(() => server, { transport });
  return { status: 200, text: JSON.stringify(await transport.request(request)) };
}

/** The rest of the revisions without a handshake, and the SDK's refusal of whatever belongs to no revision. */
async function answerModern(server: McpServer, parsedBody: unknown, request: Request): Promise<HttpReply> {
  const authInfo = { token: '', clientId: '', scopes: [], extra: { server } };
  const response = await modern.fetch(request, { parsedBody, authInfo });
  // The only stream is a subscription's, which ends at once: there is never anything to announce.
  const type = response.headers.get('content-type');
  const headers = type === 'text/event-stream' ? { 'Content-Type': type } : {};
  return { status: response.status, text: await response.text(), headers };
}

/** The SDK takes only an object, where the other surfaces also take null, or an object written as a string. */
function normaliseArguments(body: unknown): void {
  if (isObject(body) && isObject(body.params) && 'arguments' in body.params)
    body.params.arguments = unwrap(body.params.arguments) || undefined;
}

/** Replaces the client's Accept and Content-Type, on which the SDK is stricter than many clients are. */
function webRequest(req: express.Request, { origin }: RequestContext): Request {
  const headers = new Headers({ accept: 'application/json, text/event-stream', 'content-type': 'application/json' });
  for (const [name, value] of Object.entries(req.headers))
    if (name.startsWith('mcp-')) headers.set(name, String(value));
  return new Request(origin + req.path, { method: 'POST', headers });
}
