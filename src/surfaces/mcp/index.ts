import type { SitePart } from '../../web/part.ts';

export const mcp: SitePart = {};
