import type { JSONRPCMessage, JSONRPCRequest, JSONRPCResponse, Transport } from '@modelcontextprotocol/server';

/**
 * Carries the messages of one HTTP request to that request's server. The SDK's own transport takes a web Request and
 * gives a web Response, which cost more than most actions do.
 */
export class RequestTransport implements Transport {
  onmessage?: Transport['onmessage'];
  #resolve?: (response: JSONRPCResponse) => void;

  /** One at a time. */
  request(message: JSONRPCRequest): Promise<JSONRPCResponse> {
    return new Promise((resolve) => {
      this.#resolve = resolve;
      this.onmessage?.(message);
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (!('method' in message)) this.#resolve?.(message);
  }

  async start(): Promise<void> {}

  async close(): Promise<void> {}
}
