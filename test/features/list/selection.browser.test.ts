import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';
import { scene } from './scene.ts';

const server = useServer();
const browser = useBrowser(server);

test('without script, a selection lasts across pages, and takes in all that match', async () => {
  const { room, add, titles } = await scene(server);
  for (let number = 1; number <= 20; number++) await add(`Walk ${number}`);
  await add('Dinner');
  const page = await browser.as(room.admin, { script: false });
  const press = (name) => page.getByRole('button', { name }).click();
  const box = (title) => page.getByRole('checkbox', { name: new RegExp(`${title}\\b`) });

  await page.goto('/ideas?query=walk&select=1');
  await box('Walk 20').check();
  await press('Next');
  await box('Walk 1').check();
  await press('Previous');
  expect(await box('Walk 20').isChecked()).toBe(true);
  await press('Edit');
  expect(await page.locator('h1').textContent()).toContain('Edit 2 entries');

  await page.goBack();
  await press('All that match (20)');
  await box('Walk 20').uncheck();
  await press('Delete');
  await press('Delete');
  await expect.poll(() => titles()).toEqual(['Dinner', 'Walk 20']);
});
