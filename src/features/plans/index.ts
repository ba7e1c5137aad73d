import type { SiteFeature } from '../../web/part.ts';

export const plans: SiteFeature = {
  name: 'plans',
  title: 'Plans',
  optional: true,
  shared: false,
  readScope: 'plans:read',
  scopes: [],
  tables: [],
  untracked: [],
  actions: [],
};
