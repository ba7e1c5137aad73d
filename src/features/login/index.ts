import type { SiteFeature } from '../../web/part.ts';

export const login: SiteFeature = {
  name: 'login',
  title: 'Other ways to sign in',
  optional: false,
  shared: false,
  readScope: 'read',
  scopes: [],
  tables: [],
  untracked: [],
  actions: [],
};
