import { expect, test } from 'vitest';
import { notes } from '../../../src/features/notes/index.ts';
import { useServer } from '../../support/server.ts';
import { tablesHolding } from '../../support/state.ts';

const server = useServer();
const SECRET = /surprise|zeppelin/i;

async function scene() {
  const room = await server.room();
  const owner = await room.add('Alex');
  const [sam, alex] = [await room.admin.trusted(), await owner.trusted()];
  await sam.ok('save_note', { title: 'Sizes', text: 'See [[Gifts]]' });
  const { note } = await alex.ok('save_note', { title: 'Gifts', text: 'A zeppelin, in [[Sizes]]', private: true });
  return { room, owner, sam, alex, id: note.id };
}

const read = async (agent, note) => (await agent.ok('get_note', { note })).note;

async function pagesOf(member, ...paths) {
  await server.store.flush();
  const person = await member.signIn();
  const activity = server.store.values('SELECT id FROM activity WHERE roomId = ?', member.room.id);
  const all = [
    '/notes',
    '/settings/agents',
    '/settings/agents/activity',
    ...activity.map((id) => `/activity/${id}`),
    ...paths,
  ];
  return (await Promise.all(all.map((path) => person.get(path)))).map(({ text }) => text).join();
}

test('no title, link or backlink tells of a private note', async () => {
  const { sam, alex, id } = await scene();
  expect((await read(alex, 'Sizes')).backlinks).toEqual([{ id, title: 'Gifts' }]);
  expect((await read(sam, 'Sizes')).backlinks).toEqual([]);
  for (const note of ['Gifts', id]) {
    for (const action of ['get_note', 'save_note', 'delete_note'])
      expect((await sam.call(action, { note })).error.code).toBe('not_found');
  }
  expect((await sam.ok('list_notes', { query: 'zeppelin' })).total).toBe(0);

  await alex.ok('save_note', { note: id, title: 'Surprise' });
  for (const agent of [sam, alex]) expect((await read(agent, 'Sizes')).text).toBe('See [[Gifts]]');
  expect((await read(alex, id)).backlinks).toMatchObject([{ title: 'Sizes' }]);
  await sam.ok('save_note', { title: 'Surprise' });
  expect((await alex.call('save_note', { note: 'Surprise', append: 'Which?' })).error.code).toBe('ambiguous');
  expect((await alex.call('save_note', { note: id, private: false })).error.code).toBe('conflict');
});

test("an admin reads nothing of it in an agent's dry runs, refusals, requests or idle calls", async () => {
  const { room, owner, alex, id } = await scene();
  await alex.ok('save_note', { note: id, title: 'Surprise' });
  await alex.call('save_note', { note: id, append: 'Zeppelin', dryRun: true });
  await alex.call('save_note', { title: 'Surprise' });
  await alex.ok('save_note', { note: id, private: true });
  const { approvalId } = await (await owner.agent()).call('delete_note', { note: id });
  const paths = [`/approvals/${approvalId}`, `/notes/${id}`, `/notes/${id}/edit`, `/notes/${id}/delete`];
  expect(await pagesOf(owner, ...paths)).toMatch(SECRET);
  expect(SECRET.exec(await pagesOf(room.admin, ...paths))?.[0]).toBeUndefined();
});

test('only its maker changes who sees a note, an agent waits to, and what was private stays so', async () => {
  const { room, owner, sam, alex, id } = await scene();
  expect((await alex.call('save_note', { note: 'Sizes', private: true })).error.code).toBe('forbidden');
  const [careful, sams] = [
    await owner.agent({ autoApprove: ['delete'] }),
    await room.admin.agent({ autoApprove: ['outside'] }),
  ];
  expect((await careful.call('save_note', { note: id, private: false })).status).toBe('pending_approval');
  expect((await sams.call('save_note', { note: 'Sizes', private: true })).status).toBe('pending_approval');

  await alex.ok('save_note', { note: id, text: 'Socks', private: false });
  await alex.ok('save_note', { note: id, text: 'A surprise', private: true });
  await alex.ok('save_note', { note: id, text: 'Gloves', private: false });
  expect((await read(sam, id)).text).toBe('Gloves');
  expect(SECRET.exec(await pagesOf(room.admin, `/notes/${id}`))?.[0]).toBeUndefined();
});

