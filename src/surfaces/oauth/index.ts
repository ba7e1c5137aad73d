import type { SitePart } from '../../web/part.ts';

export const oauth: SitePart = {};
