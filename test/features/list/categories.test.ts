import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { scene } from './scene.ts';

const server = useServer();

test('names are unique but for case and accents, and may hold a comma', async () => {
  const { agent, add, refusal } = await scene(server);
  await agent.ok('create_category', { name: 'Food, drínk' });
  expect((await refusal('create_category', { name: 'FOOD, DRINK' })).code).toBe('conflict');
  expect((await add('Picnic', { categories: 'food, drink' })).categories).toEqual(['Food, drínk']);
});

test("a name that is a number wins over another category's id", async () => {
  const { agent, add } = await scene(server);
  const [{ id, name }] = (await agent.ok('list_categories')).categories;
  await agent.ok('create_category', { name: String(id) });
  expect((await add('A', { categories: [String(id)] })).categories).toEqual([String(id)]);
  expect((await add('B', { categoryIds: [id] })).categories).toEqual([name]);
});

test('a hidden category stays on its entries but is not offered', async () => {
  const { agent, add, get } = await scene(server);
  const { id } = (await agent.ok('create_category', { name: 'Rain', group: 'Weather' })).category;
  const entry = await add('Museum', { categoryIds: [id] });
  await agent.ok('update_category', { id, hidden: true });
  expect((await agent.ok('list_categories', { group: 'weather' })).categories).toEqual([]);
  expect((await agent.ok('list_categories', { group: 'weather', includeHidden: true })).categories).toMatchObject([
    { id, hidden: true },
  ]);
  expect((await get(entry.id)).categories).toEqual(['Rain']);
});

test('deleting a category keeps its entries, and undo files them again', async () => {
  const { agent, add, get } = await scene(server);
  const { id } = (await agent.ok('create_category', { name: 'Rain' })).category;
  const entry = await add('Museum', { categories: ['Culture', 'Rain'] });
  const { activityId } = await agent.call('delete_category', { id });
  expect((await get(entry.id)).categories).toEqual(['Culture']);
  await agent.ok('undo_action', { activityId });
  expect(await get(entry.id)).toEqual(entry);
});

test("another room's category cannot be used", async () => {
  const [{ id }] = (await (await scene(server)).agent.ok('list_categories')).categories;
  const { refusal } = await scene(server);
  for (const [action, input] of [
    ['create_entry', { title: 'A' }],
    ['list_entries', {}],
  ]) {
    expect((await refusal(action, { ...input, categoryIds: [id] })).code).toBe('not_found');
  }
});
