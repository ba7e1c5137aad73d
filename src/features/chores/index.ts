import { hasRole } from '../../engine/access/actor.ts';
import { roomToday } from '../../engine/context.ts';
import type { SiteFeature } from '../../web/part.ts';
import { completeChore } from './actions/complete-chore.ts';
import { deleteChore } from './actions/delete-chore.ts';
import { listChores } from './actions/list-chores.ts';
import { saveChore } from './actions/save-chore.ts';
import { choreAgenda, overdueChores } from './agenda.ts';
import { choreRecord, findChore, openChoreNames } from './chore.ts';
import { demo } from './demo.ts';
import { exportChores } from './export.ts';
import { chorePages } from './pages/chores.tsx';
import { dueChores } from './pages/today.tsx';
import { sendReminders } from './reminders.ts';
import { searchChores } from './search.ts';
import { tables } from './tables.ts';
import { choresToday } from './today.ts';
import { possibleTakers } from './turns.ts';

export const chores: SiteFeature = {
  name: 'chores',
  title: 'Chores',
  optional: true,
  shared: true,
  readScope: 'chores:read',
  scopes: [
    { name: 'chores:read', label: 'Read chores and the tally', preset: 'read-only' },
    { name: 'chores:write', label: 'Add, change and complete chores', preset: 'standard' },
    { name: 'chores:delete', label: 'Delete chores', preset: 'full' },
  ],
  tables,
  untracked: ['choreReminders', 'pastCompletions'],
  actions: [listChores, saveChore, completeChore, deleteChore],
  records: {
    chore: {
      read: (ctx, id) => choreRecord(findChore(ctx, String(id)), possibleTakers(ctx, ctx.room.id), roomToday(ctx)),
      choices: openChoreNames,
    },
  },
  demo,
  agenda: choreAgenda,
  overdue: overdueChores,
  search: [{ type: 'chore', find: searchChores }],
  today: choresToday,
  todayPage: dueChores,
  export: exportChores,
  erase: ({ store }, memberId) => void store.delete('choreReminders', { memberId }),
  sendReminders,
  pages: chorePages,
  nav: ({ member }) => (hasRole(member, 'member') ? [{ label: 'Chores', href: '/chores', icon: 'chore' }] : []),
};
