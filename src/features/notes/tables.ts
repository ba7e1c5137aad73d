import { UndoConflict } from '../../engine/changes/conflicts.ts';
import { asideField, defineThing, flagField, textField } from '../../engine/table.ts';
import { fold } from '../../lib/text/folding.ts';
import { quote } from '../../lib/text/wording.ts';
import { keepLinksTo, linksOf } from './links.ts';
import { type NoteRow, notePath, searchTextOf } from './note.ts';
import { namesakesOf } from './rules.ts';

const notes = defineThing<NoteRow>({
  name: 'notes',
  thing: 'note',
  audience: (note) => (note.private ? [note.addedBy] : 'room'),
  title: (note) => note.title,
  path: (note) => notePath(note.id),
  isSharedBy: (before, after) => before.private === 1 && after.private === 0,
  context: ['title', 'private', 'addedBy'],
  fields: {
    title: { label: 'Title' },
    text: textField('Text', 'text'),
    private: asideField('Private', 'private'),
    pinned: flagField('Pinned', 'pinned'),
  },
  derived: { foldedTitle: (note) => fold(note.title), links: linksOf, searchText: searchTextOf },
  mark: 'viaAi',
  beforeUndo(ctx, { verb, thingId, rows: [own] }) {
    const note = verb === 'changed' && own?.before?.title && ctx.store.find<NoteRow>('notes', { id: thingId });
    if (note) keepLinksTo(ctx, note);
    return undefined;
  },
  checkUndo(ctx, { after }) {
    if (after && namesakesOf(ctx, after).some((other) => other.private === after.private))
      throw new UndoConflict(`Another note is called ${quote(after.title)} now.`);
  },
});

export const tables = [notes];
