import type { SiteFeature } from '../../web/part.ts';

export const list: SiteFeature = {
  name: 'list',
  title: 'Ideas and movies',
  optional: true,
  shared: true,
  readScope: 'read',
  scopes: [],
  tables: [],
  untracked: [],
  actions: [],
};
