import type { MemberRow } from '../../common/members.ts';
import { definePart, defineThing } from '../../engine/table.ts';
import { quote } from '../../engine/text.ts';
import { undoConflict } from '../../engine/undo.ts';
import { occursOn } from './occurrences.ts';
import type { CategoryRow, EntryRow, SubEventRow } from './rows.ts';
import { tickedDates } from './sub-events.ts';
import { describePlan, describeRule, describeSchedule } from './wording.ts';

const partOf = { table: 'entries', column: 'entryId' } as const;
const TICKED_BY = { independent: null, any: 'Any one sub event', all: 'All its sub events' };

const entries = defineThing<EntryRow>({
  name: 'entries',
  thing: 'entry',
  audience: 'room',
  title: (entry) => entry.title,
  fields: (entry, _find, { room }) => ({
    Title: entry.title,
    Kind: entry.kind,
    Emoji: entry.emoji,
    Details: entry.details,
    Place: entry.placeName,
    Coordinates: entry.placeLat !== null && `${entry.placeLat}, ${entry.placeLon}`,
    'Place in title': entry.placeInTitle === 1 && 'Yes',
    Indoor: entry.indoor !== null && (entry.indoor ? 'Yes' : 'No'),
    Duration: entry.duration?.replace('_', ' '),
    Budget: entry.budget !== null && `${entry.budget} ${room.currency}`,
    'Watch type': entry.watchType,
    'Time rule': describeRule(entry),
    'Planned for': describePlan(entry),
    'Ticked by': TICKED_BY[entry.subTickMode],
    Done: entry.visited === 1 && 'Yes',
    'Done on': entry.visitedOn,
  }),
});

const categories = defineThing<CategoryRow>({
  name: 'categories',
  thing: 'category',
  audience: 'room',
  title: (category) => category.name,
  fields: (category) => ({
    Name: category.name,
    Emoji: category.emoji,
    Group: category.groupName,
    Hidden: category.hidden === 1 && 'Yes',
  }),
});

const entryCategories = definePart<{ entryId: number; categoryId: number }>({
  name: 'entryCategories',
  partOf,
  fields: ({ categoryId }, find) => ({ Category: find<CategoryRow>('categories', categoryId).name }),
});

const ratings = definePart<{ entryId: number; memberId: number; stars: number }>({
  name: 'ratings',
  partOf,
  fields: ({ memberId, stars }, find) => ({
    [`Rating by ${find<MemberRow>('members', memberId).name}`]: `${stars} of 5`,
  }),
});

const subEvents = definePart<SubEventRow>({
  name: 'subEvents',
  partOf,
  fields: (subEvent) => ({ 'Sub event': `${subEvent.title} (${describeSchedule(subEvent)})` }),
  checkUndo(ctx, { before, after }) {
    const lost = before && after && tickedDates(ctx, after.id).find((date) => !occursOn(before, date));
    if (lost) throw undoConflict(`${quote(after.title)} has been ticked on ${lost} since.`);
  },
});

const subEventTicks = definePart<{ entryId: number; subEventId: number; date: string }>({
  name: 'subEventTicks',
  partOf,
  fields: ({ subEventId, date }, find) => ({
    Ticked: `${find<SubEventRow>('subEvents', subEventId).title} on ${date}`,
  }),
  checkUndo({ store }, { before }) {
    const subEvent = before && store.find<SubEventRow>('subEvents', { id: before.subEventId });
    if (subEvent && !occursOn(subEvent, before.date)) {
      throw undoConflict(`${quote(subEvent.title)} no longer occurs on ${before.date}.`);
    }
  },
});

export const tables = [entries, categories, entryCategories, ratings, subEvents, subEventTicks];
