import { expect, test } from 'vitest';
import { expectSound, press, useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';
import { scene } from './scene.ts';

const server = useServer({ now: '2027-01-02T12:00Z' });
const browser = useBrowser(server);

const follow = (page, name) => page.getByRole('link', { name, exact: true }).first().click();
const fill = (page, label, value) => page.getByLabel(label, { exact: true }).fill(value);
const told = (page, text) => page.locator('#status', { hasText: text }).waitFor({ state: 'attached' });

test.each([true, false])('add, tick, rate, filter, plan, edit many, delete and undo (script %s)', async (script) => {
  const { room, agent } = await scene(server);
  const page = await browser.as(room.admin, { script });
  const shown = async (address) => {
    await page.waitForURL(address);
    return page.locator('.row-title').allTextContents();
  };
  await page.goto('/ideas');
  for (const title of ['Picnic', 'Museum', 'Swim']) {
    await fill(page, 'Add an idea…', title);
    await press(page, 'Add');
    await told(page, `Added the idea “${title}”`);
  }
  await press(page, 'Done: Swim');
  await told(page, 'Marked “Swim” as done');
  await press(page, '4 stars');
  await told(page, 'Rated “Swim” 4 of 5');

  await page.locator('summary', { hasText: 'Filters' }).click();
  await page.getByLabel('Rating', { exact: true }).selectOption('4');
  await press(page, 'Apply');
  expect(await shown(/minRating=4/)).toEqual(['Swim']);

  await page.goto('/ideas?query=pic');
  await follow(page, 'Picnic');
  await page.locator('summary', { hasText: 'Plan a day' }).click();
  await fill(page, 'Day', '2027-01-09');
  await press(page, 'Plan');
  await told(page, 'Planned “Picnic”');
  await follow(page, 'Calendar');
  await follow(page, 'Sat 9 Jan');
  expect(await shown(/calendar.day/)).toEqual(['Picnic']);

  const select = async (button) => {
    await page.goto('/ideas?status=unexplored');
    await follow(page, 'Select');
    for (const title of ['Picnic', 'Museum']) await page.getByLabel(title).check();
    await press(page, button);
  };
  await select('Edit');
  await page.getByRole('group', { name: 'Add to' }).getByLabel('Cosy').check();
  await press(page, 'Save changes');
  await told(page, 'Changed 2 entries');
  await select('Delete');
  await page.getByRole('heading', { name: 'Delete 2 entries?' }).waitFor();
  await press(page, 'Delete');
  await told(page, 'Deleted 2 entries');
  expect(await shown(/status=unexplored/)).toEqual([]);
  await press(page, 'Undo');
  await page.getByRole('link', { name: 'Museum' }).waitFor();

  expect((await agent.ok('list_entries')).entries).toMatchObject([
    { title: 'Swim', visited: true, rating: 4 },
    { title: 'Museum', categories: ['Cosy'] },
    { title: 'Picnic', categories: ['Cosy'], plannedDate: '2027-01-09' },
  ]);
});

test('two people editing one entry lose nothing', async () => {
  const { room, add, get } = await scene(server);
  const { id } = await add('Picnic', {
    details: 'One\ntwo',
    indoor: true,
    categories: ['Food'],
    timeRule: { days: ['sat', 'sun'] },
  });
  const [sam, alex] = [await browser.as(room.admin, { script: false }), await browser.as(await room.add('Alex'))];
  for (const page of [sam, alex]) await page.goto(`/entries/${id}/edit`);

  await fill(alex, 'Budget (EUR)', '25');
  await fill(sam, 'Budget (EUR)', '10');
  await fill(sam, 'Title', 'Brunch');
  await sam.getByLabel('Cosy').check();
  await sam.getByLabel('Title', { exact: true }).press('Enter');
  await told(sam, 'Changed “Brunch”: title, budget, category.');

  await alex.getByLabel('Food').uncheck();
  await fill(alex, 'Place', 'porto');
  await press(alex, 'Find');
  await alex.getByRole('group', { name: 'Which one?' }).waitFor();
  await press(alex, 'Save changes');
  await alex.getByText('Meanwhile this was changed to “10”. You have “25”.').waitFor();
  expect((await get(id)).budget).toBe(10);
  await press(alex, 'Save changes');
  await told(alex, 'Changed “Brunch”');

  expect(await get(id)).toMatchObject({
    ...{ title: 'Brunch', budget: 25, categories: ['Cosy'], placeName: 'Porto', placeLat: expect.closeTo(41.15, 1) },
    ...{ details: 'One\ntwo', indoor: true, timeRule: { days: ['sat', 'sun'] }, changedBy: 'Alex' },
  });
});

test('every page is sound, and shows long text, right-to-left text and markup as text', async () => {
  const { room, add } = await scene(server);
  const markup = '<img src=x id=injected>"\'';
  const agent = await room.admin.trusted({ name: markup });
  const { category } = await agent.ok('create_category', { name: markup + 'W'.repeat(30), group: markup });
  const subEvents = [{ title: markup + 'W'.repeat(170), date: '2027-01-02', endDate: '2027-03-01' }];
  const fields = {
    details: markup + 'W'.repeat(300),
    placeName: markup + 'W'.repeat(170),
    categoryIds: [category.id],
    plannedDate: '2027-01-02',
  };
  const {
    id,
    subEvents: [gig],
  } = await add(markup.padEnd(200, 'W'), { ...fields, subEvents, timeRule: { days: ['sat'] } });
  await add('نزهة عند الغروب على ضفة النهر', { plannedDate: '2027-01-02', placeName: 'תל אביב', placeInTitle: true });
  await agent.ok('update_entry', { id, details: `${markup} changed` });
  await agent.ok('set_rating', { id, stars: 3 });
  await agent.ok('set_visited', { id, visited: true });

  const page = await browser.as(room.admin);
  for (const path of [
    ...['/ideas', '/ideas?select=1', '/movies', '/ideas/surprise?status=visited'],
    ...['', '/edit', '/delete', `/sub-events/${gig.id}`].map((rest) => `/entries/${id}${rest}`),
    ...[`/entries/edit?entryIds=${id}`, '/calendar', '/calendar/day/2027-01-02'],
    ...['/settings/categories', `/settings/categories/${category.id}`],
  ]) {
    expect((await page.goto(path)).status(), path).toBe(200);
    await page.evaluate(() => {
      for (const details of document.querySelectorAll('details')) details.open = true;
    });
    expect(await page.locator('#injected').count(), path).toBe(0);
    await expectSound(page);
  }
});
