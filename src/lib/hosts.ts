const LOOPBACK = /^(localhost|::1|127(\.\d+){3})$/;

/** A host as it is listened on or looked up. In a URL, an IPv6 address has brackets. */
export function withoutBrackets(host: string): string {
  return host.replace(/^\[|\]$/g, '');
}

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(withoutBrackets(host));
}

/** Whether listening on this host means listening on every interface. */
export function isWildcard(host: string): boolean {
  return host === '0.0.0.0' || host === '::';
}

export function httpOrigin(host: string, port: number): string {
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}
