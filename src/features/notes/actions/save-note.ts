import { z } from 'zod';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { affirm } from '../../../engine/changes/effect.ts';
import { type Context, via } from '../../../engine/context.ts';
import { clear, nameOf, text, title, update } from '../../../engine/input/fields.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { fold } from '../../../lib/text/folding.ts';
import { quote } from '../../../lib/text/wording.ts';
import { differing } from '../../../store/columns.ts';
import { forgetRenames, freeTitles, keepLinksTo, linksOf, withLinks } from '../links.ts';
import { findNote, MAX_TEXT_LENGTH, type NoteRow, noteRecord, noteSchema, searchTextOf } from '../note.ts';
import { checkNote } from '../rules.ts';

const markdown = text(MAX_TEXT_LENGTH).meta({ indented: true }).optional();

const input = update({
  note: nameOf('note').optional().describe('The one to change; omit to create'),
  title: title.optional(),
  text: markdown.describe('Replaces all of it'),
  append: markdown.describe('Lines to add at the end').meta({ label: 'Lines to add' }),
  replace: text(1000).optional().describe('Words that occur once, to be replaced by `with`'),
  with: text(1000).optional(),
  private: z.boolean().optional(),
  pinned: z.boolean().optional(),
  clear: clear(['text']),
});

type Input = z.output<typeof input>;

export const saveNote = defineAction({
  name: 'save_note',
  title: 'Save a note',
  keywords: 'remember memory write down jot append',
  description:
    'Keeps facts for the household, such as sizes and phone numbers, in Markdown; [[Title]] links to a note. To create one give title and text; to add to one, note and append. Shared unless private.',
  input,
  result: z.strictObject({ note: noteSchema.meta({ record: 'note' }) }),
  example: { title: 'Boiler', text: 'Serviced each October. The manual is in the hall cupboard.' },
  scope: 'notes:write',
  role: 'member',
  approval: [],
  undo: restoreRecords,
  creates: true,
  run(ctx, given) {
    const [first, second] = (['text', 'append', 'replace'] as const).filter((field) => given[field]);
    if (first && second) throw invalidField(second, (name) => `Give ${name(first)} or ${name(second)}, not both.`);
    if (Boolean(given.replace) !== Boolean(given.with) || (given.replace && !given.note))
      throw invalidField('replace', 'To replace words, give note, replace and with.');
    const before = given.note === undefined ? undefined : findNote(ctx, given.note);
    const id = before ? change(ctx, before, given) : create(ctx, given);
    const note = ctx.store.find<NoteRow>('notes', { id }) as NoteRow;
    checkNote(ctx, note, before);
    return { summary: describe(note, before), result: { note: noteRecord(note) } };
  },
});

function derivedFrom(note: Pick<NoteRow, 'title' | 'text'>): Partial<NoteRow> {
  return { foldedTitle: fold(note.title), links: linksOf(note), searchText: searchTextOf(note) };
}

function create(ctx: Context, { title, append = '', text = append, ...given }: Input): number {
  if (!title)
    throw invalidField('title', 'A new note needs a title.', 'Give title, or note to change an existing one.');
  return ctx.store.insert('notes', {
    roomId: ctx.room.id,
    addedBy: ctx.member.id,
    title,
    text,
    private: given.private,
    pinned: given.pinned,
    ...derivedFrom({ title, text }),
    viaAi: via(ctx),
  });
}

function change(ctx: Context, note: NoteRow, { replace, with: replacement = '', ...given }: Input): number {
  const { title = note.title, pinned } = given;
  if (replace) given.text = replaced(ctx, note, replace, replacement);
  const text = textAfter(ctx, note, given);
  if (pinned && note.pinned) affirm(ctx, 'notes', note, ['pinned']);
  const changed = differing(note, { title, text, private: given.private, pinned });
  if (Object.keys(changed).length === 0) return note.id;
  if (changed.text && given.text) forgetRenames(ctx, note, text);
  ctx.store.update('notes', note.id, { ...changed, ...derivedFrom({ title, text }) });
  if (fold(title) !== note.foldedTitle) keepLinksTo(ctx, note);
  return note.id;
}

function replaced(ctx: Context, note: NoteRow, words: string, replacement: string): string {
  const parts = withLinks(ctx, note).text.split(words);
  if (parts.length === 2) return parts.join(replacement);
  const problem = parts.length > 2 ? `is in the note ${parts.length - 1} times` : 'is not in the note';
  throw invalidField(
    'replace',
    `${quote(words)} ${problem}.`,
    'Give words that occur exactly once. get_note has the text.',
  );
}

function textAfter(ctx: Context, note: NoteRow, { text, append, clear }: Input): string {
  // What was read has the present titles in its links, and is no edit when it is sent back.
  if (text) return text === withLinks(ctx, note).text ? note.text : text;
  const old = append ? freeTitles(ctx, note, append) : note.text;
  return [clear?.includes('text') ? '' : old, append].filter(Boolean).join('\n');
}

function describe(note: NoteRow, before?: NoteRow): string {
  const title = quote(note.title);
  if (!before) return `Added the ${note.private ? 'private ' : ''}note ${title}.`;
  const said = [
    note.title !== before.title && `Renamed ${quote(before.title)} to ${title}.`,
    note.text !== before.text && `${note.text.startsWith(before.text) ? 'Added to' : 'Changed the text of'} ${title}.`,
    note.pinned !== before.pinned && `${note.pinned ? 'Pinned' : 'Unpinned'} ${title}.`,
    note.private !== before.private && `${title} is now ${note.private ? 'private' : 'shared with the household'}.`,
  ];
  // No title here: a call that changes nothing is logged where admins can read it, even if the note is private.
  return said.filter(Boolean).join(' ') || 'The note is like that already.';
}
