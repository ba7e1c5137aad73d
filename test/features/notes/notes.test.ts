import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';

const server = useServer();

async function scene() {
  const room = await server.room();
  const alex = await room.add('Alex');
  return { room, sam: await room.admin.trusted(), alex: await alex.trusted() };
}

const read = async (agent, note) => (await agent.ok('get_note', { note })).note;
const titles = (notes) => notes.map(({ title }) => title);

test('a note is made without its reference, and changed or not found with one', async () => {
  const { sam, alex } = await scene();
  await sam.ok('save_note', { title: 'Shoe sizes', text: '## Winter\nSam 43' });
  await sam.ok('save_note', { title: 'Wi-Fi', pinned: true });
  await alex.ok('save_note', { note: 'shoe SIZES', append: 'Alex wears berry boots' });

  expect((await read(sam, 'size')).text).toBe('## Winter\nSam 43\nAlex wears berry boots');
  expect((await alex.ok('list_notes')).notes).toMatchObject([{ title: 'Wi-Fi' }, { firstLine: 'Winter' }]);
  expect(titles((await alex.ok('list_notes', { query: 'berries shoe' })).notes)).toEqual(['Shoe sizes']);
  expect((await sam.call('save_note', { note: 'Sizes', text: 'Gone' })).error).toMatchObject({
    code: 'not_found',
    hint: expect.stringContaining('“Shoe sizes”'),
  });
  expect((await sam.call('save_note', { title: 'wi-fi', text: 'Again' })).error.code).toBe('conflict');
  expect((await sam.call('save_note', { text: 'Untitled' })).error.code).toBe('invalid_input');
  await sam.ok('save_note', { note: 'Shoe sizes', clear: ['text'] });
  expect((await read(sam, 'Shoe sizes')).text).toBe('');
});

test("a title that spells another note's id does not hide that note", async () => {
  const { sam } = await scene();
  const { id } = (await sam.ok('save_note', { title: 'Boiler' })).note;
  await sam.ok('save_note', { title: `#${id}` });
  expect((await read(sam, `#${id}`)).title).toBe('Boiler');
});

test('appends at the same moment all arrive, and take nothing', async () => {
  const { room, sam, alex } = await scene();
  const names = [...'ABCDEF'];
  for (const title of names) await alex.ok('save_note', { title, text: 'Start' });
  await Promise.all([sam, alex].map((agent, index) => agent.ok('save_note', { note: 'A', append: `Line ${index}` })));
  expect((await read(sam, 'A')).text.split('\n').sort()).toEqual(['Line 0', 'Line 1', 'Start']);

  const agent = await room.admin.agent();
  const each = (input) => ({ calls: names.map((note) => ({ action: 'save_note', input: { note, ...input } })) });
  expect((await agent.call('batch', each({ append: 'More' }))).status).toBe('done');
  expect((await agent.call('batch', each({ text: 'Less' }))).status).toBe('pending_approval');
  expect((await agent.call('delete_note', { note: 'A' })).status).toBe('pending_approval');
});

test('a link follows a rename and its undo, and is not taken over by a new note of the old title', async () => {
  const { sam, alex } = await scene();
  await alex.ok('save_note', { title: 'Leaks', text: 'Call [[plumber]].', private: true });
  const { note } = await sam.ok('save_note', { title: 'Plumber' });
  await sam.ok('save_note', { note: 'Plumber', title: 'Pat' });
  await sam.ok('save_note', { title: 'Plumber', text: 'The new one' });
  expect((await read(alex, 'Leaks')).text).toBe('Call [[Pat]].');
  expect(titles((await read(alex, 'Pat')).backlinks)).toEqual(['Leaks']);
  expect((await read(alex, 'Plumber')).backlinks).toEqual([]);

  const { activityId } = await sam.call('save_note', { note: note.id, title: 'Pat Jones' });
  await alex.ok('save_note', { title: 'Bills', text: '[[Pat Jones]]' });
  await sam.ok('undo_action', { activityId });
  expect((await read(alex, 'Bills')).text).toBe('[[Pat]]');

  await alex.ok('save_note', { note: 'Leaks', text: 'Call [[Plumber]] instead.' });
  expect(titles((await read(alex, 'Plumber')).backlinks)).toEqual(['Leaks']);
});

test('a deleted note comes back with its links, unless its title has been taken', async () => {
  const { sam, alex } = await scene();
  await alex.ok('save_note', { title: 'Boiler', text: 'See [[Pat]]' });
  await alex.ok('save_note', { title: 'Pat' });
  const { activityId } = await sam.call('delete_note', { note: 'Boiler' });
  await alex.ok('save_note', { title: 'boiler' });
  expect((await sam.call('undo_action', { activityId })).error.code).toBe('undo_conflict');
  await alex.ok('delete_note', { note: 'boiler' });
  await sam.ok('undo_action', { activityId });
  expect(titles((await read(sam, 'Pat')).backlinks)).toEqual(['Boiler']);
});

