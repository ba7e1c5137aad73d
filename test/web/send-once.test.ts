import { expect, test } from 'vitest';
import { CookieClient } from '../../scripts/support/cookie-client.ts';
import { MINUTE } from '../../src/lib/time/durations.ts';
import { useServer } from '../support/server.ts';
import { formsOf, openForm, sender } from './html-forms.ts';

const server = useServer();
const count = (table) => server.store.value(`SELECT count(*) FROM ${table}`);
const isSignedIn = async (client) => (await client.get('/settings')).path === '/settings';

/** Sends a form whose reply, cookies and all, never arrives; and then sends it again. */
async function withLostReply(client, send) {
  const cookies = new Map(client.cookies);
  await send();
  client.cookies = cookies;
  return send();
}

test('signing in and choosing Human each survive a lost reply', async () => {
  const { admin, code } = await server.room();
  const client = new CookieClient(server.url);
  const signIn = await openForm(client, '/', '/login');
  const choice = await withLostReply(client, () => signIn({ code, pin: admin.pin }));
  const { fields } = formsOf(choice).find((form) => form.fields.mode === 'human');
  await withLostReply(client, () => client.post('/choose', fields));
  expect(await isSignedIn(client)).toBe(true);
});

test('joining twice makes one member, who is signed in', async () => {
  const { admin } = await server.room();
  const invite = await openForm(await admin.signIn(), '/settings/invite');
  const [path] = /\/join\/[\w-]+/.exec((await invite({ pin: admin.pin })).text);
  const kim = new CookieClient(server.url);
  const join = await openForm(kim, path);
  const before = count('members');
  expect((await withLostReply(kim, () => join({ name: 'Kim', pin: 'kim-secret' }))).status).toBe(200);
  expect([count('members'), await isSignedIn(kim)]).toEqual([before + 1, true]);
});

test('a double tap creates one room', async () => {
  const client = new CookieClient(server.url);
  const create = await openForm(client, '/rooms/new');
  const before = count('rooms');
  const fields = { name: 'Flat', admin: 'Kim', pin: 'kim-secret', timezone: 'UTC' };
  await Promise.all([create(fields), create(fields)]);
  expect([count('rooms'), await isSignedIn(client)]).toEqual([before + 1, true]);
});

test('changing a PIN survives a lost reply', async () => {
  const { admin } = await server.room();
  const sam = await admin.signIn();
  const change = await openForm(sam, '/settings/me/pin');
  const { path } = await withLostReply(sam, () => change({ ownPin: admin.pin, pin: 'another-secret' }));
  expect(path).toBe('/settings/me');
});

test.each([
  ['/settings/agents/new-key', 'connections', { name: 'Claude' }],
  ['/settings/agents/new-ai-pin', 'connections', { name: 'Claude' }],
  ['/settings/invite', 'invitations', {}],
])('the secret of %s is shown again for a minute, and no second one is made', async (path, table, fields) => {
  const { admin } = await server.room();
  const make = await openForm(await admin.signIn(), path);
  const before = count(table);
  expect((await make({ ...fields, pin: 'not-my-pin' })).status).toBe(400);
  const { text } = await make({ ...fields, pin: admin.pin });
  expect(text).toContain('data-copy');
  expect((await make({ ...fields, pin: admin.pin })).text).toBe(text);
  server.advance(MINUTE);
  expect((await make({ ...fields, pin: admin.pin })).text).toContain('That was shown only once');
  expect(count(table)).toBe(before + 1);
});

test('a secret is not shown again to another browser, or once this one is handed to an AI', async () => {
  const { admin } = await server.room();
  const sam = await admin.signIn();
  const path = '/settings/agents/new-key';
  const page = await sam.get(path);
  const send = (client) => sender(client, page, path)({ name: 'Claude', pin: admin.pin });
  expect((await send(sam)).text).toContain('data-copy');
  await sam.post('/choose', { mode: 'ai' });
  expect((await send(sam)).status).toBe(403);
  expect((await send(await admin.signIn())).status).toBe(403);
});

test('other values, or a new showing of the form, are a new send', async () => {
  const sam = await (await server.room()).admin.signIn();
  const before = count('entries');
  const add = await openForm(sam, '/ideas', '/entries');
  await add({ title: 'Sail' });
  await add({ title: 'Swim' });
  expect(count('entries')).toBe(before + 2);
  await sam.post(`/entries/${server.store.value('SELECT max(id) FROM entries')}/delete`);
  await (await openForm(sam, '/ideas', '/entries'))({ title: 'Swim' });
  expect(count('entries')).toBe(before + 2);
});

test('a double tap on a selection’s Delete says both times that it is done', async () => {
  const { admin } = await server.room();
  const agent = await admin.trusted();
  const query = new URLSearchParams();
  for (const title of ['Sail', 'Swim']) query.append('entryIds', (await agent.ok('create_entry', { title })).entry.id);
  const remove = await openForm(await admin.signIn(), `/entries/delete?${query}`, '/entries/delete');
  const [first, second] = [await remove(), await remove()];
  for (const { text } of [first, second]) expect(text).toContain('Deleted 2');
});
