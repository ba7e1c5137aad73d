import { expect, test } from 'vitest';
import { CookieClient } from '../../../scripts/support/cookie-client.ts';
import { createAiPin } from '../../../src/auth/pins.ts';
import { MINUTE } from '../../../src/lib/time/durations.ts';
import { relyingParty } from '../../../src/web/pages/passkeys.ts';
import { expectSound, press, signIn, useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
// Passkeys are partly the work of the browser's own interface.
const browser = useBrowser(server, { shell: false });
const PASSKEYS = '/settings/sign-in/passkeys';

const localhost = () => server.url.replace('127.0.0.1', 'localhost');
const count = (member) => server.store.count('SELECT count(*) FROM passkeys WHERE memberId = ?', member.id);
const client = () => new CookieClient(localhost());
const signedIn = ({ code, pin }, mode = 'human') => client().signIn(code, pin, mode);
const options = async (from, path, fields = {}) => JSON.parse((await from.post(path, fields)).text);

/** A browser with a fingerprint reader, on the front page. */
async function device() {
  const page = await browser.open({ baseURL: localhost() });
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('WebAuthn.enable');
  const { authenticatorId } = await cdp.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  await page.goto('/');
  const run = async (method, optionsJSON) => {
    await page.waitForFunction(() => globalThis.SimpleWebAuthnBrowser);
    const ask = async (given) => JSON.stringify(await globalThis.SimpleWebAuthnBrowser[given.method](given));
    return page.evaluate(ask, { method, optionsJSON });
  };
  return {
    page,
    create: (given) => run('startRegistration', given),
    get: (given) => run('startAuthentication', given),
    override: (bits) => cdp.send('WebAuthn.setResponseOverrideBits', { authenticatorId, ...bits }),
    setVerified: (isUserVerified) => cdp.send('WebAuthn.setUserVerified', { authenticatorId, isUserVerified }),
  };
}

/** A device that holds this member's passkey, and a session of theirs outside it. */
async function withPasskey(member) {
  const [phone, tab] = [await device(), await signedIn(member)];
  await tab.post(PASSKEYS, {
    passkey: await phone.create(await options(tab, `${PASSKEYS}/options`, { pin: member.pin })),
  });
  expect(count(member)).toBe(1);
  return {
    ...phone,
    tab,
    signInResponse: async () => phone.get(await options(client(), '/login/passkey/options')),
    confirmation: async (from = tab) =>
      `passkey:${await phone.get(await options(from, `${PASSKEYS}/confirm-options`))}`,
  };
}

const signInWith = (passkey, from = client()) => from.post('/login/passkey', { passkey });

test('a person takes the offer, signs in with one tap, confirms without the PIN, and removes the passkey', async () => {
  const { admin } = await server.room();
  const { page, setVerified } = await device();
  await signIn(page, admin, 'human');
  await page.getByRole('link', { name: 'Add a passkey' }).click();
  await page.fill('#passkey-options [name=pin]', 'not-my-pin');
  await press(page, 'Add the passkey');
  await page.getByRole('alert').getByText('That is not your PIN.').waitFor();
  await page.fill('#passkey-options [name=pin]', admin.pin);
  await page.getByRole('button', { name: 'Add the passkey' }).dblclick();
  await page.getByText('not used yet').waitFor();
  await expectSound(page);

  await page.context().clearCookies();
  await page.addInitScript(() =>
    Object.assign(navigator, { share: async (shared) => Object.assign(window, { shared }) }),
  );
  await page.goto('/settings/invite?role=admin');
  await press(page, 'Sign in with a passkey');
  await page.waitForURL('/settings/invite?role=admin');
  await setVerified(false);
  await press(page, 'Confirm with a passkey');
  await page.getByText('No passkey was used.').waitFor();
  await expectSound(page);
  await setVerified(true);
  await press(page, 'Confirm with a passkey');
  await page.getByText('joins as an admin').waitFor();
  await press(page, 'Share');
  expect(await page.evaluate('shared.url')).toBe(await page.textContent('code'));

  await page.goto('/settings/sign-in');
  await page.getByRole('button', { name: 'Remove the passkey' }).click();
  await page.getByText('no longer works').waitFor();
  await page.context().clearCookies();
  await page.goto('/');
  await press(page, 'Sign in with a passkey');
  await page.getByText('That passkey did not sign you in.').waitFor();
});

test('a forgotten PIN is replaced with a passkey, which alone outlasts "revoke my other credentials"', async () => {
  const { admin } = await server.room();
  const { page, tab } = await withPasskey(admin);
  const other = await device();
  await tab.post(PASSKEYS, {
    passkey: await other.create(await options(tab, `${PASSKEYS}/options`, { pin: admin.pin })),
  });
  expect(count(admin)).toBe(2);
  await page.click('text=Forgot your PIN?');
  await press(page, 'Sign in with a passkey');
  await page.waitForURL('/settings/me/pin');
  await page.fill('[name=pin]', 'remembered');
  await press(page, 'Confirm with a passkey');
  await page.getByText('Your new recovery code').waitFor();
  await signedIn({ code: admin.code, pin: 'remembered' });
  expect(server.store.all('SELECT usedAt FROM passkeys WHERE memberId = ?', admin.id)).toEqual([
    { usedAt: expect.any(Number) },
  ]);
});

test('a passkey approves only what the card showed when it was tapped', async () => {
  const room = await server.room();
  const ben = await room.add('Ben');
  const { page } = await withPasskey(room.admin);
  const { approvalId } = await (await room.admin.agent()).call('update_member', { memberId: ben.id, role: 'admin' });
  await page.goto(`/approvals/${approvalId}`);
  await press(page, 'Sign in with a passkey');
  const renameMeanwhile = async (route) => {
    await (await room.admin.trusted()).ok('update_member', { memberId: ben.id, name: 'Benedict' });
    await page.getByText('Benedict').first().waitFor();
    await route.continue();
  };
  await page.context().route('**/confirm-options', renameMeanwhile, { times: 1 });
  await press(page, 'Confirm with a passkey');
  await page.getByText('This has changed meanwhile.').waitFor();
  expect(ben.ctx.member.role).toBe('member');
  await press(page, 'Confirm with a passkey');
  await page.getByText('Approved by Sam').waitFor();
  expect(ben.ctx.member.role).toBe('admin');
});

test('a response needs user verification, and works once, for five minutes, for its purpose and its member', async () => {
  const room = await server.room();
  const [sam, ben] = [await withPasskey(room.admin), await withPasskey(await room.add('Ben'))];
  const invite = async (pin) => (await sam.tab.post('/settings/invite', { pin })).status;

  const [confirmation, response] = [await sam.confirmation(), await sam.signInResponse()];
  expect((await signInWith(confirmation.slice('passkey:'.length))).status).toBe(401);
  expect(await invite(`passkey:${response}`)).toBe(400);
  // As a synced passkey does, which has no counter to give a second use away.
  const again = () => server.store.write(() => server.store.run('UPDATE passkeys SET counter = 0'));
  expect([await invite(confirmation), (await signInWith(response)).status]).toEqual([200, 200]);
  await again();
  expect([await invite(confirmation), (await signInWith(response)).status]).toEqual([400, 401]);

  expect(await invite(await sam.confirmation(await signedIn(room.admin)))).toBe(400);
  const forAnyone = { ...(await options(sam.tab, `${PASSKEYS}/confirm-options`)), allowCredentials: [] };
  expect(await invite(`passkey:${await ben.get(forAnyone)}`)).toBe(400);
  const late = await sam.signInResponse();
  server.advance(5 * MINUTE);
  for (const bad of [late, '', 'null', '{"id":{}}']) expect((await signInWith(bad)).status).toBe(401);

  await sam.override({ isBadUV: true });
  expect([await invite(await sam.confirmation()), (await signInWith(await sam.signInResponse())).status]).toEqual([
    400, 401,
  ]);
  await sam.override({ isBogusSignature: true });
  expect((await signInWith(await sam.signInResponse())).status).toBe(401);
});

test('an AI session and an AI PIN can neither add nor use one', async () => {
  const { admin } = await server.room();
  const sam = await withPasskey(admin);
  const aiPin = { code: admin.code, pin: await createAiPin(admin.ctx, 'Helper') };
  const choosing = client();
  await choosing.post('/login', aiPin);
  expect((await signInWith(await sam.signInResponse(), choosing)).status).toBe(403);
  for (const ai of [await signedIn(admin, 'ai'), await signedIn(aiPin, 'ai')]) {
    for (const path of [`${PASSKEYS}/options`, `${PASSKEYS}/confirm-options`, PASSKEYS, '/login/passkey/options'])
      expect([path, (await ai.post(path, { pin: admin.pin })).status]).toEqual([path, 403]);
    expect((await signInWith(await sam.signInResponse(), ai)).status).toBe(403);
  }
  expect((await sam.tab.post(`${PASSKEYS}/options`, { pin: aiPin.pin })).status).toBe(400);
  expect((await client().get('/api/ai/')).text).not.toContain('passkey');
});

test('a tab adds none without the PIN, or with one that someone else chose', async () => {
  const { admin } = await server.room();
  const [own, tab, other] = [await device(), await signedIn(admin), await signedIn(admin)];
  expect((await tab.post(`${PASSKEYS}/options`)).status).toBe(400);
  const granted = await options(other, `${PASSKEYS}/options`, { pin: admin.pin });
  const free = await options(tab, `${PASSKEYS}/confirm-options`);
  for (const { challenge } of [granted, free])
    expect((await tab.post(PASSKEYS, { passkey: await own.create({ ...granted, challenge }) })).status).toBe(400);

  await server.store.write(() => server.store.update('pins', { memberId: admin.id }, { temporary: 2 }));
  await tab.get('/settings/sign-in');
  expect((await tab.post(`${PASSKEYS}/options`, { pin: admin.pin })).status).toBe(400);
  expect(count(admin)).toBe(0);
});

test.each([
  ['an admin sets their PIN', 'set_member_pin', { pin: 'from-sam' }],
  ['they are removed', 'remove_member', {}],
])('a member’s passkeys end when %s', async (_when, action, input) => {
  const room = await server.room();
  const ben = await room.add('Ben');
  const { signInResponse } = await withPasskey(ben);
  await (await room.admin.trusted()).ok(action, { memberId: ben.id, ...input });
  expect([count(ben), (await signInWith(await signInResponse())).status]).toEqual([0, 401]);
});

test('at an IP address none is offered', async () => {
  const { admin } = await server.room();
  const tab = await admin.signIn();
  for (const page of [
    await new CookieClient(server.url).get('/'),
    await tab.get('/'),
    await tab.get('/settings/sign-in'),
  ])
    expect(page.text).not.toMatch(/passkey/i);
  expect((await tab.post(`${PASSKEYS}/options`, { pin: admin.pin })).status).toBe(409);
});

test.each([
  ['https://list.example.org', '127.0.0.1', 'list.example.org'],
  ['http://localhost:3000', 'localhost', 'localhost'],
  ['http://localhost:3000', '127.0.0.1', undefined],
  ['http://nas.example.org', 'nas.example.org', undefined],
  ['https://192.0.2.1', '192.0.2.1', undefined],
  ['https://[2001:db8::1]', '[2001:db8::1]', undefined],
])('with the address %s and the host %s, passkeys are for %s', (url, hostname, rpId) => {
  expect(relyingParty({ url }, { hostname })?.rpId).toBe(rpId);
});
