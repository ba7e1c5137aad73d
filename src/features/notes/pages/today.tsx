import { NoteRows } from '../../../../views/notes/notes-page.tsx';
import type { Visit } from '../../../web/pages/visit.ts';
import type { TodayContent } from '../../../web/part.ts';
import { listedNote } from '../actions/list-notes.ts';
import { visibleNotes } from '../note.ts';

const MAX_ROWS = 3;

export function pinnedNotes({ ctx }: Visit): TodayContent {
  const pinned = visibleNotes(ctx, 'pinned = 1', {}, { limit: MAX_ROWS }).map((note) => listedNote(ctx, note));
  return { notes: pinned.length > 0 && <NoteRows notes={pinned} /> };
}
