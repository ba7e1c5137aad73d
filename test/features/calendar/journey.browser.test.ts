import { expect, test } from 'vitest';
import { expectSound, press, useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';
import { agendaOf, NOW, scene } from '../plans/scene.ts';

const server = useServer({ now: NOW });
const browser = useBrowser(server);
const follow = (page, name) => page.getByRole('link', { name }).first().click();

test('a tap on a day adds to it, and a typed day is only offered', async () => {
  const { as, people } = await scene(server);
  const page = await browser.as(people.Sam, { script: false });
  const add = async (text) => {
    await page.getByLabel('Add an event').fill(text);
    await press(page, 'Add');
  };
  await page.goto('/calendar');
  await press(page, 'Yes, show me as busy');
  expect(await page.getByText('May the others see').count()).toBe(0);

  await follow(page, 'Wed 13 Jan');
  await add('Dinner 19:00-21:00');
  await follow(page, 'Put “Dinner” on Wed 13 Jan, 19:00–21:00');
  await press(page, 'Create the event');
  await add('Dentist friday 9:30');
  expect(await page.getByLabel('Day', { exact: true }).inputValue()).toBe('2027-01-13');
  await follow(page, 'Put “Dentist” on Fri 8 Jan, 09:30');
  await page.getByLabel('Only me').check();
  await press(page, 'Create the event');
  expect(await agendaOf(as.Alex)).toMatchObject([{ title: 'Dinner', date: '2027-01-13', endTime: '21:00' }]);
  expect((await as.Alex.ok('find_free_time', { people: ['Sam'] })).notCounted).toBeUndefined();

  await follow(page, 'Week');
  await follow(page, 'Dentist');
  await page.getByText('Remind me: 30 min before').click();
  await page.getByLabel('30 min before').uncheck();
  await page.getByLabel('1 day before').check();
  await press(page, 'Set the reminders');
  await page.getByText('Remind me: 1 day before').waitFor();
  await page.goto('/calendar?view=week');
  await page.getByRole('region', { name: 'Thu 7 Jan' }).getByRole('link', { name: 'Add at 14:00' }).click();
  expect(await page.getByLabel('Time', { exact: true }).inputValue()).toBe('14:00');
});

test('each view is sound', async () => {
  const page = await browser.as((await server.demo()).admin);
  for (const path of ['/calendar', '/calendar?view=week', '/settings/calendar']) {
    await page.goto(path);
    await expectSound(page);
  }
});
