import { newestIds, scanIds } from '../../domain/scan.ts';
import { inFolded, searchValues } from '../../domain/search.ts';
import type { SearchSource } from '../../engine/search.ts';
import { hasWords } from '../../lib/text/search.ts';
import { allChecklists } from './checklists.ts';
import type { ItemRow } from './items.ts';

const OF_ROOM = 'SELECT i.id FROM checklists c JOIN checklistItems i ON i.checklistId = c.id WHERE c.roomId = :room';
const ITEM = 'SELECT i.*, c.name FROM checklistItems i JOIN checklists c ON c.id = i.checklistId WHERE i.id = ?';

const checklists: SearchSource = {
  type: 'checklist',
  find(ctx, query, limit) {
    return allChecklists(ctx)
      .filter((list) => hasWords(list.foldedName, query))
      .slice(0, limit)
      .map(({ id, name }) => ({ id, title: name, path: `/checklists/${id}` }));
  },
};

const items: SearchSource = {
  type: 'item',
  async find(ctx, query, limit) {
    const { store, room } = ctx;
    const [open, ticked] = await scanIds(ctx, {
      table: 'checklistItems',
      rows: newestIds(store, OF_ROOM, { room: room.id }),
      ...inFolded('e.searchText'),
      first: 'NOT e.done',
      limit,
      values: searchValues(query),
    });
    const ids = open.concat(ticked).slice(0, limit);
    return ids
      .flatMap((id) => store.get<ItemRow & { name: string }>(ITEM, id) ?? [])
      .map((item) => ({
        id: item.id,
        title: item.text,
        texts: [item.note, item.name],
        noun: 'checklist item',
        done: item.done === 1,
        path: `/checklists/${item.checklistId}#item-${item.id}`,
      }));
  },
};

export const search = [checklists, items];
