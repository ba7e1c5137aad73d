import { expect, test } from 'vitest';
import { expectSound, useBrowser } from '../../support/browser.ts';
import { zipOfFolder } from '../../support/imports.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const browser = useBrowser(server);

async function upload(page, name, content) {
  await page.goto('/import');
  await page.setInputFiles('[name=file]', { name, mimeType: 'text/csv', buffer: Buffer.from(content) });
  await press(page, 'Preview');
}

async function press(page, name) {
  await page.getByRole('button', { name, exact: true }).click();
  await page.waitForLoadState();
}

test('without script, a file of over 1 MB is asked about, previewed, imported and undone', async () => {
  const { admin } = await server.room();
  const agent = await admin.agent();
  const rows = Array.from({ length: 200 }, (_, n) => `Idea ${n},03/04/2027,${'words '.repeat(1000)}`);
  const page = await browser.as(admin, { script: false });
  await upload(page, 'ideas.csv', `Title,Planned,Notes\n${rows.join('\n')}`);
  expect(await page.textContent('main')).toContain(
    'Line 2: Planned “03/04/2027” could have the day or the month first',
  );

  await page.getByText('3 April').click();
  await press(page, 'Preview again');
  expect(await page.textContent('main')).toMatch(/Would import 200 ideas\..*Idea 19.*and 180 more/s);
  await press(page, 'Import');
  expect((await agent.ok('list_entries', { plannedOn: '2027-04-03' })).total).toBe(200);
  await press(page, 'Undo');
  expect((await agent.ok('list_entries')).total).toBe(0);
});

test('a person maps the columns of a sheet, and goes on without the cell that cannot be read', async () => {
  const { admin } = await server.room();
  const page = await browser.as(admin, { script: false });
  await upload(page, 'ours.csv', 'Activity,Roughly,Who\nZoo,10-20,Sam\n12" vinyl,30,Alex');
  await page.getByLabel('Roughly').selectOption('Budget');
  await press(page, 'Preview');
  expect(await page.textContent('main')).toMatch(/Line 2: Roughly “10-20”.*Would import 2 ideas/s);
  await press(page, 'Import without them');
  const { entries } = await (await admin.agent()).ok('list_entries', { sort: 'oldest' });
  expect(entries.map(({ title, budget }) => [title, budget])).toEqual([
    ['Zoo', undefined],
    ['12" vinyl', 30],
  ]);
});

test("Letterboxd's ZIP ends on Movies, and Undo stays under Recent changes", async () => {
  const { admin } = await server.room();
  const page = await browser.as(admin, { script: false });
  await upload(page, 'letterboxd.zip', zipOfFolder('letterboxd'));
  await press(page, 'Import');
  expect(new URL(page.url()).pathname).toBe('/movies');
  expect(await page.textContent('main')).toMatch(/Tampopo.*1985/s);
  expect(await page.getByRole('button', { name: 'Undo' }).count()).toBe(1);
  await page.goto('/changes');
  await page
    .getByRole('button', { name: /^Undo: / })
    .first()
    .click();
  await page.waitForLoadState();
  expect((await (await admin.agent()).ok('list_entries')).total).toBe(0);
});

test("a file that is not UTF-8 is refused, and an upload is only its member's", async () => {
  const room = await server.room();
  const page = await browser.as(room.admin, { script: false });
  await upload(page, 'latin.csv', Buffer.from('Title\nCafé', 'latin1'));
  expect(await page.textContent('[role=alert]')).toContain('UTF-8');
  await upload(page, 'ideas.csv', 'Title\nZoo');
  const other = await (await room.add('Alex')).signIn();
  expect((await other.get(new URL(page.url()).pathname)).status).toBe(404);
});

test('every page is sound', async () => {
  const room = await server.room();
  const page = await browser.as(room.admin);
  await page.goto('/settings');
  await page.getByRole('link', { name: 'Your data' }).click();
  await page.waitForURL('**/settings/data');
  await expectSound(page);
  for (const path of ['/import', '/settings/data/leave', '/settings/data/feed']) {
    await page.goto(path);
    await expectSound(page);
  }
  await page.fill('[name=pin]', room.admin.pin);
  await press(page, 'Make an address');
  await expectSound(page);
  for (const csv of ['Title,Year,Who\nUp,2009,Sam', 'Title,Year\nUp,soon', 'Activity,Cost\nZoo,5']) {
    await upload(page, 'films.csv', csv);
    await expectSound(page);
  }
  await room.add('Alex');
  await page.goto('/settings/data/leave');
  await expectSound(page);
});
