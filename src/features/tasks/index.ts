import { labelsTable } from '../../common/labels.ts';
import type { SiteFeature } from '../../web/part.ts';

export const tasks: SiteFeature = {
  name: 'tasks',
  title: 'Tasks',
  optional: true,
  shared: false,
  readScope: 'tasks:read',
  scopes: [],
  tables: [labelsTable],
  untracked: [],
  actions: [],
};
