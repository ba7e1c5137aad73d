import { idText } from '../../domain/names.ts';
import type { SiteFeature } from '../../web/part.ts';
import { addItems } from './actions/add-items.ts';
import { deleteChecklist } from './actions/delete-checklist.ts';
import { getChecklist } from './actions/get-checklist.ts';
import { importChecklist } from './actions/import-checklist.ts';
import { removeItems } from './actions/remove-items.ts';
import { saveChecklist } from './actions/save-checklist.ts';
import { tickItems } from './actions/tick-items.ts';
import { updateItem } from './actions/update-item.ts';
import { allChecklists, checklistRecord, createChecklist, findChecklist, openChecklists } from './checklists.ts';
import { demo } from './demo.ts';
import { exportChecklists } from './export.ts';
import { checklistImporter } from './import/importer.ts';
import { findItem, itemRecord } from './items.ts';
import { checklistPages, todayPage } from './pages/checklists.tsx';
import { itemPages } from './pages/items.tsx';
import { offlineRoutes, offlineScripts } from './pages/offline.ts';
import { eraseQueues } from './queues.ts';
import { search } from './search.ts';
import { tables } from './tables.ts';

export const checklists: SiteFeature = {
  name: 'checklists',
  title: 'Checklists',
  optional: true,
  shared: true,
  readScope: 'checklists:read',
  scopes: [
    { name: 'checklists:read', label: 'Read checklists', preset: 'read-only' },
    { name: 'checklists:write', label: 'Add, tick, change and remove items', preset: 'standard' },
    { name: 'checklists:delete', label: 'Delete whole checklists', preset: 'full' },
  ],
  tables,
  untracked: ['pastItems', 'checklistQueues', 'checklistVersions'],
  actions: [
    getChecklist,
    addItems,
    tickItems,
    updateItem,
    removeItems,
    saveChecklist,
    deleteChecklist,
    importChecklist,
  ],
  instructions: 'Groceries go on the checklist "Shopping": one add_items or tick_items call for all, by text.',
  records: {
    checklist: {
      read: (ctx, id) => checklistRecord(ctx, findChecklist(ctx, typeof id === 'number' ? idText(id) : id)),
      choices: allChecklists,
    },
    item: { read: (ctx, id) => itemRecord(findItem(ctx, Number(id))) },
  },
  setUp: (ctx) => void createChecklist(ctx, 'Shopping', '🛒'),
  demo,
  search,
  importers: [checklistImporter],
  today: (ctx) => ({
    checklists: openChecklists(ctx).map(({ id, name, open }) => ({
      type: 'checklist',
      id,
      title: name,
      note: `${open} open`,
    })),
  }),
  export: exportChecklists,
  erase: eraseQueues,
  scripts: offlineScripts,
  pages(pages) {
    offlineRoutes(pages);
    checklistPages(pages);
    itemPages(pages);
  },
  todayPage,
  nav: ({ member }) =>
    member.role === 'guest' ? [] : [{ label: 'Checklists', href: '/checklists', icon: 'checklist' }],
};
