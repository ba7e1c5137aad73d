import { beforeEach, expect, test } from 'vitest';
import { CookieClient } from '../../../scripts/support/cookie-client.ts';
import { createAiPin } from '../../../src/auth/pins.ts';
import { HOUR, MINUTE } from '../../../src/lib/time/durations.ts';
import { useServer } from '../../support/server.ts';
import { tablesHolding } from '../../support/state.ts';
import { getRecoveryCode, recover, shownCode } from './recovery.ts';

const server = useServer();
const NEW_ROOM = { name: 'Nest', admin: 'Sam', pin: 'sam-secret' };
const WRONG = 'AAAA-BBBB-CCCC-DDDD-EEEE';
const stranger = () => new CookieClient(server.url);

// Every test comes from the same address.
beforeEach(() => server.advance(HOUR));

test('a member with private data gets back in with the code alone, once', async () => {
  const room = await server.room();
  const ben = await room.add('Ben');
  await (await ben.agent()).ok('create_task', { title: 'Buy a ring' });
  const [code, elsewhere] = [await getRecoveryCode(ben), await ben.signIn()];

  const client = stranger();
  expect((await recover(server, code, '123456', client)).text).toContain(`value="${code}"`);
  const done = await recover(server, ` ${code.toLowerCase().replaceAll('-', ' ')}`, 'remembered', client);
  expect(done.text).toContain(room.code);
  expect((await client.get('/search?q=ring')).text).toContain('Buy a');
  expect((await elsewhere.get('/tasks')).path).toMatch(/^\/\?next/);
  await expect(ben.signIn()).rejects.toThrow('401');
  await stranger().signIn(room.code, 'remembered');

  expect((await recover(server, code, 'once-more-now')).status).toBe(400);
  const race = await Promise.all(['first-try', 'second-try'].map((pin) => recover(server, shownCode(done), pin)));
  expect(race.map(({ status }) => status).sort()).toEqual([200, 400]);
});

test('it is shown once, and again to a second send within a minute', async () => {
  const client = stranger();
  const send = () => client.post('/rooms/new', { ...NEW_ROOM, _once: 'a', _csrf: '', _back: '/rooms/new' });
  const first = await send();
  expect([first.path, shownCode(first)]).toEqual(['/welcome', expect.any(String)]);
  expect(first.text).not.toContain('data-version');
  expect(shownCode(await client.get('/welcome'))).toBeUndefined();
  expect(shownCode(await send())).toBe(shownCode(first));
  server.advance(MINUTE);
  expect(shownCode(await send())).toBeUndefined();
  expect((await recover(server, shownCode(first), 'remembered')).status).toBe(200);
});

test('it is in no table, log or export, even before it is shown', async () => {
  const { admin } = await server.room();
  const client = await admin.signIn();
  const body = new URLSearchParams({ _csrf: client.csrf, pin: admin.pin });
  const headers = { Cookie: client.cookieHeader };
  await fetch(`${server.url}/settings/sign-in/recovery-code`, { method: 'POST', headers, body, redirect: 'manual' });
  const stored = server.store.db.serialize();
  const code = shownCode(await client.get('/settings/sign-in'));
  const { hash } = server.store.find('recoveryCodes', { memberId: admin.id });
  const exported = (await client.get('/api/account/export')).text;
  expect(exported).toContain('"passkeys"');
  for (const secret of [code, code.replaceAll('-', '')]) expect(stored.includes(secret)).toBe(false);
  for (const secret of [code, hash]) expect(exported + server.logs.join()).not.toContain(secret);
  expect(tablesHolding(server, hash)).toEqual(['recoveryCodes']);
});

test('whoever picks a PIN gets one, unless theirs still works or they are a program', async () => {
  const room = await server.room();
  const sam = await room.admin.signIn();
  const [link] = /\/join\/\w+/.exec((await sam.post('/settings/invite', { pin: room.admin.pin })).text);
  expect(shownCode(await stranger().post(link, { name: 'Ben', pin: 'ben-secret' }))).toBeDefined();

  await sam.post('/settings/people/new', { name: 'Kim', pin: 'from-sam', ownPin: room.admin.pin });
  const kim = await stranger().signIn(room.code, 'from-sam');
  const first = shownCode(await kim.post('/choose/pin', { pin: 'kim-secret' }));
  const change = (ownPin, pin, revoke = undefined) => kim.post('/settings/me/pin', { ownPin, pin, revoke });
  expect([first, shownCode(await change('kim-secret', 'kim-second'))]).toEqual([expect.any(String), undefined]);
  const second = shownCode(await change('kim-second', 'kim-third', true));
  expect((await recover(server, first, 'remembered')).status).toBe(400);
  expect((await recover(server, second, 'remembered')).status).toBe(200);

  const json = { method: 'POST', body: JSON.stringify(NEW_ROOM), headers: { 'Content-Type': 'application/json' } };
  const made = await stranger().request('/rooms/new', json);
  expect([made.path, shownCode(made)]).toEqual(['/welcome', undefined]);
});

