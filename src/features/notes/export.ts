import type { Context } from '../../engine/context.ts';
import { linkResolver, withLinks } from './links.ts';
import { type NoteRow, noteRecord, visibleNotes } from './note.ts';

function* wholeNotes(ctx: Context): Generator<object[]> {
  const resolve = linkResolver(ctx);
  for (const { id } of visibleNotes(ctx)) {
    // Other requests run between two notes, and may delete one or make it private.
    const note = ctx.store.find<NoteRow>('notes', { id });
    if (!note || (note.private && note.addedBy !== ctx.member.id)) continue;
    yield [{ ...noteRecord(note), text: withLinks(ctx, note, resolve).text }];
  }
}

export function exportNotes(ctx: Context): object {
  return { notes: wholeNotes(ctx) };
}
