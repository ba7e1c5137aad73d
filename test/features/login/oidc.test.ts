import { expect, test } from 'vitest';
import { CookieClient } from '../../../scripts/support/cookie-client.ts';
import { MINUTE } from '../../../src/lib/time/durations.ts';
import { useServer } from '../../support/server.ts';
import { useProvider } from './provider.ts';

const provider = useProvider(() => server.url);
const server = useServer({ env: () => provider.settings() });
const stranger = () => new CookieClient(server.url);

/** Signs in at the provider. Gives the path to which it sends the browser back. */
async function visitProvider(href, account) {
  provider.account = account;
  const there = new CookieClient(provider.issuer);
  let next = href;
  while (next.startsWith(provider.issuer))
    next = (await there.get(next.slice(provider.issuer.length))).headers.get('location');
  return next.slice(server.url.length);
}

const begin = async (browser, query = '') => (await browser.get(`/login/oidc${query}`)).headers.get('location');

async function signIn(account, query = '') {
  const browser = stranger();
  return { browser, page: await browser.get(await visitProvider(await begin(browser, query), account)) };
}

async function beginAttaching(member) {
  const browser = await member.signIn();
  const { text } = await browser.post('/settings/sign-in/oidc', { ownPin: member.pin });
  return { browser, href: /url=([^"]+)/.exec(text)[1].replaceAll('&amp;', '&') };
}

async function attached(account) {
  const room = await server.room();
  const { browser, href } = await beginAttaching(room.admin);
  expect((await browser.get(await visitProvider(href, account))).text).toContain('sam@example.com (Acme) now signs');
  return room;
}

test('a provider that is down gets a clear page, and is asked again next time', async () => {
  provider.down = true;
  const { status, text } = await stranger().get('/login/oidc');
  provider.down = false;
  expect([status, text]).toEqual([503, expect.stringContaining('Acme cannot be reached')]);
  expect(await begin(stranger())).toContain(provider.issuer);
});

test('an attached account leads to the choice, and lets its person set a PIN', async () => {
  const room = await attached('one');
  const { browser, page } = await signIn('one', '?next=/settings');
  expect(page.path).toBe('/choose?next=%2Fsettings');
  await browser.post('/choose', { mode: 'human' });
  await browser.post('/settings/sign-in/pin', { pin: 'remembered' });
  await stranger().signIn(room.code, 'remembered');
});

test('a PIN can be set only within five minutes of a sign-in that the provider dates', async () => {
  const room = await attached('dated');
  const recover = async (rewrite = (href) => href, wait = 0) => {
    const browser = stranger();
    const href = await begin(browser, '?next=/settings/sign-in/pin&mode=human');
    expect(new URL(href).searchParams.get('max_age')).toBe('300');
    const page = await browser.get(await visitProvider(rewrite(href), 'dated'));
    expect(page.path).toBe('/settings/sign-in/pin');
    server.advance(wait);
    const { status, text } = await browser.post(page.path, { pin: 'remembered' });
    return [status, text.includes('Acme counts for 5 minutes')];
  };
  // Asked for neither, the provider leaves out `auth_time`.
  expect(await recover((href) => href.replace(/&(max_age|prompt)=\w+/g, ''))).toEqual([401, true]);
  expect(await recover(undefined, 5 * MINUTE)).toEqual([401, true]);
  provider.secondsSinceSignIn = 301;
  expect(await recover()).toEqual([401, true]);
  await room.admin.signIn();
  provider.secondsSinceSignIn = 0;
  expect(await recover(undefined, 4 * MINUTE)).toEqual([200, false]);
});

test('another account with the same address is a newcomer, and is attached to the room that it creates', async () => {
  await attached('two');
  const { browser, page } = await signIn('namesake');
  expect(page.path).toBe('/rooms/new');
  await browser.post('/rooms/new', { name: 'Attic', admin: 'Kim', pin: 'kim-secret' });
  expect((await signIn('namesake')).page.text).toContain('Attic');
});

test('the same subject from another issuer is someone else', async () => {
  await attached('three');
  await server.store.write(() => server.store.update('identities', { subject: 'three' }, { issuer: 'https://x.test' }));
  expect((await signIn('three')).page.path).toBe('/rooms/new');
});

test('the answer counts once, in time, and only in the browser that asked', async () => {
  await attached('four');
  const [browser, other, slow] = [stranger(), stranger(), stranger()];
  const back = await visitProvider(await begin(browser), 'four');
  await begin(other);
  expect((await other.get(back)).status).toBe(401);
  expect((await browser.get(back)).path).toBe('/choose');
  expect((await browser.get(back)).status).toBe(401);

  const late = await visitProvider(await begin(slow), 'four');
  server.advance(15 * MINUTE);
  expect((await slow.get(late)).status).toBe(401);
});

test.each(['nonce', 'code_challenge'])('an answer made for another %s is refused', async (parameter) => {
  await attached(parameter);
  const browser = stranger();
  const href = new URL(await begin(browser));
  href.searchParams.set(parameter, 'x'.repeat(43));
  const { status, text } = await browser.get(await visitProvider(href.href, parameter));
  expect([status, text]).toEqual([401, expect.stringContaining('Acme did not confirm')]);
  expect(server.logs.join()).not.toMatch(/the-client-secret|sam@example|eyJ/);
});

test('saying no at the provider signs nobody in', async () => {
  expect((await signIn(null)).page.status).toBe(401);
});

test('attaching takes the PIN and a sign-in that still lasts; an AI cannot begin', async () => {
  const { admin } = await server.room();
  expect((await (await admin.signIn()).post('/settings/sign-in/oidc', { ownPin: 'wrong-pin' })).status).toBe(400);
  expect((await (await admin.signIn('ai')).get('/login/oidc')).status).toBe(403);

  const { browser, href } = await beginAttaching(admin);
  const back = await visitProvider(href, 'five');
  await (await admin.trusted()).ok('set_member_pin', { pin: 'changed-since' });
  expect((await browser.get(back)).status).toBe(401);
  expect(server.store.find('identities', { subject: 'five' })).toBeUndefined();
});
