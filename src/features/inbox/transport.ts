import { type Agent, request } from 'node:https';

const TIMEOUT_MS = 15_000;

export interface PushRequest {
  endpoint: string;
  headers: Record<string, string>;
  body: Buffer;
}

export interface PushAnswer {
  status: number;
  retryAfter?: string;
}

export type Post = (push: PushRequest, signal: AbortSignal) => Promise<PushAnswer>;

/** Follows no redirect and reads no body: the status is all that counts, and the address is untrusted. */
export function postWith(agent: Agent): Post {
  return ({ endpoint, headers, body }, signal) =>
    new Promise((resolve, reject) => {
      const sending = request(endpoint, { method: 'POST', headers, agent, signal }, (response) => {
        resolve({ status: response.statusCode ?? 0, retryAfter: response.headers['retry-after'] });
        response.destroy();
      });
      const deadline = setTimeout(() => sending.destroy(new Error('The push service did not answer.')), TIMEOUT_MS);
      sending
        .on('error', reject)
        .on('close', () => clearTimeout(deadline))
        .end(body);
    });
}

/** Connects only to public addresses, judged after the name has been resolved. */
export const postToPublicHost: Post = async (push, signal) => {
  const { globalHttpsAgent } = await import('request-filtering-agent');
  return postWith(globalHttpsAgent)(push, signal);
};
