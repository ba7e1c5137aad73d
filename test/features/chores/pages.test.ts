import { expect, test } from 'vitest';
import { expectSound, press, useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ now: '2027-01-06T12:00Z' });
const browser = useBrowser(server);

test('every page is sound', async () => {
  const { admin, agent, ids } = await server.demo();
  await agent.ok('save_chore', { title: 'W'.repeat(200), due: 'yesterday', turn: 'Alex' });
  const page = await browser.as(admin);
  for (const path of ['/chores', `/chores/${ids.chore}`, `/chores/${ids.chore}/edit`]) {
    expect((await page.goto(path)).status()).toBe(200);
    await expectSound(page);
  }
});

test('without script, a chore is added, ticked by two, edited beside someone else and deleted', async () => {
  const room = await server.room();
  const alex = await (await room.add('Alex')).agent();
  const chores = async () => (await alex.ok('list_chores')).chores;
  const page = await browser.as(room.admin, { script: false });
  await page.goto('/chores/new');
  await page.fill('[name=title]', 'Bins');
  for (const day of ['Mon', 'Thu']) await page.getByText(day, { exact: true }).click();
  await page.getByLabel('1st').selectOption('Alex');
  await page.getByLabel('2nd').selectOption('Sam');
  await press(page, 'Add chore');
  expect(await chores()).toMatchObject([{ due: '2027-01-07', turn: 'Alex', repeat: { days: ['mon', 'thu'] } }]);

  await alex.ok('complete_chore', { chore: 'Bins' });
  await press(page, 'Done: Bins');
  expect(await page.locator('body').innerText()).toContain('Alex has done “Bins” already today.');
  await page.getByRole('link', { name: 'Bins', exact: true }).click();
  await press(page, 'Skip once');
  expect(await chores()).toMatchObject([{ due: '2027-01-14', turn: 'Sam' }]);

  await page.getByRole('link', { name: 'Edit' }).click();
  await alex.ok('save_chore', { chore: 'Bins', notes: 'Paper too' });
  await page.getByLabel('Repeat', { exact: true }).selectOption('Monthly');
  await page.getByLabel('1st').selectOption('');
  await press(page, 'Save');
  const [edited] = await chores();
  expect(edited).toMatchObject({ due: '2027-01-14', notes: 'Paper too', turns: ['Sam'] });
  expect(edited.repeat).toEqual({ every: 'month', interval: 1 });

  await page.getByRole('link', { name: 'Delete' }).click();
  await press(page, 'Delete chore');
  expect(await chores()).toEqual([]);
});
