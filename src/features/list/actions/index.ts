import { addSubEvent } from './add-sub-event.ts';
import { bulkDeleteEntries } from './bulk-delete-entries.ts';
import { bulkUpdateEntries } from './bulk-update-entries.ts';
import { createCategory } from './create-category.ts';
import { createEntry } from './create-entry.ts';
import { deleteCategory } from './delete-category.ts';
import { deleteEntry } from './delete-entry.ts';
import { getCalendar } from './get-calendar.ts';
import { getEntry } from './get-entry.ts';
import { getEntryHistory } from './get-entry-history.ts';
import { getSnapshot } from './get-snapshot.ts';
import { listCategories } from './list-categories.ts';
import { listEntries } from './list-entries.ts';
import { pickRandom } from './pick-random.ts';
import { planEntry } from './plan-entry.ts';
import { removeSubEvent } from './remove-sub-event.ts';
import { reversePlace } from './reverse-place.ts';
import { searchEntries } from './search-entries.ts';
import { searchPlaces } from './search-places.ts';
import { setRating } from './set-rating.ts';
import { setSubEventDone } from './set-sub-event-done.ts';
import { setSubTickMode } from './set-sub-tick-mode.ts';
import { setVisited } from './set-visited.ts';
import { updateCategory } from './update-category.ts';
import { updateEntry } from './update-entry.ts';
import { updateSubEvent } from './update-sub-event.ts';

export const actions = [
  getSnapshot,
  listCategories,
  listEntries,
  searchEntries,
  getEntry,
  getEntryHistory,
  getCalendar,
  pickRandom,
  searchPlaces,
  reversePlace,
  createEntry,
  updateEntry,
  setVisited,
  setRating,
  planEntry,
  deleteEntry,
  bulkUpdateEntries,
  bulkDeleteEntries,
  addSubEvent,
  updateSubEvent,
  removeSubEvent,
  setSubEventDone,
  setSubTickMode,
  createCategory,
  updateCategory,
  deleteCategory,
];
