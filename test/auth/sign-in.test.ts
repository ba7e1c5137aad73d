import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CookieClient } from '../../scripts/support/cookie-client.ts';
import { createAiPin } from '../../src/auth/pins.ts';
import { revokeConnection } from '../../src/engine/access/connections.ts';
import { DAY, HOUR, MINUTE } from '../../src/lib/time/durations.ts';
import { useServer } from '../support/server.ts';

const server = useServer({ env: { OURLIST_TRUST_PROXY: 'loopback' } });
const browser = (address = '192.0.2.1') => new CookieClient(server.url, { 'X-Forwarded-For': address });
const isPerson = async (client) => (await client.get('/settings/agents')).text.includes('Waiting for you');
const isAi = async (client) => (await client.get('/api/ai/do/whoami')).text.includes('You act for');

test('a page opened while signed out leads through both steps and back, with a new cookie at each', async () => {
  const room = await server.room();
  const client = browser();
  const next = '/api/ai/do/list_entries?status=unexplored';
  expect((await client.get(next)).path).toBe(`/api/ai/?${new URLSearchParams({ next })}`);

  await client.post('/login', {
    code: `${room.code.slice(0, 4)} - ${room.code.slice(4)}`.toLowerCase(),
    pin: room.admin.pin,
    next,
  });
  const choosing = Object.assign(browser(), { cookies: new Map(client.cookies) });
  expect((await choosing.get('/settings/agents')).path).toMatch(/^\/choose/);

  expect((await client.post('/choose', { mode: 'ai', next })).path).toBe(next);
  expect((await choosing.get('/choose')).path).toBe('/');
});

test.for(['//elsewhere.example', '/\\elsewhere.example', 'https://elsewhere.example', '/\t/elsewhere.example'])(
  'signing in never leads to %j',
  async (next) => {
    const { admin } = await server.room();
    const client = browser();
    await client.post('/login', { code: admin.code, pin: admin.pin, next });
    expect((await client.post('/choose', { mode: 'human', next })).path).toBe('/today');
  },
);

test('a link for people skips the choice, but not for an AI PIN, which can never choose Human', async () => {
  const { admin } = await server.room();
  const link = { code: admin.code, next: '/settings/agents', mode: 'human' };
  expect((await browser().post('/login', { ...link, pin: admin.pin })).path).toBe('/settings/agents');

  const ai = browser();
  expect((await ai.post('/login', { ...link, pin: await createAiPin(admin.ctx, 'ChatGPT') })).path).toMatch(
    /^\/choose/,
  );
  expect((await ai.post('/choose', { mode: 'human' })).status).toBe(403);
  await ai.post('/choose', { mode: 'ai' });
  expect([await isAi(ai), await isPerson(ai)]).toEqual([true, false]);
  expect((await ai.post('/choose', { mode: 'human' })).status).toBe(403);

  await server.store.write(() =>
    revokeConnection(server.engine, server.store.value('SELECT max(id) FROM connections')),
  );
  expect(await isAi(ai)).toBe(false);
});

test('an AI-only member cannot choose Human, and choosing AI replaces a human sign-in', async () => {
  const room = await server.room();
  expect(await isPerson(await (await room.add('Robot', { aiOnly: true })).signIn('human'))).toBe(false);
  const client = await room.admin.signIn();
  await client.post('/choose', { mode: 'ai' });
  expect([await isAi(client), await isPerson(client)]).toEqual([true, false]);
  expect((await client.get('/approvals/1')).text).toContain('Pass this link to Sam');
});

test('an AI session lasts 12 hours, and a person 90 days from the last visit, across restarts', async () => {
  const { admin } = await server.room();
  const [ai, person] = [await admin.signIn('ai'), await admin.signIn()];
  await server.restart();
  server.advance(11 * HOUR);
  expect(await isAi(ai)).toBe(true);
  server.advance(HOUR);
  expect(await isAi(ai)).toBe(false);
  for (const days of [89, 89, 91]) {
    await server.store.flush();
    server.advance(days * DAY);
    expect(await isPerson(person)).toBe(days < 90);
  }
});

test('logging out ends an AI session but not its waiting requests', async () => {
  const room = await server.room();
  const ai = await room.admin.signIn('ai');
  await ai.get('/api/ai/do/delete_room');
  await ai.post('/api/ai/do/add_member', { name: 'Robin', pin: 'robin-pin' });
  const stolen = Object.assign(browser(), { cookies: new Map(ai.cookies) });
  await ai.post('/logout');
  expect(await isAi(stolen)).toBe(false);
  expect((await room.admin.approve(server.store.value('SELECT max(id) FROM approvals'))).status).toBe('approved');
});

