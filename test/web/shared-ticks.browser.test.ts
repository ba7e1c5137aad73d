import { expect, test } from 'vitest';
import { holdRequests, settled, useBrowser } from '../support/browser.ts';
import { useServer } from '../support/server.ts';

const server = useServer({ now: '2027-01-06T12:00Z' });
const browser = useBrowser(server);

/** Taps each twice before any is answered, and gives the rows' order once all are. */
async function tapAll(member, path, names) {
  const page = await browser.as(member, { serviceWorkers: 'block' });
  // As over plain http, where a checklist's own forms do the work.
  await page.addInitScript(() => delete Object.getPrototypeOf(navigator).serviceWorker);
  await page.goto(path);
  const release = await holdRequests(page, 'POST');
  for (const name of names) await page.getByRole('button', { name, exact: true }).dblclick();
  expect(await page.locator('.tick[aria-pressed=true]').count()).toBe(names.length);
  release();
  await settled(page);
  return page.locator('.item-text, .row-title').allTextContents();
}

test('the ticks of a checklist share a form, and each tap reaches its own item once', async () => {
  const { admin } = await server.room();
  const agent = await admin.trusted();
  const { list } = await agent.ok('add_items', { list: 'Shopping', items: ['Milk', 'Jam', 'Tea'] });
  expect(await tapAll(admin, `/checklists/${list.id}`, ['Milk', 'Tea'])).toEqual(['Jam', 'Milk', 'Tea']);
  const { items } = await agent.ok('get_checklist', { list: 'Shopping' });
  expect(items.filter(({ done }) => done).map(({ text }) => text)).toEqual(['Milk', 'Tea']);
});

test('the ticks of chores share a form, and each tap reaches its own chore once', async () => {
  const { admin } = await server.room();
  const agent = await admin.trusted();
  for (const title of ['Bins', 'Dishes', 'Plants']) await agent.ok('save_chore', { title, repeat: { every: 'day' } });
  expect(await tapAll(admin, '/chores', ['Done: Bins', 'Done: Plants'])).toEqual(['Dishes', 'Bins', 'Plants']);
  const { chores } = await agent.ok('list_chores');
  expect(chores.map(({ due }) => due)).toEqual(['2027-01-06', '2027-01-07', '2027-01-07']);
});

test('the buttons of tasks share a form, and each tap reaches its own task once', async () => {
  const { admin } = await server.room();
  const agent = await admin.trusted();
  for (const title of ['Bins', 'Dishes', 'Plants']) await agent.ok('create_task', { title, due: 'today' });
  expect(await tapAll(admin, '/tasks', ['Done: Bins', 'Done: Plants'])).toEqual(['Dishes', 'Plants', 'Bins']);

  await agent.ok('create_task', { title: 'Windows' });
  const page = await browser.as(admin);
  await page.goto('/tasks/all');
  for (const name of ['Postpone to tomorrow: Dishes', 'Do today: Windows']) {
    await page.getByRole('button', { name }).dblclick();
    await settled(page);
  }
  expect((await agent.ok('list_tasks')).tasks).toMatchObject([
    { title: 'Dishes', due: '2027-01-07', postponed: 1 },
    { title: 'Windows', myDay: true },
  ]);
});
