import { describe, expect, test } from 'vitest';
import { CookieClient } from '../../../scripts/support/cookie-client.ts';
import { transportUrl } from '../../../src/features/login/mail.ts';
import { trustedOrigin } from '../../../src/features/login/trusted-origin.ts';
import { DAY, MINUTE } from '../../../src/lib/time/durations.ts';
import { useServer } from '../../support/server.ts';
import { tablesHolding } from '../../support/state.ts';
import { attachAddress, useMailbox } from './mailbox.ts';

const NEW_PIN = '/settings/sign-in/pin';
const box = useMailbox();
const withMail = (env) => async () => ({ OURLIST_SMTP_URL: await box.url(), ...env });
const server = useServer({ env: withMail({ OURLIST_SIGNUP: 'closed', OURLIST_TRUST_PROXY: 'loopback' }) });

let made = 0;
const stranger = (on = server) => new CookieClient(on.url, { 'X-Forwarded-For': `192.0.2.${++made}` });

async function attached() {
  const room = await server.room();
  const email = `sam${++made}@example.com`;
  return { room, email, own: await attachAddress(box, room.admin, email) };
}

async function follow(email, fields = {}, browser = stranger()) {
  await browser.post('/login/email', { email, ...fields });
  const page = await browser.post('/login/link', (await box.link(email)).fields);
  return { browser, page };
}

describe('signing in', () => {
  test('leads through the choice to the page that was asked for, however the address is typed', async () => {
    const { email } = await attached();
    const browser = stranger();
    await browser.post('/login/email', { email: ` ${email.toUpperCase()} `, next: '/settings/me' });
    const { fields } = await box.link(email);
    expect((await browser.post('/login/link', fields)).path).toBe('/choose?next=%2Fsettings%2Fme');
    expect((await browser.post('/choose', { mode: 'human', next: '/settings/me' })).text).toContain('value="Sam"');
  });

  test('a link survives being opened, works once, and is in no table or log', async () => {
    const { email } = await attached();
    await stranger().post('/login/email', { email });
    const { path, fields } = await box.link(email);
    const scanner = stranger();
    expect((await scanner.get(path)).status).toBe(200);
    expect(scanner.cookies.size).toBe(0);
    expect(tablesHolding(server, fields.token)).toEqual([]);

    const pages = await Promise.all([1, 2].map(() => stranger().post('/login/link', fields)));
    expect(pages.map((page) => page.status).sort()).toEqual([200, 404]);
    expect(server.logs.join()).not.toMatch(new RegExp(`${fields.token}|${email}`));
  });

  test('a link ends after 15 minutes', async () => {
    const { email } = await attached();
    await stranger().post('/login/email', { email });
    const { path, fields } = await box.link(email);
    server.advance(14 * MINUTE);
    expect((await stranger().get(path)).status).toBe(200);
    server.advance(MINUTE);
    expect((await stranger().post('/login/link', fields)).status).toBe(404);
  });

  test('an unknown address gets the same answers, limit included, and no mail', async () => {
    const { email } = await attached();
    server.advance(DAY);
    const answers = async (address) => {
      const pages = [];
      for (let i = 0; i < 6; i++) pages.push(await stranger().post('/login/email', { email: address, _back: '' }));
      return pages.map(({ status, text }) => [status, text]);
    };
    const unknown = await answers('nobody@example.com');
    expect(await answers(email)).toEqual(unknown);
    expect(unknown.map(([status]) => status)).toEqual([200, 200, 200, 200, 200, 429]);
    await expect.poll(() => box.to(email)).toHaveLength(5);
    expect(box.to('nobody@example.com')).toEqual([]);
  });

  test('one visitor can ask for 10 links an hour', async () => {
    const browser = stranger();
    const statuses = [];
    for (let i = 0; i < 11; i++) statuses.push((await browser.post('/login/email', { email: `n${i}@x.test` })).status);
    expect(statuses).toEqual([...Array(10).fill(200), 429]);
  });

  test.each(['', 'sam', 'a@x.test, b@x.test', 'a@x.test\r\nBcc: b@x.test'])('refuses the address %j', async (email) => {
    expect((await stranger().post('/login/email', { email })).status).toBe(400);
  });

  test('answers before the mail server does, and logs its refusal without the address', async () => {
    const { email } = await attached();
    let refuse;
    box.answer = () => new Promise((resolve) => (refuse = resolve));
    expect((await stranger().post('/login/email', { email })).path).toBe('/login/email/sent');
    await expect.poll(() => refuse).toBeDefined();
    refuse(new Error(`No mailbox ${email}`));
    box.answer = () => undefined;
    await expect.poll(() => server.logs.join()).toContain('Mail could not be sent');
    expect(server.logs.join()).not.toContain(email);
  });

  test('an address in several rooms offers those, and no other member', async () => {
    const { email } = await attached();
    const [cabin, other] = [await server.room({ name: 'Cabin' }), await server.room()];
    await attachAddress(box, cabin.admin, email);
    const { browser, page } = await follow(email);
    expect(page.text).toMatch(/Home.*Cabin/);
    expect((await browser.post('/login/rooms', { memberId: other.admin.id })).status).toBe(401);
    expect((await browser.post('/login/rooms', { memberId: cabin.admin.id })).text).toContain('Cabin');
    await browser.post('/choose', { mode: 'ai' });
    expect((await browser.post('/login/rooms', { memberId: cabin.admin.id, _back: '' })).status).toBe(401);
  });

  test('an AI session can use none of it', async () => {
    const { room, email } = await attached();
    await stranger().post('/login/email', { email });
    const { fields } = await box.link(email);
    const ai = await room.admin.signIn('ai');
    for (const path of ['/login/email', '/login/link', '/settings/sign-in/email', NEW_PIN])
      expect((await ai.post(path, { ...fields, email, pin: room.admin.pin })).status, path).toBe(403);
  });
});

