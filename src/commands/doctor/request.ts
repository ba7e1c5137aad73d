import { PROBE } from '../../surfaces/probe/index.ts';

/** The address to check, and the token for the server's probe. */
export interface Target {
  origin: string;
  token: string;
}

/** Follows no redirect, so that nothing is sent anywhere but to the address itself. */
export function request({ origin }: Target, path: string, options: RequestInit = {}): Promise<Response> {
  return fetch(origin + path, { redirect: 'manual', signal: AbortSignal.timeout(10_000), ...options });
}

export function requestProbe(target: Target, path: string, options: RequestInit): Promise<Response> {
  return request(target, `${PROBE}${path}?token=${target.token}`, options);
}

/** The body if it is a JSON object, and otherwise an empty one. */
export async function jsonBody<Fields>(response: Response | undefined): Promise<Partial<Fields>> {
  return Object(await response?.json().catch(() => undefined));
}
