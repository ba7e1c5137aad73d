import { expect, test } from 'vitest';
import { expectSound, signIn, useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';
import { DO } from './client.ts';

const server = useServer();
const browser = useBrowser(server);
const send = (page) => page.click('main form button');

async function openAsAi(member, path, options = { script: false }) {
  const page = await browser.open(options);
  await page.goto(path);
  await signIn(page, member, 'ai');
  await page.waitForURL(path);
  return page;
}

test('a link to a change leads through signing in to its form, and changes nothing until it is sent', async () => {
  const { admin } = await server.room();
  const agent = await admin.trusted();
  const { id } = (await agent.ok('create_entry', { title: 'Picnic' })).entry;
  const page = await openAsAi(admin, `${DO}set_visited?id=${id}&visited=yes`);
  expect(await page.inputValue('[name=id]')).toBe(String(id));
  expect((await agent.ok('get_entry', { id })).entry.visited).toBeFalsy();
  await send(page);
  expect((await agent.ok('get_entry', { id })).entry.visited).toBe(true);
});

test('a category named like another one’s id is picked by its label; reload and back both work', async () => {
  const { admin } = await server.room();
  const agent = await admin.trusted();
  const name = String((await agent.ok('list_categories')).categories[0].id);
  await agent.ok('create_category', { name });
  const page = await openAsAi(admin, `${DO}create_entry`);
  await page.fill('[name=title]', 'Fair');
  await page.getByLabel(name, { exact: true }).check();
  await page.fill('[name="timeRule.days"]', 'sat, sun');
  await page.fill('[name="subEvents.1.title"]', 'Gig');
  await page.fill('[name="subEvents.1.date"]', '2027-07-03');
  // A reload fails while the result is still on its way.
  await Promise.all([page.waitForEvent('load'), send(page)]);
  await page.reload();
  expect((await agent.ok('list_entries', { full: true })).entries).toMatchObject([
    { categories: [name], timeRule: { days: ['sat', 'sun'] }, subEvents: [{ title: 'Gig' }] },
  ]);

  await page.goBack();
  await page.fill('[name=title]', 'Zoo');
  await send(page);
  expect((await agent.ok('list_entries')).entries.map(({ title }) => title)).toEqual(['Zoo', 'Fair']);
});

test('each kind of page is accessible and fits a phone', async () => {
  const { admin, ids } = await server.demo();
  const page = await openAsAi(admin, '/api/ai/', { script: true });
  await expectSound(page);
  for (const path of ['actions', 'nowhere', 'do/list_entries', `do/get_entry?id=${ids.entry}`]) {
    await page.goto(`/api/ai/${path}`);
    await expectSound(page);
  }
  for (const path of ['create_entry?budget=lots', `delete_entry?id=${ids.entry}`]) {
    await page.goto(DO + path);
    await send(page);
    await expectSound(page);
  }
});
