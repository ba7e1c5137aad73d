import type { Context } from '../../engine/context.ts';
import type { SiteFeature } from '../../web/part.ts';
import { actions } from './actions/index.ts';
import { agenda } from './agenda.ts';
import { addFirstCategories, allCategories, categoryRecord, findCategory, offeredCategories } from './categories.ts';
import { csv } from './csv/index.ts';
import { demo } from './demo.ts';
import { listPages, NAV, SETTINGS } from './pages/index.ts';
import { readEntry, readSubEvent, wholeEntries } from './records.ts';
import { tables } from './tables.ts';

function counts({ store, room }: Context): Record<string, number> {
  const sql = `SELECT total(count) AS entries, total(count) FILTER (WHERE kind = 'movie') AS movies,
    (SELECT count(*) FROM categories WHERE roomId = :room) AS categories FROM entryCounts WHERE roomId = :room`;
  const { entries = 0, movies = 0, categories = 0 } = store.get<Record<string, number>>(sql, { room: room.id }) ?? {};
  return { entries, ideas: entries - movies, movies, categories };
}

function exportList(ctx: Context): object {
  if (ctx.member.role === 'guest') return {};
  const ids = 'SELECT id FROM entries INDEXED BY entries_by_room WHERE roomId = :room';
  return { categories: allCategories(ctx).map(categoryRecord), entries: wholeEntries(ctx, ids, { room: ctx.room.id }) };
}

export const list: SiteFeature = {
  name: 'list',
  title: 'Ideas and movies',
  optional: true,
  shared: true,
  readScope: 'read',
  scopes: [
    { name: 'entries:write', label: 'Add, edit and plan ideas and movies', preset: 'standard' },
    { name: 'entries:tick', label: 'Tick and rate them', preset: 'standard' },
    { name: 'entries:delete', label: 'Delete them', preset: 'full' },
    { name: 'categories:write', label: 'Add and change categories', preset: 'standard' },
    { name: 'categories:delete', label: 'Delete categories', preset: 'full' },
  ],
  tables,
  untracked: ['entryCounts'],
  actions: [...actions, ...csv.actions],
  instructions:
    "The list holds entries: ideas to do together, and movies. get_snapshot gives an overview. Categories go by name. Its days and times are the room's.",
  records: {
    entry: { keys: ['entry', 'entries'], read: (ctx, id) => readEntry(ctx, Number(id)) },
    subEvent: { keys: ['subEvent', 'subEvents'], read: (ctx, id) => readSubEvent(ctx, Number(id)) },
    category: {
      keys: ['category', 'categories'],
      read: (ctx, id) => categoryRecord(findCategory(ctx, Number(id))),
      choices: offeredCategories,
    },
  },
  setUp: addFirstCategories,
  demo,
  counts,
  agenda,
  export: exportList,
  pages(pages) {
    listPages(pages);
    csv.pages(pages);
  },
  nav: ({ member }) => (member.role === 'guest' ? [] : NAV),
  settings: ({ member }) => (member.role === 'guest' ? [] : SETTINGS),
};