test("a POST needs its sign-in's token, whatever its Origin; signed out, it must not come from another site", async () => {
  const { admin } = await server.room();
  const client = await admin.signIn();
  const other = await admin.signIn();
  expect((await client.post('/logout', { _csrf: other.csrf })).status).toBe(403);
  expect((await client.post('/logout', { _csrf: undefined }, { Origin: 'null' })).status).toBe(403);
  expect((await client.post('/logout', {}, { Origin: 'null' })).status).toBe(200);
  expect(
    (await browser().post('/login', { code: admin.code, pin: admin.pin }, { Origin: 'https://elsewhere.example' }))
      .status,
  ).toBe(403);
});

describe('wrong PINs', () => {
  const attempt = async (client, code, pin = 'wrong-pin') => (await client.post('/login', { code, pin })).status;
  const times = (count, work) => Promise.all(Array.from({ length: count }, (_, n) => work(n)));

  test('look the same as an unknown room, and are never refilled', async () => {
    const { code } = await server.room();
    const page = async (typed) =>
      (await browser().post('/login', { code: typed, pin: 'wrong-pin' })).text
        .replace(typed, '')
        .replaceAll(/name="_once" value="[^"]*"/g, '');
    const known = await page(code);
    expect(known).toBe(await page('ZZZZZZZZ'));
    expect(known).not.toContain('wrong-pin');
  });

  test('lock an address out for 15 minutes after five, however they race, and across a restart', async () => {
    const { admin, code } = await server.room();
    expect((await times(8, () => attempt(browser(), code))).sort()).toEqual([401, 401, 401, 401, 401, 429, 429, 429]);
    await server.restart();
    expect(await attempt(browser(), code, admin.pin)).toBe(429);
    expect(await attempt(browser('192.0.2.2'), code, admin.pin)).toBe(200);
    server.advance(15 * MINUTE);
    expect(await attempt(browser(), code, admin.pin)).toBe(200);
  });

  test("lock everyone out for a day after thirty, but for a person's known browser", async () => {
    const { admin, code } = await server.room();
    const [known, ai] = [await admin.signIn(), await admin.signIn('ai')];
    for (const client of [known, ai]) await client.post('/logout');
    await times(30, (n) => attempt(browser(`192.0.2.${n + 10}`), code));
    expect(await attempt(browser(), code, admin.pin)).toBe(429);
    expect(await attempt(ai, code, admin.pin)).toBe(429);
    expect(await attempt(known, code, admin.pin)).toBe(200);
    server.advance(DAY);
    expect(await attempt(browser(), code, admin.pin)).toBe(200);
  });
});

test('no PIN, key or cookie is in clear in the data folder or the log, and the folder is private', async () => {
  const { admin } = await server.room({ pin: 'a-very-own-pin' });
  const aiPin = await createAiPin(admin.ctx, 'ChatGPT');
  const agent = await admin.agent();
  await agent.call('set_member_pin', { pin: 'an-agents-pin', idempotencyKey: 'a' });
  await browser().post('/login', { code: admin.pin, pin: admin.code });
  const cookie = decodeURIComponent((await admin.signIn()).cookies.get('ourlist')).slice(2, 30);
  await server.store.flush();

  const files = readdirSync(server.folder, { recursive: true })
    .map((name) => join(server.folder, name))
    .filter((file) => statSync(file).isFile());
  const everything = files.map((file) => readFileSync(file, 'latin1')).join() + server.logs.join();
  expect(
    [admin.pin, aiPin, agent.key, 'an-agents-pin', cookie].filter((secret) =>
      everything.toLowerCase().includes(secret.toLowerCase()),
    ),
  ).toEqual([]);
  expect(files.filter((file) => statSync(file).mode & 0o077)).toEqual([]);
});

describe('under an https address', () => {
  const proxied = useServer({ env: { OURLIST_URL: 'https://ourlist.example.com' } });

  test('sign-in works with no X-Forwarded-Proto, and only there are cookies Secure and HSTS sent', async () => {
    const signIn = async (target) => {
      const { admin } = await target.room();
      const body = new URLSearchParams({ code: admin.code, pin: admin.pin });
      const { headers } = await fetch(`${target.url}/login`, { method: 'POST', body, redirect: 'manual' });
      return [
        /ourlist=[^,]*, [^,]*Secure/.test(headers.get('set-cookie')),
        headers.has('strict-transport-security'),
        headers.get('content-security-policy').includes('upgrade'),
      ];
    };
    expect(await signIn(proxied)).toEqual([true, true, false]);
    expect(await signIn(server)).toEqual([false, false, false]);
  });
});

test.for(['5', '{"code":{"toString":1},"pin":123456}'])(
  'the JSON body %s on a form is refused in JSON',
  async (body) => {
    const response = await fetch(`${server.url}/login`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body,
    });
    expect([400, 401]).toContain((await response.json()).error.status);
  },
);
