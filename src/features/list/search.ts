import type { SearchSource } from '../../engine/search.ts';
import { matching } from './filters.ts';
import type { EntryRow } from './rows.ts';

type Row = Pick<EntryRow, 'id' | 'title' | 'kind' | 'placeName' | 'details' | 'visited'> & { subEvents: string | null };

const TEXTS = `SELECT id, title, kind, placeName, details, visited,
  (SELECT group_concat(title, ', ') FROM subEvents WHERE entryId = e.id) AS subEvents FROM entries e WHERE id = ?`;

export const search: SearchSource[] = [
  {
    type: 'entry',
    async find(ctx, query, limit) {
      const { groups: [titled = [], others = []] = [] } = await matching(ctx, { query }, limit);
      const ids = titled.concat(others).slice(0, limit);
      return ids
        .flatMap((id) => ctx.store.get<Row>(TEXTS, id) ?? [])
        .map(({ id, title, kind, placeName, details, subEvents, visited }) => ({
          id,
          title,
          texts: [placeName, details, subEvents],
          noun: kind,
          done: visited === 1,
          path: `/entries/${id}`,
        }));
    },
  },
];
