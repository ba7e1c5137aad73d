import { NoteFormPage, noteDraft } from '../../../../views/notes/note-form-page.tsx';
import { NotePage } from '../../../../views/notes/note-page.tsx';
import { NotesPage } from '../../../../views/notes/notes-page.tsx';
import { ConfirmPage } from '../../../../views/shared/confirm-page.tsx';
import { idText } from '../../../domain/names.ts';
import { authorize } from '../../../engine/access/permissions.ts';
import type { Done } from '../../../engine/reply.ts';
import { quote } from '../../../lib/text/wording.ts';
import { single } from '../../../web/http/body.ts';
import { asUpdate, ownChanges } from '../../../web/pages/drafts.ts';
import { formInput } from '../../../web/pages/form-input.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import { shownRows } from '../../../web/pages/paging.ts';
import type { Visit } from '../../../web/pages/visit.ts';
import { deleteNote } from '../actions/delete-note.ts';
import { getNote, type WholeNote } from '../actions/get-note.ts';
import { listingInput, listNotes } from '../actions/list-notes.ts';
import { saveNote } from '../actions/save-note.ts';
import { withLinks } from '../links.ts';
import { findNote, type NoteRecord, notePath, pageOfNotes } from '../note.ts';

const PAGE_SIZE = 50;
const NOTES_BESIDE = 20;
const HISTORY_PAGE_SIZE = 5;

const reference = (visit: Visit): { note: string } => ({ note: idText(visit.id()) });
const noteOf = async (visit: Visit): Promise<WholeNote> => (await visit.read(getNote, reference(visit))).note;
const toNote = (_visit: Visit, { result }: Done<{ note: NoteRecord }>): string => notePath(result.note.id);

async function changesTo(visit: Visit): Promise<object> {
  const note = await noteOf(visit);
  // Drafts are compared trimmed, but the first line's indent is saved.
  const changes = ownChanges(visit, noteDraft({ ...note, text: note.text.trim() }));
  if (changes.text) changes.text = String(visit.body.text);
  const update = asUpdate(changes, { boxes: ['private', 'pinned'], required: ['title'] });
  return formInput(saveNote.input, { ...update, ...reference(visit) });
}

export function notePages(pages: Pages): void {
  pages.show('/notes', async (visit) => {
    const input = { query: single(visit.query.q), offset: single(visit.query.offset) };
    const { limit, more } = shownRows(visit, PAGE_SIZE);
    const { query, offset = 0 } = visit.form(listingInput, input);
    const { notes, total } = await visit.read(listNotes, { query, offset, limit });
    return <NotesPage notes={notes} query={query} paging={{ offset, limit, total, more }} />;
  });

  pages.show('/notes/new', ({ ctx, query }) => {
    authorize(ctx, saveNote);
    return <NoteFormPage title={single(query.title)} isMaker />;
  });
  pages.change('/notes/new', saveNote, { next: toNote });

  pages.show('/notes/:id', async (visit) => {
    const { ctx } = visit;
    const note = await noteOf(visit);
    const history = visit.history('notes', note.id, HISTORY_PAGE_SIZE);
    const { text, targets } = withLinks(ctx, findNote(ctx, idText(note.id)));
    const others = pageOfNotes(ctx, NOTES_BESIDE);
    const { renderNote } = await import('./markdown.ts');
    return <NotePage note={note} others={others} html={await renderNote(ctx, text, targets)} history={history} />;
  });
  pages.change('/notes/:id/append', saveNote, { input: (visit, { append }) => ({ ...reference(visit), append }) });
  pages.change('/notes/:id/pin', saveNote, { input: (visit, { pinned }) => ({ ...reference(visit), pinned }) });

  pages.show('/notes/:id/edit', async (visit) => {
    const { ctx } = visit;
    const note = await noteOf(visit);
    return <NoteFormPage note={note} isMaker={findNote(ctx, idText(note.id)).addedBy === ctx.member.id} />;
  });
  pages.change('/notes/:id/edit', saveNote, { input: changesTo, next: toNote });

  pages.show('/notes/:id/delete', async (visit) => {
    const note = await noteOf(visit);
    const path = notePath(note.id);
    return (
      <ConfirmPage
        undoable
        title={`Delete ${quote(note.title)}?`}
        action={`${path}/delete`}
        button="Delete note"
        cancel={path}
        effect={note.private ? 'Nobody else can see this note.' : 'It goes for the whole household.'}
      />
    );
  });
  pages.change('/notes/:id/delete', deleteNote, { input: reference, next: () => '/notes' });
}
