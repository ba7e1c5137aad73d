// The first match counts: most browsers also name the ones after them.
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
const SYSTEMS = { iPhone: /iPhone/, iPad: /iPad/, Android: /Android/, Mac: /Mac/, Windows: /Windows/, Linux: /X11/ };

/** "Firefox on Android", from a User-Agent. */
export function deviceName(userAgent: string): string {
  const named = (patterns: Record<string, RegExp>): string | undefined =>
    Object.keys(patterns).find((name) => patterns[name]?.test(userAgent));
  const system = named(SYSTEMS);
  return `${named(BROWSERS) ?? 'A browser'}${system ? ` on ${system}` : ''}`;
}
