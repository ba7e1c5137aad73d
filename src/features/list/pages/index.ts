import type { NavItem } from '../../../../views/shared/frame.ts';
import type { Pages } from '../../../web/pages.ts';
import type { SettingsLink } from '../../../web/part.ts';
import { bulkPages } from './bulk.tsx';
import { calendarPages } from './calendar.tsx';
import { categoryPages } from './categories.tsx';
import { editPages } from './edit.tsx';
import { entryPages } from './entry.tsx';
import { kindPages } from './lists.tsx';
import { subEventPages } from './sub-events.tsx';

export const NAV: NavItem[] = [
  { label: 'Ideas', href: '/ideas', icon: 'idea' },
  { label: 'Movies', href: '/movies', icon: 'movie' },
  { label: 'Calendar', href: '/calendar', icon: 'calendar' },
];

export const SETTINGS: SettingsLink[] = [
  { label: 'Categories', href: '/settings/categories', icon: 'tag', hint: 'How ideas and movies are sorted' },
];

export function listPages(pages: Pages): void {
  // Bulk comes before entry, whose /entries/:id would take /entries/edit.
  for (const add of [kindPages, bulkPages, entryPages, editPages, subEventPages, calendarPages, categoryPages])
    add(pages);
}
