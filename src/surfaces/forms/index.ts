import type { SitePart } from '../../web/part.ts';

export function forms(_options: { view: string }): SitePart {
  return {};
}