describe('adding and removing an address', () => {
  test('takes the PIN, and a link that works only for the member who asked', async () => {
    const room = await server.room();
    const alex = await room.add('Alex');
    const email = 'asked@example.com';
    const browser = await room.admin.signIn();
    expect((await browser.post('/settings/sign-in/email', { email, pin: alex.pin })).status).toBe(400);
    await browser.post('/settings/sign-in/email', { email, pin: room.admin.pin });
    const { url, path, fields } = await box.link(email);
    expect((await stranger().post('/login/link', fields)).status).toBe(404);
    expect((await (await alex.signIn()).post(url.pathname, fields)).status).toBe(404);
    expect((await browser.get(path)).status).toBe(200);
    expect(server.store.find('identities', { subject: email })).toBeUndefined();
    await browser.post(url.pathname, fields);
    expect(server.store.find('identities', { subject: email }).memberId).toBe(room.admin.id);
  });

  test('only its member can remove it, which also ends its links', async () => {
    const { room, email, own } = await attached();
    const remove = `/settings/sign-in/${server.store.find('identities', { subject: email }).id}/remove`;
    await (await (await room.add('Alex')).signIn()).post(remove);
    await stranger().post('/login/email', { email });
    const { fields } = await box.link(email);
    await own.post(remove);
    expect((await stranger().post('/login/link', fields)).status).toBe(403);
  });

  test('changing the PIN can revoke it', async () => {
    const { room, email, own } = await attached();
    await own.post('/settings/me/pin', { ownPin: room.admin.pin, pin: 'another-pin', revoke: true });
    expect(server.store.find('identities', { subject: email })).toBeUndefined();
  });

  test('it is erased with its member', async () => {
    const room = await server.room();
    const alex = await room.add('Alex');
    await attachAddress(box, alex, 'leaving@example.com');
    await stranger().post('/login/email', { email: 'leaving@example.com' });
    await (await room.admin.trusted()).ok('remove_member', { memberId: alex.id });
    expect(tablesHolding(server, 'leaving@example.com')).toEqual([]);
  });
});

describe('a forgotten PIN', () => {
  test('can be set once after choosing Human, keeping only the address just used', async () => {
    const { room, email, own } = await attached();
    await attachAddress(box, room.admin, 'second@example.com');
    const agent = await room.admin.agent();
    const { browser } = await follow(email);
    await browser.post('/choose', { mode: 'human' });
    for (const pin of ['short', 'password']) expect((await browser.post(NEW_PIN, { pin })).status).toBe(400);
    expect((await browser.post(NEW_PIN, { pin: 'remembered', revoke: true })).text).toContain('Set a new PIN');
    expect((await browser.post(NEW_PIN, { pin: 'and-once-more' })).status).toBe(401);

    await stranger().signIn(room.code, 'remembered');
    expect((await own.get('/settings')).path).toMatch(/^\/\?next/);
    expect((await agent.call('whoami')).error.status).toBe(401);
    expect(server.store.values('SELECT subject FROM identities WHERE memberId = ?', room.admin.id)).toEqual([email]);
  });

  test('cannot be set after a sign-in by PIN, as an AI, or 15 minutes later', async () => {
    const { room, email, own } = await attached();
    expect((await own.post(NEW_PIN, { pin: 'not-this-one' })).status).toBe(401);
    const { browser: ai } = await follow(email);
    await ai.post('/choose', { mode: 'ai' });
    expect((await ai.post(NEW_PIN, { pin: 'not-this-one' })).status).toBe(403);
    const { browser, page } = await follow(email, { next: NEW_PIN, mode: 'human' });
    expect(page.text).toContain('Choose a new PIN');
    server.advance(15 * MINUTE);
    expect((await browser.post(NEW_PIN, { pin: 'not-this-one' })).status).toBe(401);
    await room.admin.signIn();
  });
});

describe('where sign-up is open', () => {
  const open = useServer({ env: withMail() });

  test('a newcomer creates a room, to which the address then signs in', async () => {
    const { browser, page } = await follow('new@example.com', {}, stranger(open));
    expect(page.path).toBe('/rooms/new');
    await browser.post('/rooms/new', { name: 'Attic', admin: 'Kim', pin: 'kim-secret' });
    const again = await follow('new@example.com', {}, stranger(open));
    expect([again.page.path, again.page.text]).toEqual(['/choose', expect.stringContaining('Attic')]);
  });
});

describe('where a link leads', () => {
  const request = { hostname: '192.0.2.7', headers: { host: '192.0.2.7:81' }, socket: { localPort: 3000 } };

  test('is never up to the requester', () => {
    expect(trustedOrigin({ host: '0.0.0.0', url: 'https://list.example' }, request)).toBe('https://list.example');
    expect(trustedOrigin({ host: '127.0.0.1' }, request)).toBe('http://127.0.0.1:3000');
    expect(trustedOrigin({ host: '::1' }, request)).toBe('http://[::1]:3000');
    expect(() => trustedOrigin({ host: '0.0.0.0' }, request)).toThrow('its own address');
  });

  test('mail leaves the machine only over TLS, unless the operator says otherwise', () => {
    const requireTls = (url) => new URL(transportUrl(url)).searchParams.get('requireTLS');
    expect(['smtp://mail.example', 'smtp://mail.example?requireTLS=false', 'smtp://[::1]:25'].map(requireTls)).toEqual([
      'true',
      'false',
      'false',
    ]);
  });
});

describe('until it is configured', () => {
  const plain = useServer();

  test('there is no such page', async () => {
    for (const path of ['/login/email', '/login/oidc']) expect((await stranger(plain).get(path)).status).toBe(404);
  });
});
