import { hasRole } from '../../engine/access/actor.ts';
import type { SiteFeature } from '../../web/part.ts';
import { deleteNote } from './actions/delete-note.ts';
import { getNote } from './actions/get-note.ts';
import { listNotes } from './actions/list-notes.ts';
import { saveNote } from './actions/save-note.ts';
import { demo } from './demo.ts';
import { erasePrivateNotes, hasPrivateNotes } from './erasure.ts';
import { exportNotes } from './export.ts';
import { withLinks } from './links.ts';
import { findNote, noteRecord, visibleNotes } from './note.ts';
import { notePages } from './pages/notes.tsx';
import { pinnedNotes } from './pages/today.tsx';
import { searchNotes } from './search.ts';
import { tables } from './tables.ts';

export const notes: SiteFeature = {
  name: 'notes',
  title: 'Notes',
  optional: true,
  shared: true,
  partlyPrivate: true,
  readScope: 'notes:read',
  scopes: [
    { name: 'notes:read', label: 'Read the household’s notes and your private ones', preset: 'read-only' },
    { name: 'notes:write', label: 'Add and change notes', preset: 'standard' },
    { name: 'notes:delete', label: 'Delete notes', preset: 'full' },
  ],
  tables,
  untracked: ['renamedLinks'],
  actions: [listNotes, getNote, saveNote, deleteNote],
  records: {
    note: {
      read(ctx, id) {
        const note = findNote(ctx, String(id));
        return { ...noteRecord(note), text: withLinks(ctx, note).text };
      },
    },
  },
  demo,
  search: [{ type: 'note', find: searchNotes }],
  today: (ctx) => ({ notes: visibleNotes(ctx, 'pinned = 1').map(({ id, title }) => ({ type: 'note', id, title })) }),
  todayPage: pinnedNotes,
  export: exportNotes,
  hasPrivate: hasPrivateNotes,
  erase: erasePrivateNotes,
  pages: notePages,
  nav: ({ member }) => (hasRole(member, 'member') ? [{ label: 'Notes', href: '/notes', icon: 'note' }] : []),
};
