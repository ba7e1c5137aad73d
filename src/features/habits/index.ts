import type { SiteFeature } from '../../web/part.ts';

export const habits: SiteFeature = {
  name: 'habits',
  title: 'Habits',
  optional: true,
  shared: false,
  readScope: 'habits:read',
  scopes: [],
  tables: [],
  untracked: [],
  actions: [],
};
