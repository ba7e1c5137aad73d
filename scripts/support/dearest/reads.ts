import { VIEWS } from '../../../src/features/tasks/queries.ts';
import { addDays } from '../../../src/lib/time/days.ts';
import { times } from '../times.ts';
import { DEAREST_QUERY } from './data.ts';
import { long } from './long-text.ts';

/** By action, the inputs that cost more than its example. */
export function dearInputs(day: string, things: number, ids: Record<string, number>): Record<string, object[]> {
  const ahead = { from: day, to: addDays(day, 365) };
  const past = { from: addDays(day, -365), to: day };
  const limit = 200;
  const offset = Math.max(0, things - limit);
  const categoryIds = times(200, (index) => Number(ids.firstCategory) + index);
  const sorts = ['title', 'rating', 'planned', 'budget'];
  return {
    get_calendar: [ahead],
    get_agenda: [ahead, { ...ahead, person: 'Alex' }],
    search: [{ query: DEAREST_QUERY }, { query: 'lorem' }, { query: 'absent' }],
    find_free_time: [{ ...ahead, people: ['me', 'Alex'], minutes: 1, earliest: '00:00', latest: '00:00' }],
    get_checklist: [{}, { list: `#${ids.checklist}` }],
    list_chores: [past],
    list_notes: [{ limit }, { query: 'absent' }],
    get_note: [{ note: `#${ids.note}` }],
    get_snapshot: [{ limit }],
    list_entries: [
      { limit },
      { limit, full: true },
      { limit, full: true, sort: 'oldest' },
      { categoryIds, matchAll: true },
      { categoryIds: categoryIds.slice(0, 3), matchAll: true, sort: 'title', offset },
      { availableOn: day, atTime: '12:00', minRating: 1, hasPlace: true, limit, offset },
      { near: 'Berlin', limit, offset },
      { near: 'Berlin', withinKm: 20_000, limit },
      ...sorts.map((sort) => ({ sort, kind: 'idea', limit, offset })),
    ],
    search_entries: [{ query: DEAREST_QUERY }, ...sorts.map((sort) => ({ query: 'lorem', sort, limit, offset }))],
    pick_random: [{ query: 'absent' }, { categoryIds }],
    list_tasks: [
      ...VIEWS.map((view) => ({ view, limit })),
      ...['open', 'done'].map((view) => ({
        view,
        project: long(60, 'project0'),
        offset: offset >> 2,
      })),
    ],
    search_tasks: [{ query: DEAREST_QUERY, limit }],
    get_task_stats: [past],
    get_range: [{ start: past.from, end: day }],
    get_entries_to_refine: [{ days: 365 }],
    lookup: [{ query: times(50, (index) => `${'lorem ipsun '.repeat(16)}${index}`) }],
    get_messages: [{ limit }, { with: 'Alex', limit }],
    get_pending: [{ limit, offset }],
  };
}

export function dearPages(day: string, ids: Record<string, number>): string[] {
  const tomorrow = addDays(day, 1);
  return [
    '/today',
    '/search?q=lorem',
    `/checklists/${ids.checklist}`,
    `/notes/${ids.note}`,
    '/ideas',
    '/ideas?query=absent',
    `/entries/${ids.entry}`,
    `/habits/${ids.habit}`,
    `/tasks/${ids.task}`,
    '/tasks/all?q=absent',
    '/calendar',
    `/calendar/day/${tomorrow}`,
    '/calendar?view=week',
    '/calendar?view=list',
  ];
}
