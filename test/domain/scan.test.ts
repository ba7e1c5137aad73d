import { expect, onTestFinished, test, vi } from 'vitest';
import { scanIds } from '../../src/domain/scan.ts';
import { allEntries } from '../../src/features/list/records.ts';
import { search } from '../../src/features/plans/search.ts';
import { Pacer } from '../../src/lib/pacing.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

function pauseAfterEveryRow() {
  const due = vi.spyOn(Pacer.prototype, 'due', 'get').mockReturnValue(true);
  onTestFinished(() => due.mockRestore());
}

test('a scan lets a write through, and passes over the row that it removed', async () => {
  const agent = await (await server.room()).admin.trusted();
  const ids = [];
  for (const title of ['yes 1', 'yes 2', ...Array(30).fill('no'), 'yes 3'])
    ids.push((await agent.ok('create_entry', { title })).entry.id);
  pauseAfterEveryRow();
  const { store } = server;
  const [[found]] = await Promise.all([
    scanIds(
      { store, charge: () => undefined },
      {
        table: 'entries',
        rows: ids.toReversed(),
        test: 'instr(title, :word)',
        values: { word: 'yes' },
      },
    ),
    store.write(() => store.capture.ignoring(() => store.delete('entries', { id: ids[1] }))),
  ]);
  expect(found).toEqual([ids.at(-1), ids[0]]);
});

test('a scan misses and repeats no row where its batches meet, by ids or by an index', async () => {
  const agent = await (await server.room()).admin.trusted();
  const { store } = server;
  const { id } = (await agent.ok('create_entry', { title: 'Row' })).entry;
  const room = store.value('SELECT roomId FROM entries WHERE id = ?', id);
  const row = { roomId: room, kind: 'idea', title: 'Row', foldedTitle: 'row', addedBy: 1 };
  const added = await store.write(() =>
    store.capture.ignoring(() => Array.from({ length: 1999 }, () => store.insert('entries', row))),
  );
  const ids = [id, ...added].reverse();
  const [even, odd] = [0, 1].map((rest) => ids.filter((one) => one % 2 === rest));
  for (const rows of [ids, { index: 'entries_by_room', where: 'roomId = :room' }]) {
    const scan = { table: 'entries', rows, test: 'TRUE', first: 'e.id % 2 = 0', values: { room } };
    const ctx = { store, charge: () => undefined };
    expect(await scanIds(ctx, scan)).toEqual([even, odd]);
    expect((await scanIds(ctx, { ...scan, limit: 600 }))[0]).toEqual(even.slice(0, 600));
  }
});

test('a filter by many categories finds any of them or all, with or without a search', async () => {
  const agent = await (await server.room()).admin.trusted();
  const categories = ['Food', 'Outdoors', 'Culture', 'Travel'];
  await agent.ok('create_entry', { title: 'Grand tour', categories: [...categories, 'Cosy'] });
  await agent.ok('create_entry', { title: 'Lunch', categories: ['Food', 'Cosy', 'Active', 'Travel'] });
  await agent.ok('create_entry', { title: 'Nap', categories: ['Cosy'] });
  pauseAfterEveryRow();
  const titles = async (input) => (await agent.ok('list_entries', input)).entries.map(({ title }) => title);
  expect(await titles({ categories })).toEqual(['Lunch', 'Grand tour']);
  expect(await titles({ categories, matchAll: true })).toEqual(['Grand tour']);
  expect(await titles({ categories, query: 'cosy lun' })).toEqual(['Lunch']);
});

test('whole entries that do not fit in a reply follow from nextOffset', async () => {
  const agent = await (await server.room()).admin.trusted();
  for (let index = 0; index < 12; index++)
    await agent.ok('create_entry', { title: `${index}`, details: 'x'.repeat(10_000) });
  const titles = [];
  for (let offset = 0; offset !== undefined; ) {
    const { entries, nextOffset } = await agent.ok('list_entries', { full: true, sort: 'oldest', offset });
    titles.push(...entries.map(({ title }) => Number(title)));
    offset = nextOffset;
  }
  expect(titles).toEqual([...Array(12).keys()]);
});

test('an entry too long for a reply warns the agent, and is whole in the export', async () => {
  const { admin } = await server.room();
  const agent = await admin.trusted();
  const subEvents = Array.from({ length: 100 }, (_, index) => ({
    title: `${'界'.repeat(190)} ${index}`,
    date: '2027-01-01',
    endDate: '2027-12-31',
  }));
  const { id } = (await agent.ok('create_entry', { title: 'Festival', subEvents })).entry;
  const tick = `INSERT INTO subEventTicks SELECT s.id, date(s.date, format('+%d days', key)), entryId
    FROM subEvents s, json_each(?) WHERE entryId = ?`;
  const { store } = server;
  await store.write(() => store.capture.ignoring(() => store.run(tick, JSON.stringify(Array(60).fill(0)), id)));
  expect((await agent.call('get_entry', { id })).warnings).toMatchObject([{ code: 'truncated' }]);
  const entry = [...allEntries({ ...admin.ctx, connection: {} })].at(-1);
  expect(entry.subEvents.map(({ doneDates }) => doneDates.length)).toEqual(Array(100).fill(60));
});

test('a search leaves out an event that turns private while the scan pauses', async () => {
  const room = await server.room();
  const alex = await room.add('Alex');
  const agent = await room.admin.trusted();
  const { event } = await agent.ok('create_event', { title: 'Dinner', start: '2040-01-06T19:00', household: true });
  const { store } = server;
  const [events] = search;
  pauseAfterEveryRow();
  expect(await events.find(alex.ctx, 'dinner', 10)).toHaveLength(1);
  const hide = () => store.capture.ignoring(() => store.update('commitments', event.id, { household: 0 }));
  const [found] = await Promise.all([events.find(alex.ctx, 'dinner', 10), store.write(hide)]);
  expect(found).toEqual([]);
});
