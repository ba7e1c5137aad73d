import { visibleMembers } from '../../../src/domain/members.ts';
import { type Context, roomToday } from '../../../src/engine/context.ts';
import { addEntry } from '../../../src/features/list/add-entry.ts';
import { offeredCategories } from '../../../src/features/list/categories.ts';
import { rateEntry } from '../../../src/features/list/entries.ts';
import type { NewEntry } from '../../../src/features/list/fields.ts';
import { DURATIONS } from '../../../src/features/list/rows.ts';
import { addDays } from '../../../src/lib/time/days.ts';
import { seededRandom } from './random.ts';
import type { Size } from './size.ts';

const ENTRIES = { small: 100, usual: 1000, large: 20_000 };
const MOODS = ['Sunset', 'Early', 'Lazy', 'Winter', 'Birthday', 'Candlelit', 'Weekend', 'Midnight', 'Rainy day'];
const DOINGS = ['picnic', 'bike ride', 'brunch', 'concert', 'swim', 'pottery class', 'market stroll', 'hike', 'dinner'];
const SPOTS = ['by the river', 'in the old town', 'with friends', 'at the lake', 'on the coast', 'at home', ''];
const FILMS = ['The Last', 'A Quiet', 'Return of the', 'Little', 'The Grand', 'Another', 'Before the'];
const SUBJECTS = ['Summer', 'Lighthouse', 'Detective', 'Voyage', 'Orchard', 'Heist', 'Storm', 'Café'];
const TOWNS = ['Lisbon', 'Porto', 'Sintra', 'Évora', 'Cascais', 'Coimbra', 'São Martinho do Porto'];
const NOTES = [
  'Book a week ahead, it fills up fast.',
  'Recommended by the neighbours. Take the early train and bring something warm for the way back.',
  'Cash only. The terrace at the back is quieter, and they let you stay as long as you like after the kitchen closes.',
];

/** Adds varied entries, the same on every run: a quarter are movies, and a third are ticked and rated. */
export function fillEntries(ctx: Context, count: number): void {
  const { below, pick } = seededRandom(1);
  const chance = (percent: number): boolean => below(100) < percent;
  const today = roomToday(ctx);
  const someDay = (): string => addDays(today, below(1825) - 1460);
  const categoryIds = offeredCategories(ctx).map((category) => category.id);
  const people = visibleMembers(ctx).map(({ id }): Context => ({ ...ctx, member: { ...ctx.member, id } }));

  const movie = (): NewEntry => ({ kind: 'movie', title: `${pick(FILMS)} ${pick(SUBJECTS)}`, watchType: 'movie' });
  const festival = (date: string): NewEntry['subEvents'] => [
    { title: 'Opening night', date, startTime: '20:00' },
    { title: 'Workshops', date, endDate: addDays(date, 20), days: ['sat', 'sun'] },
  ];
  const idea = (): NewEntry => ({
    title: `${pick(MOODS)} ${pick(DOINGS)} ${pick(SPOTS)}`.trim(),
    emoji: pick(['🧺', '🚲', '🎷', '🏺', '🥾']),
    ...(chance(60) && { placeName: pick(TOWNS), placeLat: 38 + below(3000) / 1000, placeLon: -9 + below(2000) / 1000 }),
    ...(chance(70) && { duration: pick(DURATIONS), indoor: chance(40) }),
    ...(chance(70) && { budget: below(20) * 5 }),
    ...(chance(15) && {
      timeRule: { from: someDay(), to: someDay(), yearly: true, startTime: '10:00', endTime: '18:00' },
    }),
    ...(chance(2) && { subEvents: festival(someDay()) }),
  });

  for (let index = 0; index < count; index++) {
    const visited = chance(33);
    const id = addEntry(pick(people), {
      ...(chance(25) ? movie() : idea()),
      ...(chance(60) && { details: pick(NOTES) }),
      ...(chance(10) && { plannedDate: someDay() }),
      categoryIds: Array.from({ length: pick([0, 1, 1, 2, 2]) }, () => pick(categoryIds)),
      visited,
    });
    for (const person of visited ? people : []) if (chance(75)) rateEntry(person, id, 1 + below(5));
  }
}

export function fillList(ctx: Context, size: Size): void {
  fillEntries(ctx, ENTRIES[size]);
}
