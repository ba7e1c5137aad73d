import type { SiteFeature } from '../../web/part.ts';

export const data: SiteFeature = {
  name: 'data',
  title: 'Your data',
  optional: false,
  shared: false,
  readScope: 'read',
  scopes: [],
  tables: [],
  untracked: [],
  actions: [],
};
