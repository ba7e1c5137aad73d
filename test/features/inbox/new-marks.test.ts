import { expect, test } from 'vitest';
import { notify } from '../../../src/domain/notifications.ts';
import { useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const browser = useBrowser(server);

test('what was new stays marked through live refreshes, until the inbox is left', async () => {
  const { admin } = await server.room();
  const tell = (text) => server.store.write(() => notify(server.engine, admin.id, { text, url: '/tasks' }));
  await tell('Read before');
  const page = await browser.as(admin);
  await (await admin.signIn()).get('/inbox');
  await tell('First');
  await page.goto('/inbox');
  const marked = () => page.locator('.inbox-items .row:has(.chip) .row-title').allInnerTexts();
  expect(await marked()).toEqual(['First']);

  for (const text of ['Second', 'Third']) {
    await tell(text);
    await page.getByRole('link', { name: text }).waitFor();
  }
  expect(await marked()).toEqual(['Third', 'Second', 'First']);
  expect(await page.getByText('New', { exact: true }).count()).toBe(3);

  await page.getByRole('link', { name: 'First' }).click();
  await page.waitForURL('**/tasks');
  await page.click('header a[href="/inbox"]');
  await page.getByRole('link', { name: 'Third' }).waitFor();
  expect(await marked()).toEqual([]);
});
