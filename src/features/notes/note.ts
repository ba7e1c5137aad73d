import { z } from 'zod';
import { idIn, idText, onlyOne } from '../../domain/names.ts';
import { newestIds } from '../../domain/scan.ts';
import { hasRole } from '../../engine/access/actor.ts';
import type { Context } from '../../engine/context.ts';
import { notFound } from '../../engine/refusal.ts';
import { fold } from '../../lib/text/folding.ts';
import { matchNames } from '../../lib/text/matching.ts';
import { clip, listed, quote } from '../../lib/text/wording.ts';
import type { Row } from '../../store/capture.ts';
import { limitTo } from '../../store/sql.ts';

export const MAX_TEXT_LENGTH = 50_000;
const FIRST_LINE_LENGTH = 120;
const MAX_SUGGESTIONS = 5;

/** A note without its text. */
export interface NoteHead {
  id: number;
  addedBy: number;
  private: number;
  pinned: number;
  title: string;
  foldedTitle: string;
  viaAi: string | null;
}

export interface NoteRow extends NoteHead {
  roomId: number;
  /** The folded titles that its text links to, as a JSON list. */
  links: string;
  searchText: string;
  text: string;
}

export const noteSchema = z.strictObject({
  id: z.int(),
  title: z.string(),
  private: z.literal(true).optional(),
  pinned: z.literal(true).optional(),
  viaAi: z.string().optional(),
});

export type NoteRecord = z.output<typeof noteSchema>;

export function noteRecord(note: NoteHead): NoteRecord {
  return {
    id: note.id,
    title: note.title,
    private: note.private ? true : undefined,
    pinned: note.pinned ? true : undefined,
    viaAi: note.viaAi ?? undefined,
  };
}

export const notePath = (id: number): string => `/notes/${id}`;

export const searchTextOf = ({ title, text }: Pick<NoteRow, 'title' | 'text'>): string => fold(`${title}\n${text}`);

/** The first line that says something, without what marks it as a heading, an item or a link. */
export function firstLine(text: string): string | undefined {
  const line = /[^\s#>*|`-].*/.exec(text)?.[0].replace(/\*\*|\[\[|\]\]/g, '');
  return line && clip(line, FIRST_LINE_LENGTH);
}

/** A guest sees none of the household's. */
const VISIBLE = 'FROM notes WHERE roomId = :room AND iif(private, addedBy = :me, :inHousehold)';

function viewer({ room, member }: Context): Row {
  return { room: room.id, me: member.id, inHousehold: Number(hasRole(member, 'member')) };
}

const HEADS = `SELECT id, addedBy, private, pinned, title, foldedTitle, viaAi ${VISIBLE}`;

/** The notes that the member may see and that pass `condition`, pinned first. */
export function visibleNotes(ctx: Context, condition = 'TRUE', values: Row = {}): NoteHead[] {
  // The plus leaves the choice of an index to the condition.
  const sql = `${HEADS} AND ${condition} ORDER BY +pinned DESC, foldedTitle, id`;
  return ctx.store.all<NoteHead>(sql, { ...values, ...viewer(ctx) });
}

/** A page of all that the member may see, in that order. */
export function pageOfNotes(ctx: Context, limit: number, offset = 0): NoteHead[] {
  const sql = `${HEADS} ORDER BY pinned DESC, foldedTitle, id ${limitTo(':limit')} OFFSET :offset`;
  return ctx.store.all<NoteHead>(sql, { limit, offset, ...viewer(ctx) });
}

export function countVisibleNotes(ctx: Context): number {
  return ctx.store.count(`SELECT count(*) ${VISIBLE}`, viewer(ctx));
}

export function visibleNoteIds(ctx: Context): number[] {
  return newestIds(ctx.store, `SELECT id ${VISIBLE}`, viewer(ctx));
}

function wholeNote({ store }: Context, { id }: NoteHead): NoteRow {
  return store.find<NoteRow>('notes', { id }) as NoteRow;
}

const BY_ID_OR_TITLE = 'id IN (SELECT :id UNION ALL SELECT id FROM notes WHERE roomId = :room AND foldedTitle = :name)';

/** By id or title. Only a read may go by some of the title's words. */
export function findNote(ctx: Context, wanted: string, { loosely = false } = {}): NoteRow {
  const named = (note: NoteHead): NoteHead & { name: string; kind: string } => ({
    ...note,
    name: note.title,
    kind: note.private ? 'private note' : 'shared note',
  });
  const exact = visibleNotes(ctx, BY_ID_OR_TITLE, { id: idIn(wanted) ?? 0, name: fold(wanted) });
  // A title such as “#1” must not make the note with that id unreachable.
  const meant = exact.filter(({ id }) => idText(id) === wanted);
  const isSettled = exact.length > 0 || idIn(wanted) !== undefined;
  const near = isSettled ? undefined : matchNames(wanted, visibleNotes(ctx), (note) => [note.title]);
  const fits = near?.fit === 'plain' || (loosely && near?.fit !== 'typo');
  const note = onlyOne('note', wanted, (near && fits ? near.matches : meant.length > 0 ? meant : exact).map(named));
  if (note) return wholeNote(ctx, note);
  const close = near?.matches.slice(0, MAX_SUGGESTIONS).map(({ id, title }) => `${quote(title)} (${idText(id)})`);
  const advice = close?.length ? `Did you mean ${listed(close, 'or')}?` : 'list_notes gives the titles.';
  throw notFound('note', quote(wanted), `${advice} To add one, call save_note with a title and without note.`);
}