test('search, Today and the export have a private note for its owner alone', async () => {
  const { room, owner, alex, id } = await scene();
  await alex.ok('save_note', { note: id, pinned: true });
  const seenBy = async ({ ctx }) =>
    [await notes.search[0].find(ctx, 'zeppelins', 5), notes.today(ctx).notes, [...notes.export(ctx).notes].flat()].map(
      (found) => found.some((note) => note.id === id),
    );
  expect(await seenBy(owner)).toEqual([true, true, true]);
  expect(await seenBy(room.admin)).toEqual([false, false, false]);
});

test('a request about a shared note shows an admin nothing that was written once it became private', async () => {
  const { room, owner, alex } = await scene();
  const { note } = await alex.ok('save_note', { title: 'Plans', text: 'Dinner' });
  const { approvalId } = await (await owner.agent()).call('delete_note', { note: note.id });
  await alex.ok('save_note', { note: note.id, private: true, title: 'Surprise', text: 'A zeppelin' });
  expect(() => room.admin.approve(approvalId)).toThrow('no such approval');
  expect(SECRET.exec(await pagesOf(room.admin, `/approvals/${approvalId}`))?.[0]).toBeUndefined();
  expect((await read(alex, note.id)).text).toBe('A zeppelin');
});

test('a guest has no notes, nor has an AI with a PIN that someone else chose', async () => {
  const { room, sam } = await scene();
  const guest = await room.add('Kim', { role: 'guest' });
  expect((await (await guest.agent()).call('list_notes')).error.code).toBe('missing_role');
  expect((await (await guest.signIn()).get('/notes')).status).toBe(403);

  const robin = await room.add('Robin');
  robin.pin = 'chosen-by-sam';
  await sam.ok('set_member_pin', { memberId: robin.id, pin: robin.pin });
  expect((await (await robin.signIn('ai')).get('/api/ai/do/list_notes')).status).toBe(403);
});

test('leaving erases private notes with their history, and leaves shared ones', async () => {
  const { owner, sam, alex } = await scene();
  await alex.ok('save_note', { title: 'Recipes', text: 'Soup' });
  await alex.ok('save_note', { title: 'Diary', text: 'Quokka, at first shared' });
  await alex.ok('save_note', { note: 'Diary', private: true, append: '[[Quokka two]]' });
  await alex.ok('save_note', { title: 'Quokka two', private: true });
  await alex.ok('save_note', { note: 'Quokka two', title: 'Quokka three' });
  await alex.ok('delete_note', { note: 'Quokka three' });
  await sam.ok('remove_member', { memberId: owner.id });
  expect([...tablesHolding(server, 'Quokka'), ...tablesHolding(server, 'quokka')]).toEqual([]);

  const { activityId } = await sam.call('delete_note', { note: 'Recipes' });
  await sam.ok('undo_action', { activityId });
  expect((await read(sam, 'Recipes')).text).toBe('Soup');
});

test('a note that is shared is new to the others, with nothing of its private past', async () => {
  const { room, sam, alex, id } = await scene();
  const guest = await (await room.add('Kim', { role: 'guest' })).agent();
  const seen = async (agent) =>
    (await agent.ok('get_changes')).changes.filter((one) => one.type === 'note' && one.id === id);
  await alex.ok('save_note', { note: id, title: 'Surprise' });
  expect(await seen(sam)).toEqual([]);
  await alex.ok('save_note', { note: id, title: 'Socks', text: 'Wool', private: false });
  expect(await seen(sam)).toMatchObject([{ verb: 'added', title: 'Socks', by: 'Alex', fields: [] }]);
  expect(await seen(guest)).toEqual([]);
  const person = await room.admin.signIn();
  const recent = async () => (await person.get('/changes')).text.replace(/<[^>]+>/g, '');
  expect(await recent()).toContain('Alex added the note Socks');
  expect(await recent()).not.toMatch(SECRET);
  await alex.ok('save_note', { note: id, private: true });
  expect(await recent()).not.toContain('Socks');
  expect(await seen(sam)).toEqual([]);
});
