import { expect, test } from 'vitest';
import { expectSound, press, useBrowser } from '../../support/browser.ts';
import { useFixture } from './fixture.ts';

const fixture = useFixture();
const { server, ok, add, get, titles } = fixture;
const browser = useBrowser(server);

const OVERVIEWS = ['', '/upcoming', '/all', '/lists', '/stats'].map((path) => `/tasks${path}`);

test('every page is sound, empty and full', async () => {
  const { admin, ids } = await server.demo();
  const one = `/tasks/${ids.task}`;
  const own = [
    '/tasks/new',
    one,
    `${one}/edit`,
    `${one}/delete`,
    `/tasks/lists/${ids.list}`,
    `/tasks/projects/${ids.project}/delete`,
  ];
  for (const [member, paths] of [
    [fixture.sam, ['/tasks']],
    [admin, [...OVERVIEWS, ...own]],
  ]) {
    const page = await browser.as(member);
    for (const path of paths) {
      expect((await page.goto(path)).status(), path).toBe(200);
      await expectSound(page);
    }
  }
});

test('without script: add a task, be warned of a duplicate, tick, and undo', async () => {
  const page = await browser.as(fixture.sam, { script: false });
  await page.goto('/tasks');
  for (const title of ['Buy <b>milk</b>', 'buy <b>milk</b>']) {
    await page.fill('[name=title]', title);
    await press(page, 'Add');
  }
  expect(await page.getByRole('alert').innerText()).toBe('You already have “Buy <b>milk</b>”.');
  await press(page, 'Add anyway');
  await press(page, 'Done: Buy <b>milk</b>');
  expect(await page.locator('section', { hasText: 'Done today' }).innerText()).toContain('≈ 30 min');
  await press(page, 'Undo');
  expect(await titles({ view: 'my_day' })).toEqual(['Buy <b>milk</b>', 'buy <b>milk</b>']);
});

test('the form makes a whole task, and saving it sends only what was changed', async () => {
  const page = await browser.as(fixture.sam, { script: false });
  await page.goto('/tasks/new');
  const typed = {
    title: 'Gym',
    notes: 'Towel\nLock',
    steps: 'Pack\n\nGo',
    time: '19:00',
    remindAt: '2027-01-07T18:00',
    list: 'Health',
    newProject: 'Fit, by June',
  };
  for (const [name, value] of Object.entries(typed)) await page.fill(`[name=${name}]`, value);
  await page.selectOption('[name="repeat.every"]', 'week');
  await page.getByText('Thu', { exact: true }).click();
  await press(page, 'Add task');
  const id = Number(page.url().split('/').at(-1));
  await press(page, 'Done: Pack');
  const made = await get(id);
  expect(made).toMatchObject({
    due: '2027-01-07',
    repeat: { every: 'week', days: ['thu'] },
    remindAt: '2027-01-07T18:00+00:00',
    projects: ['Fit, by June'],
    steps: [{ title: 'Pack', done: true }, { title: 'Go' }],
  });

  await page.goto(`/tasks/${id}/edit`);
  await ok('update_task', { id, notes: 'Towel only', addSteps: ['Stretch'] });
  await page.fill('[name=title]', 'Swim');
  await page.fill('[name=remindAt]', '');
  await press(page, 'Save');
  const steps = [...made.steps, { id: 3, title: 'Stretch', done: false }];
  expect(await get(id)).toEqual({
    ...made,
    title: 'Swim',
    remindAt: undefined,
    notes: 'Towel only',
    steps,
    viaAi: 'Test agent',
  });
});

test("a person's figure is exact, and any other is marked ≈", async () => {
  const { id } = await add('Paint');
  const sam = await fixture.sam.signIn();
  await sam.get(`/tasks/${id}`);
  await sam.post(`/tasks/${id}/advance`, { minutesSpent: 90 });
  expect((await sam.get('/tasks/stats?period=year')).text).toContain('<b>1 h 30 min</b>');
  await sam.get(`/tasks/${id}`);
  expect((await sam.post(`/tasks/${id}/complete`, { minutesSpent: '' })).text).toContain('>≈ 2 h</dd>');
  expect((await sam.post(`/tasks/${id}/time`, { minutesSpent: 25 })).text).toContain('>1 h 55 min</dd>');
  await sam.post(`/tasks/${id}/time`, { minutesSpent: '' });
  expect(await get(id)).not.toHaveProperty('minutesSpent');
});

test("a list's page acts on that list, even when another is named by its id", async () => {
  const { label } = await ok('save_label', { kind: 'list', name: 'Home' });
  await ok('save_label', { kind: 'list', name: String(label.id) });
  const sam = await fixture.sam.signIn();
  await sam.get(`/tasks/lists/${label.id}`);
  await sam.post(`/tasks/lists/${label.id}`, { name: 'Flat', color: '#112233' });
  expect((await sam.post(`/tasks/lists/${label.id}/delete`)).text).toContain('Deleted the list “Flat”');
  expect((await ok('list_projects')).lists.map((list) => list.name)).toEqual([String(label.id)]);
});

test('no page opens while the room has tasks switched off', async () => {
  await ok('update_room', { features: ['list'] });
  const sam = await fixture.sam.signIn();
  for (const path of [...OVERVIEWS, '/tasks/new']) expect((await sam.get(path)).status, path).toBe(403);
});

test('History pages back to every old value, and shows days in words', async () => {
  const { id } = await add('Pack', { notes: 'Draft 0.', due: '2027-01-08' });
  await ok('update_task', { id, due: '2027-01-09', remindAt: '2027-01-09T08:00', myDay: true });
  for (let draft = 1; draft <= 21; draft++) await ok('update_task', { id, notes: `Draft ${draft}.` });
  const page = await browser.as(fixture.sam, { script: false });
  await page.goto(`/tasks/${id}`);
  await page.getByText('History', { exact: true }).click();
  const earlier = page.getByRole('link', { name: 'Earlier changes' });
  const oldValues = () => page.locator('#history del:visible').allInnerTexts();
  const seen = await oldValues();
  for (let more = 0; more < 2; more++) {
    await page.goto(await earlier.getAttribute('href'));
    seen.push(...(await oldValues()));
  }
  expect(await earlier.count()).toBe(0);
  expect(seen).toEqual([...Array.from({ length: 21 }, (_, index) => `Draft ${20 - index}.`), 'Fri 8 Jan']);
  expect(await page.locator('#history ins').allInnerTexts()).toEqual([
    'Draft 1.',
    'Sat 9 Jan',
    'Sat 9 Jan 08:00',
    'Wed 6 Jan',
  ]);
});
