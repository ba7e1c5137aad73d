import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEED } from '../../support/seed.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ now: '2027-01-10T12:00Z' });
const PROVENANCE = [
  'id',
  'entryId',
  'addedBy',
  'viaAi',
  'addedAt',
  'changedBy',
  'changedAt',
  'changedViaAi',
  'memberId',
  'rating',
];

async function contents(member) {
  const { entries } = await (await member.agent()).ok('list_entries', { full: true, sort: 'oldest', limit: 200 });
  for (const entry of entries) {
    entry.categories?.sort();
    entry.ratings = entry.ratings?.find((rating) => rating.memberId === member.id)?.stars;
  }
  return JSON.parse(JSON.stringify(entries, (key, value) => (PROVENANCE.includes(key) ? undefined : value)));
}

async function expectRoundTrip(member) {
  const { text: csv, headers } = await (await member.signIn()).get('/export.csv');
  expect(headers.get('content-type')).toBe('text/csv; charset=utf-8');
  const cells = parse(csv).flat();
  expect(cells.filter((cell) => /(^|[;\t\n])"*[=+\-@]/.test(cell))).toEqual([]);
  const { admin } = await server.room();
  const reply = await (await admin.trusted()).call('import_entries', { csv });
  expect(reply, JSON.stringify(reply)).toMatchObject({ status: 'done', result: { skipped: 0 } });
  expect(reply.warnings).toBeUndefined();
  expect(await contents(admin)).toEqual(await contents(member));
}

test('the demo list imports back unchanged', async () => {
  await expectRoundTrip((await server.demo()).admin);
});

test('so does every field, and an entry that is there twice', async () => {
  const { admin } = await server.room();
  const agent = await admin.trusted();
  const names = ['Food, drink', 'n/a', '["x"]', '=Sum', '3'];
  for (const name of names) await agent.ok('create_category', { name });
  const { entry } = await agent.ok('create_entry', {
    title: '=HYPERLINK("x");=1+1;\'@a',
    emoji: '🇵🇹',
    details: '\'+1, "two";\n\n\tthree',
    categories: names,
    placeName: '@home',
    placeLat: -33.125,
    placeLon: -0.0000001,
    placeInTitle: true,
    indoor: false,
    duration: 'few_hours',
    budget: 1.234,
    timeRule: {
      from: '2027-11-01',
      to: '2027-02-01',
      yearly: true,
      days: ['fri', 'sun'],
      startTime: '22:00',
      endTime: '02:00',
    },
    plannedDate: '2027-01-15',
    plannedTime: '00:00',
    subTickMode: 'any',
    subEvents: [
      {
        title: 'Late, loud',
        date: '2027-01-01',
        endDate: '2027-02-01',
        days: ['fri'],
        startTime: '23:00',
        endTime: '01:00',
      },
      { title: 'Opening', date: '2026-12-30' },
    ],
  });
  const subEventId = entry.subEvents[1].id;
  await agent.ok('set_sub_event_done', { entryId: entry.id, subEventId, date: '2027-01-08', done: true });
  await agent.ok('set_rating', { id: entry.id, stars: 2 });
  for (const [index, name] of names.entries()) {
    await agent.ok('create_entry', { title: 'Twin', categories: [name], idempotencyKey: `one-${index}` });
  }
  for (const idempotencyKey of ['a', 'b']) await agent.ok('create_entry', { title: 'Total', idempotencyKey });
  await expectRoundTrip(admin);
});

test('and a cell that is long enough to be written in pieces', async () => {
  const { admin } = await server.room();
  const subEvents = Array.from({ length: 65 }, (_, index) => ({ title: index + '🎉"'.repeat(60), date: '2027-02-01' }));
  await (await admin.trusted()).ok('create_entry', { title: 'Fair', details: 'One, "two"\nthree', subEvents });
  await expectRoundTrip(admin);
});

test('and any text', async () => {
  const { admin } = await server.room();
  const agent = await admin.trusted();
  const piece = fc.constantFrom(
    "'",
    '=',
    '-',
    '+',
    '@',
    '"',
    ',',
    ';',
    '\t',
    ' ',
    'é',
    '👩‍👩‍👧',
    'Title',
    'null',
    '\\',
  );
  const line = fc.string({ unit: piece, minLength: 1, maxLength: 5 }).filter((text) => text.trim() !== '');
  const entries = fc.sample(fc.tuple(line, line, line), { seed: SEED, numRuns: 80 });
  await Promise.all(
    entries.map(([title, placeName, more]) =>
      agent.ok('create_entry', { title, placeName, details: `${more}\n${title}` }),
    ),
  );
  await expectRoundTrip(admin);
});

test('a guest gets none of it', async () => {
  const guest = await (await (await server.room()).add('Gil', { role: 'guest' })).signIn();
  expect((await guest.get('/export.csv')).status).toBe(403);
  expect((await guest.get('/import')).text).not.toContain('Letterboxd');
});
