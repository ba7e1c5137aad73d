import ICAL from 'ical.js';
import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { tablesHolding } from '../../support/state.ts';

const server = useServer({ now: '2027-06-01T10:00Z' });
const FEED = '/settings/data/feed';

async function makeFeed(member) {
  const browser = await member.signIn();
  await browser.get(FEED);
  const { text } = await browser.post(FEED, { pin: member.pin });
  return { browser, address: /http:[^<"]+\.ics/.exec(text)[0] };
}

async function eventsAt(address) {
  const response = await fetch(address);
  expect(response.headers.get('content-type')).toBe('text/calendar; charset=utf-8');
  expect(response.headers.has('set-cookie')).toBe(false);
  return new ICAL.Component(ICAL.parse(await response.text())).getAllSubcomponents('vevent').map((event) => {
    const names = ['uid', 'summary', 'description', 'location', 'dtstart', 'dtend', 'status'];
    return Object.fromEntries(names.map((name) => [name, event.getFirstPropertyValue(name)?.toString()]));
  });
}

test('another parser reads back the same titles and times', async () => {
  const { admin } = await server.room({ timezone: 'Europe/Madrid' });
  const agent = await admin.trusted();
  const title = `Picnic, wine; ${'👩‍👩‍👧🇵🇹'.repeat(8)} \\n`;
  const details = 'One, two\n\nEND:VEVENT\nthree; \\ four';
  const placeName = 'Retiro, Madrid';
  const { entry } = await agent.ok('create_entry', { title, details, placeName, plannedDate: '2027-06-30' });
  await agent.ok('create_entry', {
    title: 'Festival',
    subEvents: [
      { title: 'Jazz', date: '2027-07-02', startTime: '16:00' },
      { title: 'Club', date: '2027-10-29', endDate: '2027-10-30', startTime: '23:00', endTime: '04:00' },
    ],
  });
  await agent.ok('create_task', { title: 'Taxes', due: '2027-12-31' });
  const { address } = await makeFeed(admin);

  const events = await eventsAt(address);
  expect(events).toMatchObject([
    { summary: title, description: details, location: placeName, dtstart: '2027-06-30', dtend: '2027-07-01' },
    { summary: 'Festival: Jazz', dtstart: '2027-07-02T14:00:00Z' },
    { summary: 'Festival: Club', dtstart: '2027-10-29T21:00:00Z', dtend: '2027-10-30T02:00:00Z' },
    { summary: 'Festival: Club', dtstart: '2027-10-30T21:00:00Z', dtend: '2027-10-31T03:00:00Z' },
    { summary: 'Taxes', dtstart: '2027-12-31', dtend: '2028-01-01' },
  ]);

  await agent.ok('update_entry', { id: entry.id, title: 'Moved', plannedDate: '2027-06-20' });
  await server.restart();
  expect((await eventsAt(address)).map(({ uid }) => uid)).toEqual(events.map(({ uid }) => uid));
});

test('each event has a UID of its own, and a feed holds only what its member can see', async () => {
  const room = await server.demo();
  await room.agent.ok('create_task', { title: 'Buy the ring', due: 'tomorrow' });
  const feedOf = async (member) => eventsAt((await makeFeed(member)).address);
  const own = await feedOf(room.admin);
  expect(new Set(own.map(({ uid }) => uid)).size).toBe(own.length);
  expect(own.map(({ summary }) => summary)).toContain('Buy the ring');
  expect((await feedOf(room.partner)).map(({ summary }) => summary)).not.toContain('Buy the ring');
  expect(await feedOf(await room.add('Gil', { role: 'guest' }))).toEqual([]);
});

test('an event keeps its end, and is tentative until it is answered', async () => {
  const room = await server.room({ timezone: 'America/Denver' });
  const alex = await room.add('Alex');
  const agent = await room.admin.trusted();
  await agent.ok('create_event', {
    title: 'Cabin',
    allDay: true,
    start: '2027-08-06',
    end: '2027-08-08',
    participants: ['Alex'],
  });
  await agent.ok('create_event', {
    title: 'Party',
    start: '2027-09-04 20:00',
    end: '2027-09-05 01:30',
    participants: ['Alex'],
  });
  const { address } = await makeFeed(alex);
  expect(await eventsAt(address)).toMatchObject([
    { summary: 'Cabin', dtstart: '2027-08-06', dtend: '2027-08-09', status: 'TENTATIVE' },
    { summary: 'Party', dtstart: '2027-09-05T02:00:00Z', dtend: '2027-09-05T07:30:00Z' },
  ]);
});

test('an address takes the PIN, and is stored as a hash', async () => {
  const { admin } = await server.room();
  const { browser, address } = await makeFeed(admin);
  const refused = await browser.post(FEED, { pin: 'not-my-pin' });
  expect([refused.status, refused.text.includes('.ics')]).toEqual([400, false]);
  expect((await fetch(address)).status).toBe(200);
  const token = /(\w+)\.ics/.exec(address)[1];
  expect(tablesHolding(server, token)).toEqual([]);
  expect(server.logs.join()).not.toContain(token);
});

test.each([
  ['is revoked', `${FEED}/revoke`, () => ({})],
  ['is replaced', FEED, ({ pin }) => ({ pin })],
  [
    'goes with the other credentials',
    '/settings/me/pin',
    ({ pin }) => ({ ownPin: pin, pin: 'a-new-pin', revoke: true }),
  ],
  ['goes with its member', '/api/account/delete', ({ pin }) => ({ pin, confirm: 'DELETE' })],
])('an address that %s stops working', async (_name, path, fields) => {
  const alex = await (await server.room()).add('Alex');
  const { browser, address } = await makeFeed(alex);
  await browser.post(path, fields(alex));
  expect((await fetch(address)).status).toBe(404);
});
