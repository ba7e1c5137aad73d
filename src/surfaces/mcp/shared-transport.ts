import type { JSONRPCMessage, JSONRPCRequest, JSONRPCResponse, Transport } from '@modelcontextprotocol/server';
import type { Exchange } from './exchange.ts';
import { asAuthInfo, ToolServer } from './server.ts';

/**
 * Carries every agent's requests to one lasting server, which spares each a server, a web Request and a web Response
 * of its own. So it is only for methods that leave nothing behind in the server.
 */
export class SharedTransport implements Transport {
  onmessage?: Transport['onmessage'];
  readonly #waiting = new Map<unknown, (response: JSONRPCResponse) => void>();
  #lastId = 0;

  static async open(revision?: string): Promise<SharedTransport> {
    const transport = new SharedTransport();
    await new ToolServer({ revision }).connect(transport);
    return transport;
  }

  /** Clients choose the same ids, so each request travels under one of ours. */
  ask(request: JSONRPCRequest, exchange: Exchange): Promise<JSONRPCResponse> {
    return new Promise((resolve) => {
      const id = ++this.#lastId;
      this.#waiting.set(id, (response) => {
        this.#waiting.delete(id);
        resolve({ ...response, id: request.id });
      });
      this.onmessage?.({ ...request, id }, { authInfo: asAuthInfo(exchange) });
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (!('method' in message)) this.#waiting.get(message.id)?.(message);
  }

  async start(): Promise<void> {}

  async close(): Promise<void> {}
}
