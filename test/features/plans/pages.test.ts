import { expect, test } from 'vitest';
import { expectSound, follow, useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';
import { NOW, scene } from './scene.ts';

const server = useServer({ now: NOW });
const browser = useBrowser(server);
const press = (page, name) => page.getByRole('button', { name }).click();
const cards = (page) => page.locator('.plans-card').allInnerTexts();

test('a dinner and a request to everyone, walked from each side without script', async () => {
  const { people } = await scene(server, ['Alex', 'Noor']);
  const [sam, alex, noor] = await Promise.all(
    Object.values(people).map((member) => browser.as(member, { script: false })),
  );
  await sam.goto('/plans/people');
  await sam.getByText('Start a group').click();
  await sam.getByLabel('Name').fill('Club');
  for (const name of ['Alex', 'Noor']) await sam.getByRole('checkbox', { name }).check();
  await press(sam, 'Start the group');
  const chat = sam.url();

  await follow(sam, 'Plan an event');
  await sam.getByLabel('What').fill('Dinner');
  await sam.getByLabel('Day', { exact: true }).fill('2027-01-08');
  await sam.getByLabel('Say something').fill('Hungry?');
  await press(sam, 'Create the event');
  expect(await sam.getByRole('alert').innerText()).toContain('Give a time');
  await sam.getByLabel('Time', { exact: true }).fill('19:00');
  await press(sam, 'Create the event');
  await sam.goto(chat);
  await follow(sam, 'Make a request');
  await sam.getByLabel('What', { exact: true }).fill('Bring a dish');
  await sam.getByLabel('Everyone').check();
  await press(sam, 'Send the request');

  await alex.goto('/plans');
  await follow(alex, 'Club');
  expect(await alex.locator('.plans-bubble p').allInnerTexts()).toEqual(['Hungry?']);
  expect(await cards(alex)).toEqual([expect.stringContaining('Dinner'), expect.stringContaining('Sam asked you')]);
  for (const name of ['Confirm', 'Accept', 'Mark as done']) await press(alex, name);
  await noor.goto('/plans/agenda');
  expect(await noor.locator('main .row').innerText()).toMatch(/19:00.*Dinner.*Pending/s);
  await noor.goto('/plans/pending');
  for (const name of ['Confirm', 'Decline: Bring a dish']) await press(noor, name);
  expect(await cards(noor)).toEqual([]);

  await sam.goto(chat);
  expect(await cards(sam)).toEqual([
    expect.stringMatching(/Going: you, Alex, Noor.*Confirmed/s),
    expect.stringMatching(/You asked Alex.*Done/s),
    expect.stringMatching(/You asked Noor.*Declined/s),
  ]);
});

test('new messages and answers appear by themselves, and leave a draft alone', async () => {
  const { people, as } = await scene(server);
  const page = await browser.as(people.Sam);
  await page.goto('/plans/with/alex');
  const box = page.getByLabel('Message to Alex');
  await box.fill('Hello');
  await box.press('Enter');
  await page.locator('.plans-bubble', { hasText: 'Hello' }).waitFor();
  await box.fill('Half a thought');
  const { event } = await as.Alex.ok('create_event', {
    title: 'Tea',
    start: 'tomorrow 16:00',
    participants: ['Sam'],
    message: '<b>Tea?</b>',
  });
  await page.getByText('<b>Tea?</b>').waitFor();
  await as.Alex.ok('update_event', { id: event.id, cancelled: true });
  await page.getByText('Cancelled').waitFor();
  expect(await page.locator('.plans-line').count()).toBe(3);
  expect(await box.inputValue()).toBe('Half a thought');
  expect((await as.Sam.ok('get_messages')).chats[0].unread).toBeUndefined();
});

test('saving an event sends only what was changed', async () => {
  const { people, as } = await scene(server);
  const { event } = await as.Sam.ok('create_event', {
    title: 'Tea',
    start: 'tomorrow 22:00',
    place: 'Here',
    notes: 'a\nb',
    projects: ['x', 'y'],
    participants: ['Alex'],
  });
  const page = await browser.as(people.Sam, { script: false });
  await page.goto(`/plans/events/${event.id}`);
  await as.Alex.ok('update_event', { id: event.id, title: 'High tea', notes: 'Scones' });
  await page.getByText('Edit', { exact: true }).click();
  await page.getByLabel('Where').fill('');
  await page.getByLabel('Ends at').fill('01:00');
  await press(page, 'Save');
  const [saved] = (await as.Sam.ok('get_pending')).waitingForOthers;
  expect(saved).toMatchObject({
    title: 'High tea',
    notes: 'Scones',
    projects: ['x', 'y'],
    end: '2027-01-06T01:00+00:00',
  });
  expect(saved.place).toBeUndefined();
  await follow(page, 'Call it off');
  await press(page, 'Call it off');
  expect((await as.Sam.ok('get_pending')).total).toBe(0);
});

test('every page is sound', async () => {
  const { admin, ids } = await server.demo();
  const page = await browser.as(admin);
  const paths = [
    '',
    '/pending',
    '/agenda',
    '/people',
    '/with/alex',
    '/with/noor',
    `/chats/${ids.group}`,
    `/groups/${ids.group}`,
    `/groups/${ids.group}/remove?who=@alex`,
    `/messages/${ids.message}`,
    `/events/new?from=${ids.message}`,
    '/requests/new',
    `/events/${ids.event}`,
    `/requests/${ids.request}`,
  ];
  for (const path of paths) {
    expect((await page.goto(`/plans${path}`)).status(), path).toBe(200);
    await page.evaluate(() => {
      for (const details of document.querySelectorAll('main details')) details.open = true;
    });
    await expectSound(page);
  }
});
