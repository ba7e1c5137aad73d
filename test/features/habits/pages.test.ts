import { expect, test } from 'vitest';
import { expectSound, press, useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ now: '2027-01-06T12:00Z' });
const browser = useBrowser(server);

const dayOf = async (agent, name, date = 'today') =>
  (await agent.ok('get_day', { date })).habits.find((habit) => habit.name === name);

test('every page is sound, empty and full', async () => {
  const empty = await browser.as((await server.room()).admin);
  await empty.goto('/habits');
  await expectSound(empty);

  const { admin, agent, ids } = await server.demo();
  await agent.ok('create_habit', { name: 'W'.repeat(60), timesPerDay: 4 });
  const { habit: archived } = await agent.ok('archive_habit', { habit: 'Call Mum' });
  const page = await browser.as(admin);
  const own = `/habits/${ids.habit}`;
  for (const path of ['/habits?date=yesterday', '/habits/new', own, `${own}/edit`, `/habits/${archived.id}`]) {
    expect((await page.goto(path)).status()).toBe(200);
    await expectSound(page);
  }
});

test('on a slow link, each tap on +1 counts, and each tick once', async () => {
  const { admin } = await server.room();
  const agent = await admin.trusted();
  await agent.ok('create_habit', { name: 'Wine', kind: 'alcohol' });
  await agent.ok('create_habit', { name: 'Water', timesPerDay: 4 });
  const page = await browser.as(admin);
  await page.goto('/habits');
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/habits/log*', (route) => held.then(() => route.continue()));
  for (const tick of [1, 1, 2]) await press(page, `Water, ${tick} of 4`);
  for (let tap = 0; tap < 3; tap++) await press(page, 'Wine: +1 drink');
  release();
  await page.getByText('3 drinks', { exact: true }).waitFor();
  await page.locator('form[aria-busy]').first().waitFor({ state: 'detached' });
  expect((await agent.ok('get_day')).habits).toMatchObject([{ drinks: 3 }, { count: 2 }]);
});

test('without script, each kind is one tap, and a tap is taken back by another', async () => {
  const { admin, agent } = await server.demo();
  const page = await browser.as(admin, { script: false });
  await page.goto('/habits');
  for (const name of ['Meditation', 'Reading', 'Water, 3 of 3', 'Alcohol: none', 'Coffee: +80 mg', 'Coffee: +80 mg']) {
    await press(page, name);
  }
  expect((await agent.ok('get_day')).habits).toMatchObject([
    { name: 'Meditation', status: 'good' },
    { name: 'Running', status: 'not_logged' },
    { name: 'Reading', status: 'not_logged' },
    { name: 'Water', count: 3 },
    { name: 'Alcohol', drinks: 0 },
    { name: 'Coffee', caffeineMg: 160 },
    { name: 'Call Mum', status: 'not_logged' },
  ]);

  await page.getByRole('link', { name: /^Tue 5/ }).click();
  await press(page, 'Reading');
  expect(page.url()).toContain('date=2027-01-05');
  expect(await dayOf(agent, 'Reading', 'yesterday')).toMatchObject({ status: 'good' });

  await page.getByLabel('Standard drinks').fill('2.5');
  await press(page, 'Save Alcohol, Yesterday');
  expect(await dayOf(agent, 'Alcohol', 'yesterday')).toMatchObject({ drinks: 2.5, note: 'A few drinks with Alex' });
  expect(await page.content()).not.toContain('Check-ins to refine');
});

test('with script, a tick keeps the focus as it goes on and off', async () => {
  const page = await browser.as((await server.demo()).admin);
  await page.goto('/habits');
  await page.getByRole('button', { name: 'Meditation' }).focus();
  for (const pressed of [true, false]) {
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Meditation', pressed }).waitFor();
    // A press before the answer is the second half of a double tap.
    await page.locator('form[aria-busy]').waitFor({ state: 'detached' });
  }
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe('Meditation');
});

test('a habit is started, logged with a note, changed, archived and restored', async () => {
  const { admin } = await server.room();
  const agent = await admin.agent();
  const page = await browser.as(admin, { script: false });
  const habits = async () => (await agent.ok('list_habits')).habits;
  await page.goto('/habits/new');
  await page.getByLabel('Name', { exact: true }).fill('<b>Tea</b>');
  await page.getByLabel('Less caffeine').check();
  await page.getByLabel('Daily limit').fill('lots');
  await page.getByLabel('Other names').fill('matcha\ngreen, black');
  await press(page, 'Start this habit');
  expect(await page.getByLabel('Daily limit').getAttribute('aria-invalid')).toBe('true');
  await page.getByLabel('Daily limit').fill('120');
  await press(page, 'Start this habit');
  expect(await habits()).toMatchObject([
    { kind: 'caffeine', schedule: 'daily', dailyLimit: 120, aliases: ['matcha', 'green, black'] },
  ]);

  await page.getByRole('link', { name: '<b>Tea</b>' }).click();
  await page.getByLabel('Caffeine, in mg').fill('90');
  await page.getByLabel('Note').fill('Two cups');
  await press(page, 'Save check-in');
  expect(await dayOf(agent, '<b>Tea</b>')).toMatchObject({ status: 'good', note: 'Two cups' });

  await page.getByRole('link', { name: 'Edit' }).click();
  await page.getByLabel('Daily limit').fill('');
  await page.getByLabel('Some days a week').check();
  await press(page, 'Save');
  const [changed] = await habits();
  expect(changed).toMatchObject({ timesPerWeek: 3, status: 'missed', aliases: ['matcha', 'green, black'] });
  expect(changed.dailyLimit).toBeUndefined();

  await page.getByRole('link', { name: 'Edit' }).click();
  await press(page, 'Archive this habit');
  expect(await habits()).toEqual([]);
  await page.getByText('Archived (1)').click();
  await press(page, 'Restore <b>Tea</b>');
  expect(await habits()).toHaveLength(1);
});

test('a day that cannot be shown says why, and a room without habits has no pages for them', async () => {
  const { admin } = await server.room();
  const person = await admin.signIn();
  expect(await person.get('/habits?date=2027-01-07')).toMatchObject({
    status: 400,
    text: expect.stringContaining('future'),
  });
  expect((await person.get('/habits?date=2027-02-30')).status).toBe(400);
  const agent = await admin.trusted();
  const { habit } = await agent.ok('create_habit', { name: 'Walk' });
  await agent.ok('update_room', { features: ['list'] });
  for (const path of ['', '/new', `/${habit.id}`, `/${habit.id}/edit`]) {
    expect((await person.get(`/habits${path}`)).status).toBe(403);
  }
});
