import { EntryPage } from '../../../../views/list/entry-page.tsx';
import { LISTS } from '../../../../views/list/labels.ts';
import type { Occurring } from '../../../../views/list/sub-events.tsx';
import { ConfirmPage } from '../../../../views/shared/confirm-page.tsx';
import { authorize } from '../../../engine/access/permissions.ts';
import { roomToday } from '../../../engine/context.ts';
import { mapPaced } from '../../../lib/pacing.ts';
import { quote } from '../../../lib/text/wording.ts';
import { dateOfDay, dayNumber } from '../../../lib/time/days.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import type { Visit } from '../../../web/pages/visit.ts';
import { deleteEntry } from '../actions/delete-entry.ts';
import { getEntry } from '../actions/get-entry.ts';
import { listEntries } from '../actions/list-entries.ts';
import { planEntry } from '../actions/plan-entry.ts';
import { setRating } from '../actions/set-rating.ts';
import { setVisited } from '../actions/set-visited.ts';
import { scheduledDays } from '../occurrences.ts';
import { readEntryParts } from '../records.ts';
import type { SubEvent } from '../results.ts';

const DAYS_SHOWN = 6;
const HISTORY_PAGE_SIZE = 50;
const OTHERS_SHOWN = 20;

export function entryPath(visit: Visit): string {
  return `/entries/${visit.id(visit.params.entryId ? 'entryId' : 'id')}`;
}

/** A sub event with the days around today: the last two that are past, and the next. */
function aroundToday(subEvent: SubEvent, today: string): Occurring {
  const all = scheduledDays(subEvent);
  const now = dayNumber(today);
  const past = all.filter((day) => day < now).length;
  const start = Math.max(0, Math.min(past - 2, all.length - DAYS_SHOWN));
  const dates = all.slice(start, start + DAYS_SHOWN).map(dateOfDay);
  const doneDates = dates.filter((date) => subEvent.doneDates?.includes(date));
  return { subEvent: { ...subEvent, doneDates }, dates, total: all.length };
}

export function entryPages(pages: Pages): void {
  pages.show('/entries/:id', async (visit) => {
    const id = visit.id();
    authorize(visit.ctx, getEntry);
    const { entry, subEvents = [] } = readEntryParts(visit.ctx, id);
    const today = roomToday(visit.ctx);
    const occurring = await mapPaced(visit.ctx, subEvents, (sub) => aroundToday(sub, today));
    const history = visit.history('entries', id, HISTORY_PAGE_SIZE);
    const { entries } = await visit.read(listEntries, { kind: entry.kind, limit: OTHERS_SHOWN, full: false });
    return <EntryPage entry={entry} others={entries} occurring={occurring} {...history} />;
  });

  pages.change('/entries/:id/visited', setVisited);
  pages.change('/entries/:id/rating', setRating);
  pages.change('/entries/:id/plan', planEntry, { next: entryPath });

  pages.show('/entries/:id/delete', async (visit) => {
    const id = visit.id();
    const { entry } = await visit.read(getEntry, { id });
    authorize(visit.ctx, deleteEntry);
    const path = entryPath(visit);
    return (
      <ConfirmPage
        undoable
        title={`Delete ${quote(entry.title)}?`}
        action={`${path}/delete`}
        cancel={path}
        effect={`It goes for everyone, with its ${entry.subEvents ? 'sub events, ' : ''}details and ratings.`}
      />
    );
  });
  pages.change('/entries/:id/delete', deleteEntry, { next: (_visit, { result }) => LISTS[result.entry.kind].path });
}
