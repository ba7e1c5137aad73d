import { NoteRows } from '../../../../views/notes/notes-page.tsx';
import type { Visit } from '../../../web/pages/visit.ts';
import type { TodayContent } from '../../../web/part.ts';
import { listedNote } from '../actions/list-notes.ts';
import { pageOfNotes } from '../note.ts';

const MAX_ROWS = 3;

export function pinnedNotes({ ctx }: Visit): TodayContent {
  const pinned = pageOfNotes(ctx, MAX_ROWS)
    .filter((note) => note.pinned)
    .map((note) => listedNote(ctx, note));
  return { notes: pinned.length > 0 && <NoteRows notes={pinned} /> };
}
