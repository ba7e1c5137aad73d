import { inList, scanIds } from '../../domain/scan.ts';
import { inFolded, searchValues } from '../../domain/search.ts';
import type { Context } from '../../engine/context.ts';
import type { Found } from '../../engine/search.ts';
import { hasWords } from '../../lib/text/search.ts';
import { type NoteHead, notePath, visibleNoteIds, visibleNotes } from './note.ts';

export async function matchingNotes(ctx: Context, query: string): Promise<NoteHead[]> {
  const [ids] = await scanIds(ctx, {
    table: 'notes',
    rows: visibleNoteIds(ctx),
    ...inFolded('e.searchText'),
    values: searchValues(query),
  });
  return ids.length > 0 ? visibleNotes(ctx, inList('id', 'ids'), { ids: JSON.stringify(ids) }) : [];
}

export async function searchNotes(ctx: Context, query: string, limit: number): Promise<Found[]> {
  const inTitle = (note: NoteHead): number => Number(hasWords(note.foldedTitle, query));
  return (await matchingNotes(ctx, query))
    .sort((a, b) => inTitle(b) - inTitle(a))
    .slice(0, limit)
    .map(({ id, title }) => {
      const text = ctx.store.value<string>('SELECT text FROM notes WHERE id = ?', id);
      return { id, title, texts: [text], path: notePath(id) };
    });
}
