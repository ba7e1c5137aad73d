import { idText } from '../../domain/names.ts';
import type { Context } from '../../engine/context.ts';
import { invalidField, Refusal } from '../../engine/refusal.ts';
import { quote } from '../../lib/text/wording.ts';
import { MAX_TEXT_LENGTH, type NoteHead, type NoteRow, visibleNotes } from './note.ts';

// The household's notes and each member's private ones are counted apart, so that no limit tells of a private note.
const MAX_NOTES = 1000;
const MAX_MEGABYTES = 4;

const grouped = (number: number): string => number.toLocaleString('en');

/** The other notes of that title which the member can see. */
export function namesakesOf(ctx: Context, { id, foldedTitle }: NoteHead): NoteHead[] {
  return visibleNotes(ctx, 'foldedTitle = :foldedTitle AND id != :id', { id, foldedTitle });
}

/** Refuses what was just written, if it breaks a rule. `before` is the note as it was, unless it is new. */
export function checkNote(ctx: Context, note: NoteRow, before?: NoteRow): void {
  if (note.private !== (before?.private ?? 0)) checkPrivacy(ctx, note);
  const isNewTitle = note.foldedTitle !== before?.foldedTitle;
  const holder = namesakesOf(ctx, note).find((other) => isNewTitle || other.private === note.private);
  if (holder) {
    const message = `There is a ${holder.private ? 'private ' : ''}note called ${quote(holder.title)} already. Add to that one, or choose another title.`;
    const hint = `To add to it, call save_note with note ${idText(holder.id)} and append.`;
    throw new Refusal('conflict', message, hint, { problems: [{ field: 'title', message }] });
  }
  const isAdded = note.private !== before?.private;
  if (isAdded || note.text.length > before.text.length) checkLimits(ctx, note, isAdded);
}

function checkPrivacy({ member }: Context, { addedBy }: NoteRow): void {
  if (addedBy !== member.id) throw new Refusal('forbidden', 'Only whoever made a note can make it private.');
  if (member.aiOnly) throw invalidField('private', 'An AI-only member has nothing private.');
}

function checkLimits({ store, room }: Context, note: NoteRow, isAdded: boolean): void {
  if (note.text.length > MAX_TEXT_LENGTH) {
    const most = `A note holds up to ${grouped(MAX_TEXT_LENGTH)} characters`;
    throw invalidField('append', `${most}, and this would make it ${grouped(note.text.length)}. Start another note.`);
  }
  const { count, bytes } = store.get(
    `SELECT count(*) AS count, total(octet_length(text)) AS bytes FROM notes
     WHERE roomId = ? AND private = ? AND (NOT private OR addedBy = ?)`,
    room.id,
    note.private,
    note.addedBy,
  ) as { count: number; bytes: number };
  const whose = note.private ? 'Your private notes' : 'A room’s shared notes';
  if (isAdded && count > MAX_NOTES)
    throw new Refusal('conflict', `${whose} are limited to ${grouped(MAX_NOTES)}. Delete one first.`);
  if (bytes > MAX_MEGABYTES * 1e6)
    throw new Refusal('conflict', `${whose} hold up to ${MAX_MEGABYTES} MB of text. Shorten or delete one first.`);
}
