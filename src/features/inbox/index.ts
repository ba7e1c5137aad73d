import type { SiteFeature } from '../../web/part.ts';

export const inbox: SiteFeature = {
  name: 'inbox',
  title: 'Inbox',
  optional: false,
  shared: false,
  readScope: 'read',
  scopes: [],
  tables: [],
  untracked: [],
  actions: [],
};
