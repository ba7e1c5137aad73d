import { z } from 'zod';
import { nextPage, paginate } from '../../../domain/pagination.ts';
import { defineRead } from '../../../engine/action.ts';
import { nameOf, offset } from '../../../engine/input/fields.ts';
import { quote } from '../../../lib/text/wording.ts';
import { backlinksOf, withLinks } from '../links.ts';
import { findNote, noteRecord, noteSchema } from '../note.ts';

const MAX_BACKLINKS = 50;
const PIECE = /.{1,500}/gsu;

const wholeNoteSchema = noteSchema
  .extend({
    text: z.string(),
    backlinks: z.array(z.strictObject({ id: z.int(), title: z.string() }).meta({ record: 'note' })),
  })
  .meta({ record: 'note' });

export type WholeNote = z.output<typeof wholeNoteSchema>;

export const getNote = defineRead({
  name: 'get_note',
  title: 'Read a note',
  keywords: 'memory recall size phone number',
  description: 'A note by title or id: its Markdown text, and the notes that link to it.',
  input: z.strictObject({ note: nameOf('note'), offset: offset.meta({ label: 'Characters to skip' }) }),
  result: z.strictObject({ note: wholeNoteSchema, nextOffset: nextPage.offset.nextOffset }),
  example: { note: 'Sizes' },
  scope: 'notes:read',
  role: 'member',
  run(ctx, { note: wanted, offset = 0 }) {
    const note = findNote(ctx, wanted, { loosely: true });
    const { text } = withLinks(ctx, note);
    const backlinks = backlinksOf(ctx, note, MAX_BACKLINKS).map(({ id, title }) => ({ id, title }));
    // The longest note is more than one reply holds.
    const pieces = [...(text.slice(offset).match(PIECE) ?? [])];
    const next = (shown: string[]): number | undefined =>
      shown.length < pieces.length ? offset + shown.join('').length : undefined;
    return paginate('offset', pieces, next, (shown) => ({
      summary: `${offset > 0 || shown.length < pieces.length ? 'Part of the' : 'The'} note ${quote(note.title)}.`,
      result: { note: { ...noteRecord(note), text: shown.join(''), backlinks } },
    }));
  },
});
