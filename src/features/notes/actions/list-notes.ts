import { z } from 'zod';
import { nextPage, paged } from '../../../domain/pagination.ts';
import { defineRead } from '../../../engine/action.ts';
import type { Context } from '../../../engine/context.ts';
import { limit, line, offset } from '../../../engine/input/fields.ts';
import { counted } from '../../../lib/text/wording.ts';
import { countVisibleNotes, firstLine, type NoteHead, noteRecord, noteSchema, pageOfNotes } from '../note.ts';
import { matchingNotes } from '../search.ts';

const listedNoteSchema = noteSchema.extend({ firstLine: z.string().optional() }).meta({ record: 'note' });

export type ListedNote = z.output<typeof listedNoteSchema>;

export function listedNote({ store }: Context, note: NoteHead): ListedNote {
  const start = store.value('SELECT substr(text, 1, 1000) FROM notes WHERE id = ?', note.id);
  return { ...noteRecord(note), firstLine: firstLine(String(start)) };
}

export const listingInput = z.strictObject({ query: line(200).optional(), limit, offset });

export const listNotes = defineRead({
  name: 'list_notes',
  title: 'List notes',
  keywords: 'memory recall look up facts wiki',
  description:
    "Titles and first lines of the household's notes and your private ones, pinned first. query searches their text.",
  input: listingInput,
  result: z.strictObject({ notes: z.array(listedNoteSchema), ...nextPage.offset }),
  example: { query: 'shoes' },
  scope: 'notes:read',
  role: 'member',
  async prepare(ctx, { query, limit, offset = 0 }) {
    return { found: query ? await matchingNotes(ctx, query) : undefined, limit, offset };
  },
  run(ctx, { found, limit, offset }) {
    const total = found?.length ?? countVisibleNotes(ctx);
    const page = found?.slice(offset, offset + limit) ?? pageOfNotes(ctx, limit, offset);
    return paged(
      page.map((note) => listedNote(ctx, note)),
      { total, offset },
      (notes) => ({
        summary: `${counted(total, 'note')}.`,
        result: { notes },
      }),
    );
  },
});
