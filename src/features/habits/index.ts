import type { SiteFeature } from '../../web/part.ts';
import { archiveHabit } from './actions/archive-habit.ts';
import { clearCheckins } from './actions/clear-checkins.ts';
import { createHabit } from './actions/create-habit.ts';
import { deleteHabit } from './actions/delete-habit.ts';
import { getDay } from './actions/get-day.ts';
import { getEntriesToRefine } from './actions/get-entries-to-refine.ts';
import { getRange } from './actions/get-range.ts';
import { getStreaks } from './actions/get-streaks.ts';
import { importHabits } from './actions/import-habits.ts';
import { listHabits } from './actions/list-habits.ts';
import { logHabits } from './actions/log-habits.ts';
import { lookup } from './actions/lookup.ts';
import { updateHabit } from './actions/update-habit.ts';
import { demo } from './demo.ts';
import { exportHabits } from './export.ts';
import { habitRecord, isActive, ownHabits } from './habit.ts';
import { importers } from './import/importers.ts';
import { findHabit } from './match.ts';
import { dayPages } from './pages/day.tsx';
import { editPages } from './pages/edit.tsx';
import { habitPages } from './pages/habit.tsx';
import { todayPage } from './pages/today.tsx';
import { sendReminders } from './reminders.ts';
import { search } from './search.ts';
import { tables } from './tables.ts';
import { today } from './today.ts';

export const habits: SiteFeature = {
  name: 'habits',
  title: 'Habits',
  optional: true,
  shared: false,
  readScope: 'habits:read',
  scopes: [
    { name: 'habits:read', label: 'Read your habits', preset: 'read-only' },
    { name: 'habits:write', label: 'Log, add and change your habits', preset: 'standard' },
    { name: 'habits:delete', label: 'Delete your habits', preset: 'full' },
  ],
  tables,
  untracked: ['habitReminders'],
  actions: [
    logHabits,
    clearCheckins,
    listHabits,
    getDay,
    getStreaks,
    getRange,
    createHabit,
    updateHabit,
    archiveHabit,
    deleteHabit,
    lookup,
    getEntriesToRefine,
    importHabits,
  ],
  instructions:
    "Habits are private. Log a whole day with one log_habits call, in the person's own words: no look-up first, no follow-up question.",
  records: {
    habit: {
      read: (ctx, id) => habitRecord(findHabit(ctx, String(id))),
      choices: (ctx, action) => ownHabits(ctx).filter((habit) => action !== logHabits || isActive(habit)),
    },
  },
  demo,
  search,
  today,
  todayPage,
  importers,
  export: exportHabits,
  erase: (ctx, memberId) => void ctx.store.delete('habitReminders', { memberId }),
  sendReminders,
  pages(pages) {
    dayPages(pages);
    editPages(pages);
    // Last, since /habits/:habit would take /habits/new.
    habitPages(pages);
  },
  nav: () => [{ label: 'Habits', href: '/habits', icon: 'habit' }],
};
