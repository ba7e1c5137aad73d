import type { SitePart } from './part.ts';

export const policies: SitePart = {};
