import type { IncomingMessage } from 'node:http';
import {
  isJSONRPCRequest,
  type JSONRPCRequest,
  type JSONRPCResponse,
  PROTOCOL_VERSION_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/server';
import type { Exchange } from './exchange.ts';
import { SharedTransport } from './shared-transport.ts';

const MODERN = '2026-07-28';

const legacy = await SharedTransport.open();
const modern = await SharedTransport.open(MODERN);

/** The lasting server for a tool request whose headers plainly agree with its body. */
function transportFor({ headers }: IncomingMessage, { method, params }: JSONRPCRequest): SharedTransport | undefined {
  if (method !== 'tools/call' && method !== 'tools/list') return undefined;
  const revision = headers['mcp-protocol-version'];
  const claimed = params?._meta?.[PROTOCOL_VERSION_META_KEY];
  if (claimed === undefined)
    return revision === undefined || SUPPORTED_PROTOCOL_VERSIONS.includes(String(revision)) ? legacy : undefined;
  const agrees = revision === claimed && headers['mcp-method'] === method && headers['mcp-name'] === params?.name;
  return agrees && claimed === MODERN ? modern : undefined;
}

/** Answers an everyday request. Any other is left, with nothing done, to the SDK's HTTP handlers and their statuses. */
export async function askShared(
  req: IncomingMessage,
  body: unknown,
  exchange: Exchange,
): Promise<JSONRPCResponse | undefined> {
  if (!isJSONRPCRequest(body)) return undefined;
  const response = await transportFor(req, body)?.ask(body, exchange);
  return response && 'error' in response && !exchange.answer ? undefined : response;
}