test('Today offers one to whoever has none, until they say "Not now" or get one', async () => {
  const { admin } = await server.room();
  const [one, other] = [await admin.signIn(), await admin.signIn()];
  const isOffered = async (client) => (await client.get('/')).text.includes('Get a recovery code');
  await one.post('/settings/sign-in/not-now');
  expect([await isOffered(one), await isOffered(other)]).toEqual([false, true]);
  await getRecoveryCode(admin);
  expect(await isOffered(other)).toBe(false);
});

test('wrong codes count as wrong PINs, and a lock-out holds for the right code too', async () => {
  const { admin, code: roomCode } = await server.room();
  const code = await getRecoveryCode(admin);
  const client = await admin.signIn();
  await client.post('/logout');
  for (let count = 0; count < 5; count++) expect((await recover(server, WRONG, 'remembered', client)).status).toBe(400);
  expect((await client.post('/login', { code: roomCode, pin: admin.pin })).status).toBe(429);
  expect((await recover(server, code, 'remembered')).status).toBe(429);

  server.advance(15 * MINUTE);
  for (let count = 0; count < 5; count++) await stranger().post('/login', { code: roomCode, pin: 'a guess' });
  expect((await recover(server, code, 'remembered')).status).toBe(429);
  server.advance(15 * MINUTE);
  expect((await recover(server, code, 'remembered')).status).toBe(200);
});

test('no AI gets or uses one, and neither does a tab without the PIN', async () => {
  const { admin, code: roomCode } = await server.room();
  const code = await getRecoveryCode(admin);
  const aiPin = await createAiPin(admin.ctx, 'Helper');
  for (const ai of [await admin.signIn('ai'), await stranger().signIn(roomCode, aiPin, 'ai')]) {
    expect((await ai.post('/settings/sign-in/recovery-code', { pin: admin.pin })).status).toBe(403);
    expect((await ai.post('/login/forgot', { recoveryCode: code, pin: 'remembered' })).status).toBe(403);
  }
  const tab = await admin.signIn();
  for (const pin of ['', aiPin]) expect((await tab.post('/settings/sign-in/recovery-code', { pin })).status).toBe(400);
  expect((await recover(server, code, 'remembered')).status).toBe(200);
});

test.each([
  ['ends when an admin sets their PIN', 'set_member_pin', { pin: 'from-sam' }],
  ['ends when they are removed', 'remove_member', {}],
])('a member’s code %s', async (_when, action, input) => {
  const room = await server.room();
  const ben = await room.add('Ben');
  const code = await getRecoveryCode(ben);
  await (await room.admin.trusted()).ok(action, { memberId: ben.id, ...input });
  expect((await recover(server, code, 'remembered')).status).toBe(400);
  expect(server.store.find('recoveryCodes', { memberId: ben.id })).toBeUndefined();
});

test('it outlasts a PIN that the member’s own agent has set', async () => {
  const { admin } = await server.room();
  const code = await getRecoveryCode(admin);
  await (await admin.trusted()).ok('set_member_pin', { pin: 'from-the-agent' });
  expect((await recover(server, code, 'remembered')).status).toBe(200);
});

test('what an admin made in a member’s place ends when the member picks their own PIN', async () => {
  const room = await server.room();
  const ben = await room.add('Ben');
  const admin = await room.admin.trusted();
  await admin.ok('set_member_pin', { memberId: ben.id, pin: 'from-sam' });
  const impostor = await stranger().signIn(room.code, 'from-sam');
  const code = shownCode(await impostor.post('/choose/pin', { pin: 'sam-as-ben' }));
  const key = await ben.trusted();
  await key.ok('set_member_pin', { pin: 'for-real-ben' });

  const real = await stranger().signIn(room.code, 'for-real-ben');
  expect((await real.get('/choose/pin')).text).toMatch(/<input(?=[^>]* name="revoke")[^>]* checked/);
  expect(shownCode(await real.post('/choose/pin', { pin: 'ben-secret', revoke: true }))).toBeDefined();
  expect((await key.call('list_tasks', {})).error.code).toBe('unauthorized');
  expect((await recover(server, code, 'remembered')).status).toBe(400);
});
