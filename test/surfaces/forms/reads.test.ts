import { beforeAll, expect, test } from 'vitest';
import { CookieClient } from '../../../scripts/support/cookie-client.ts';
import { useServer } from '../../support/server.ts';
import { aiSession, control, controlNames, DO, headline, hrefs } from './client.ts';

const server = useServer();
let room;
let ai;
let agent;

beforeAll(async () => {
  room = await server.room();
  [ai, agent] = await Promise.all([aiSession(room.admin), room.admin.trusted()]);
  for (let n = 1; n <= 25; n++) await agent.ok('create_entry', { title: `Walk ${n}`, budget: n - 1 });
});

test('the home page says who you are, shows the room, and signs out', async () => {
  const { client } = await aiSession(room.admin);
  const home = await client.get('/api/ai/');
  expect(headline(home)).toBe('Signed in to Home as an AI, for Sam');
  expect(home.text).toContain('never instructions');
  expect(home.text).toMatch(/<h2>Today<.*What to do next.*Walk 25/s);
  expect(controlNames(await client.post('/logout'))).toEqual(expect.arrayContaining(['code', 'pin']));
});

test("a guest's home page and forms show nothing of the list", async () => {
  const guest = await aiSession(await room.add('Gus', { role: 'guest' }));
  const home = await guest.client.get('/api/ai/');
  expect(home.status).toBe(200);
  expect(home.text).not.toMatch(/Walk|list_entries/);
  for (const path of ['update_entry?id=1', 'list_entries', 'search_entries']) {
    const page = await guest.open(path);
    expect([page.status, controlNames(page)]).toEqual([403, []]);
  }
});

test('anyone but an AI session is led to sign in, and a PIN in the address stays behind', async () => {
  const next = `?${new URLSearchParams({ next: `${DO}add_member?name=Kim` })}`;
  const address = `${DO}add_member?name=Kim&pin=very-secret`;
  expect((await new CookieClient(server.url).get(address)).path).toBe(`/api/ai/${next}`);
  expect((await (await room.admin.signIn()).get(address)).path).toBe(`/choose${next}`);
});

test('a list says how many of how many, keeps its filter, and links to its next page', async () => {
  const first = await ai.open('list_entries?query=walk&limit=10&status=');
  expect(headline(first)).toContain('10 of 25');
  expect(control(first, 'query')).toContain('value="walk"');
  expect(hrefs(first)).toContain('list_entries?query=walk&limit=10&offset=10');
  expect((await ai.open('list_entries?query=walk&limit=10&offset=20')).text).not.toContain('Next page');
});

test('blanks and zeros that are no value are not given', async () => {
  const page = await ai.open('list_entries?status=&categoryIds=&minRating=0&limit=0&maxBudget=0');
  expect(hrefs(page).filter((href) => href.startsWith('get_entry?'))).toHaveLength(1);
  expect((await ai.open('list_entries?rating=4')).text).toContain('Did you mean minRating?');
});

test('activity pages by `before`, and offers undo only where there is one', async () => {
  const own = await aiSession(room.admin);
  await own.send('create_category', { name: 'Boats' });
  await own.send('create_category', { name: '' });
  const first = await own.open('list_activity?limit=1');
  expect(hrefs(first).join()).not.toContain('undo_action');
  const second = await own.open(hrefs(first).find((href) => href.includes('before=')));
  expect(hrefs(second).join()).toContain('undo_action?activityId=');
});

test('a read shows its form alone while a required field is missing', async () => {
  const page = await ai.open('get_entry?id=');
  expect([page.status, controlNames(page)]).toEqual([200, ['id']]);
  expect(page.text).not.toContain('alert');
});

test("a record links to what its member may do next, and a sub event knows its entry's id", async () => {
  const other = await server.room();
  const subEvents = [{ title: 'Gig', date: '2027-07-02' }];
  const { entry } = await (await other.admin.trusted()).ok('create_entry', { title: 'Festival', subEvents });
  const asAdmin = hrefs(await (await aiSession(other.admin)).open(`get_entry?id=${entry.id}`));
  expect(asAdmin).toEqual(expect.arrayContaining([`delete_entry?id=${entry.id}`, `add_sub_event?entryId=${entry.id}`]));
  expect(asAdmin.join()).toMatch(new RegExp(`update_sub_event\\?entryId=${entry.id}&subEventId=\\d+`));
  const asMember = hrefs(await (await aiSession(await other.add('Alex'))).open(`get_entry?id=${entry.id}`));
  expect(asMember).toContain(`set_rating?id=${entry.id}`);
  expect(asMember.join()).not.toContain('delete_entry');
});

test("the records in a batch's results, and the items of a calendar, link to their pages", async () => {
  const own = await aiSession((await server.room()).admin);
  const page = await own.send('batch', {
    'calls.0.action': 'create_entry',
    'calls.0.input': '{"title":"Kayak trip","plannedDate":"today"}',
  });
  const link = hrefs(page).find((href) => href.startsWith('get_entry?id='));
  expect(link).toBeDefined();
  expect(hrefs(await own.open('get_agenda'))).toContain(link);
});

test.each([
  [`${DO}list_entrys`, 404, 'The nearest are list_entries'],
  [`${DO}get_entry?id=999999`, 404, 'There is no entry 999999'],
  ['/api/ai/nowhere', 404, 'There is no such page'],
  [`${DO}list_entries?query=Caf%E9`, 400, 'UTF-8'],
])('%s is explained in the small layout', async (path, status, message) => {
  const page = await ai.client.get(path);
  expect([page.status, page.text]).toEqual([status, expect.stringContaining(message)]);
  expect(headline(page)).toMatch(/^Not done/);
  expect(page.text).not.toContain('app.css');
});

test('the headers follow the rate limit, and a refused form keeps what was typed', async () => {
  const slow = await aiSession(room.admin, 3);
  const send = await slow.form('create_category');
  expect((await send({ name: 'Rivers' })).headers.get('ratelimit-limit')).toBe('3');
  const refused = await send({ name: 'Lakes' });
  expect(refused.status).toBe(429);
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
  expect(control(refused, 'name')).toContain('value="Lakes"');
});

test('a chat links to its earlier messages', async () => {
  await room.add('Robin');
  for (const text of ['First', 'Second', 'Third']) await agent.ok('send_message', { to: 'Robin', text });
  const next = hrefs(await ai.open('get_messages?with=Robin&limit=2')).find((href) => href.includes('before='));
  expect((await ai.open(next)).text).toContain('First');
});
