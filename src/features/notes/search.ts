import { inFolded, searchValues } from '../../domain/search.ts';
import type { Context } from '../../engine/context.ts';
import type { Found } from '../../engine/search.ts';
import { hasWords } from '../../lib/text/search.ts';
import { type NoteHead, notePath, visibleNotes, wholeNote } from './note.ts';

export function matchingNotes(ctx: Context, query: string): NoteHead[] {
  const { candidate, test } = inFolded('searchText');
  return visibleNotes(ctx, `(${candidate}) AND ${test}`, searchValues(query));
}

export function searchNotes(ctx: Context, query: string, limit: number): Found[] {
  const inTitle = (note: NoteHead): number => Number(hasWords(note.foldedTitle, query));
  return matchingNotes(ctx, query)
    .sort((a, b) => inTitle(b) - inTitle(a))
    .slice(0, limit)
    .map((note) => ({ id: note.id, title: note.title, texts: [wholeNote(ctx, note).text], path: notePath(note.id) }));
}