test('the longest note is read whole in parts, and takes no more', async () => {
  const { sam } = await scene();
  const text = 'a😀"\nb'.repeat(8333);
  await sam.ok('save_note', { title: 'Long', text });
  const parts = [];
  for (let offset = 0; offset !== undefined; ) {
    const { note, nextOffset } = await sam.ok('get_note', { note: 'Long', offset });
    parts.push(note.text);
    offset = nextOffset;
  }
  expect(parts.length).toBeGreaterThan(1);
  expect(parts.join('')).toBe(text);
  expect((await sam.call('save_note', { note: 'Long', append: 'More' })).error.message).toContain('50,000 characters');
});

test('tables of short rows and repeated references do not swell the page', async () => {
  const { room, sam } = await scene();
  const table = `${'|a'.repeat(250)}\n${'|-'.repeat(250)}\n${'a\n'.repeat(250)}\n`;
  const text = `${table.repeat(10)}[a]: /${'x'.repeat(10_000)}\n\n${'[a] '.repeat(2000)}`;
  const { note } = await sam.ok('save_note', { title: 'Swollen', text });
  const page = await (await room.admin.signIn()).get(`/notes/${note.id}`);
  expect(page.status).toBe(200);
  expect(page.text.length).toBeLessThan(200_000);
});

test('a full room refuses another shared note, but not a private one', async () => {
  const { room, sam } = await scene();
  const row = { roomId: room.id, addedBy: room.admin.id, links: '[]', searchText: '', text: '' };
  await server.store.write(() =>
    server.store.capture.ignoring(() => {
      for (let n = 0; n < 1000; n++) server.store.insert('notes', { ...row, title: `n${n}`, foldedTitle: `n${n}` });
    }),
  );
  expect((await sam.call('save_note', { title: 'One more' })).error.message).toContain('limited to 1,000');
  await sam.ok('save_note', { title: 'One more', private: true });
});

test.each([
  ['Sizes 👦', 'Sizes 👧'],
  ['Sizes 👦', 'Sizes'],
  ['C', 'C++'],
  ['C#', 'C'],
])('the note %s is not overwritten as %s', async (title, note) => {
  const { sam } = await scene();
  await sam.ok('save_note', { title, text: 'Kept' });
  expect((await sam.call('save_note', { note, text: 'Lost' })).error.code).toBe('not_found');
});

test('lines that link to the new holder of a title leave the older links as they were meant', async () => {
  const { sam } = await scene();
  await sam.ok('save_note', { title: 'Plumber' });
  await sam.ok('save_note', { title: 'Leaks', text: '2026: [[Plumber]]' });
  await sam.ok('save_note', { note: 'Plumber', title: 'Pat' });
  await sam.ok('save_note', { title: 'Plumber' });
  await sam.ok('save_note', { note: 'Leaks', append: '2027: [[Plumber]]' });
  expect((await read(sam, 'Leaks')).text).toBe('2026: [[Pat]]\n2027: [[Plumber]]');
  for (const note of ['Pat', 'Plumber']) expect(titles((await read(sam, note)).backlinks)).toEqual(['Leaks']);
});

test('a first line keeps its indent', async () => {
  const { sam } = await scene();
  await sam.ok('save_note', { title: 'Bag', text: '\n    code\n\n- Clothes ' });
  await sam.ok('save_note', { note: 'Bag', append: ' \r\n  - Socks\n' });
  expect((await read(sam, 'Bag')).text).toBe('    code\n\n- Clothes\n  - Socks');
});

test('links to a long title and thousands of addresses do not swell the page', async () => {
  const { room, sam } = await scene();
  const { note: target } = await sam.ok('save_note', { title: 'a' });
  const text = `${'[[a]]'.repeat(5000)} ${'a@b.co '.repeat(3000)}`;
  const { note } = await sam.ok('save_note', { title: 'Links', text });
  await sam.ok('save_note', { note: 'a', title: 'W'.repeat(200) });
  const page = await (await room.admin.signIn()).get(`/notes/${note.id}`);
  const [rendered] = /class="prose note-text".*?<\/div>/s.exec(page.text);
  expect(rendered.split(`<a href="/notes/${target.id}">`)).toHaveLength(5001);
  expect(page.text.length).toBeLessThan(300_000);
  expect(page.text).not.toContain('mailto:');
});
