import { createHmac } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { CookieClient } from '../../scripts/support/cookie-client.ts';
import { checkPin } from '../../src/auth/lockout.ts';
import { createAiPin } from '../../src/auth/pins.ts';
import { createInvitation } from '../../src/features/room/invitations.ts';
import { ourlist } from '../support/cli.ts';
import { registry } from '../support/registry.ts';
import { TestMember } from '../support/room.ts';
import { useServer } from '../support/server.ts';

const server = useServer({ env: { OURLIST_TRUST_PROXY: 'loopback' } });
const OWN_PIN = '/choose/pin';
const CHANGE_PIN = '/settings/me/pin';

let visitors = 0;
const stranger = () => new CookieClient(server.url, { 'X-Forwarded-For': `192.0.2.${++visitors}` });
const attempt = async (client, { code }, pin) => (await client.post('/login', { code, pin, _back: '/' })).status;
const inbox = (member) => server.store.values('SELECT text FROM notifications WHERE memberId = ?', member.id);
const tasksPage = async (client) => (await client.get('/tasks')).text;
const invitation = async (member) =>
  (await server.store.write(() => createInvitation(member.ctx, 'guest'))).slice(server.url.length);

async function signedOut(member) {
  const browser = await member.signIn();
  await browser.post('/logout');
  return browser;
}

async function guess({ code }, count, browser = undefined) {
  for (let n = 0; n < count; n++)
    await checkPin(server.engine, { code, pin: 'a-wrong-pin', address: `visitor ${n}`, browser: browser?.(n) });
}

describe('a common PIN', () => {
  test.for(['123456', '111111', 'password', ' PassWord ', 'iloveyou', '222222', '121212', '654321', 'asdfgh'])(
    '%j is refused',
    async (pin) => {
      const { status, text } = await stranger().post('/rooms/new', { name: 'Home', admin: 'Ana', pin });
      expect([status, text]).toEqual([400, expect.stringContaining('too common')]);
    },
  );

  test('is refused by actions, on joining and by the command line', async () => {
    const { admin, code } = await server.room();
    const agent = await admin.agent();
    const pin = '123456';
    const refusals = [
      (await agent.call('add_member', { name: 'Ben', pin })).error.message,
      (await agent.call('set_member_pin', { pin, dryRun: true })).error.message,
      (await stranger().post(await invitation(admin), { name: 'Gus', pin })).text,
      (await ourlist(server.folder, ['pin', 'reset', '--room', code, '--member', 'Sam', '--pin', pin])).stderr,
      (await ourlist(server.folder, ['room', 'create', '--name', 'Home', '--admin', 'Ana', '--pin', pin])).stderr,
    ];
    expect(refusals).toEqual(Array(5).fill(expect.stringContaining('too common')));
  });
});

describe('a PIN that Ana chose for Ben', () => {
  async function added() {
    const room = await server.room({ admin: 'Ana' });
    const ana = await room.admin.signIn();
    await ana.post('/settings/people/new', { name: 'Ben', pin: 'from-ana', ownPin: room.admin.pin });
    const { id } = server.store.find('members', { roomId: room.id, name: 'Ben' });
    const ben = new TestMember(room, id, 'Ben', 'from-ana');
    await (await ben.trusted()).ok('create_task', { title: 'Buy a ring', due: 'today' });
    return { room, ben };
  }

  test.for([undefined, 'human'])('opens no page until he picks his own (mode: %s)', async (mode) => {
    const { room, ben } = await added();
    const browser = stranger();
    let page = await browser.post('/login', { code: room.code, pin: ben.pin, next: '/tasks', mode });
    if (!mode) page = await browser.post('/choose', { mode: 'human', next: '/tasks' });
    expect(page.path).toBe(`${OWN_PIN}?next=%2Ftasks`);
    for (const path of ['/tasks', '/api/account/export', '/settings/agents', '/inbox'])
      expect((await browser.get(path)).path).toMatch(/^\/choose/);
    expect((await browser.post('/settings/agents/new-key', { name: 'Key', pin: ben.pin })).path).toMatch(/^\/choose/);
    expect((await browser.post('/api/browser/call', { action: 'list_tasks' })).status).toBe(403);

    await browser.get(page.path);
    for (const pin of [ben.pin, 'qwerty']) expect((await browser.post(OWN_PIN, { pin })).status).toBe(400);
    expect((await browser.post(OWN_PIN, { pin: 'only-ben-knows', next: '/tasks' })).text).toContain('Buy a ring');
    expect(await tasksPage(await stranger().signIn(room.code, 'only-ben-knows'))).toContain('Buy a ring');
  });

  test('gives an AI session the shared things, and no action of a private feature', async () => {
    const { ben } = await added();
    const ai = await ben.signIn('ai');
    expect((await ai.get('/api/ai/do/create_entry')).status).toBe(200);
    expect((await ai.post('/api/ai/do/create_entry', { title: 'Picnic' })).status).toBe(200);
    const isPrivate = (feature) => feature.optional && !feature.shared;
    for (const { name } of registry.features.filter(isPrivate).flatMap((feature) => feature.actions))
      expect((await ai.get(`/api/ai/do/${name}`)).status, name).toBe(403);
    for (const name of ['', 'do/get_snapshot', 'do/list_activity'])
      expect((await ai.get(`/api/ai/${name}`)).text).not.toContain('Buy a ring');
    expect((await ai.post(OWN_PIN, { pin: 'the-ai-knows' })).path).toBe('/api/ai/');
    expect(await attempt(stranger(), ben, 'the-ai-knows')).toBe(401);
  });

  test('ends, with all that it opened, when he picks his own', async () => {
    const { room, ben } = await added();
    const [ai, waiting, own] = [await ben.signIn('ai'), await ben.signIn(), await ben.signIn()];
    await own.post(OWN_PIN, { pin: 'only-ben-knows' });
    await waiting.post(OWN_PIN, { pin: 'ana-was-here' });
    expect((await ai.get('/api/ai/do/whoami')).text).toContain('name="code"');
    expect([await attempt(stranger(), room, ben.pin), await attempt(stranger(), room, 'ana-was-here')]).toEqual([
      401, 401,
    ]);
  });

  test('is replaced by only one of two who try at once', async () => {
    const { room, ben } = await added();
    const browsers = [await ben.signIn(), await ben.signIn()];
    await Promise.all(browsers.map((browser, n) => browser.post(OWN_PIN, { pin: `picked-by-${n}` })));
    const opened = await Promise.all(
      browsers.map(async (browser) => (await tasksPage(browser)).includes('Buy a ring')),
    );
    expect(opened.toSorted()).toEqual([false, true]);
    expect(await attempt(stranger(), room, `picked-by-${opened.indexOf(true)}`)).toBe(200);
  });

  test('is his own once the command line has set it', async () => {
    const { room, ben } = await added();
    await ourlist(server.folder, ['pin', 'reset', '--room', room.code, '--member', 'Ben', '--pin', ben.pin]);
    expect(await tasksPage(await ben.signIn())).toContain('Buy a ring');
  });

  test('in place of a forgotten one works in a new browser only while he has nothing private', async () => {
    const room = await server.room();
    const ben = await room.add('Ben');
    await (await room.admin.trusted()).ok('set_member_pin', { memberId: ben.id, pin: 'from-ana' });
    const browser = await stranger().signIn(room.code, 'from-ana');
    expect((await browser.get(OWN_PIN)).text).toContain('name="pin"');
    await (await ben.trusted()).ok('create_task', { title: 'Buy a ring', due: 'today' });
    expect((await browser.post(OWN_PIN, { pin: 'ana-was-here' })).status).toBe(403);
  });
});

describe('a PIN that a member’s own agent chose', () => {
  const pin = 'chosen-by-ai';

  async function scene() {
    const room = await server.room();
    const agent = await room.admin.trusted();
    await agent.ok('create_task', { title: 'Buy a ring', due: 'today' });
    return { room, agent };
  }

  test('leads to private things only in the person’s own browser', async () => {
    const { room, agent } = await scene();
    const [own, handedOver] = [await room.admin.signIn(), await room.admin.signIn()];
    await handedOver.post('/choose', { mode: 'ai' });
    const anothers = await signedOut(await room.add('Ben'));
    await agent.ok('set_member_pin', { pin });

    for (const browser of [stranger(), handedOver, anothers]) {
      await browser.signIn(room.code, pin);
      expect((await browser.get(OWN_PIN)).text).toContain('Use your usual browser');
      expect((await browser.post(OWN_PIN, { pin: 'the-ai-knows' })).status).toBe(403);
      expect(await tasksPage(browser)).not.toContain('Buy a ring');
    }
    await own.signIn(room.code, pin);
    expect((await own.post(OWN_PIN, { pin: 'only-sam-knows', next: '/tasks' })).text).toContain('Buy a ring');
  });

  test('confirms nothing but its own replacement, in the browser that approved it', async () => {
    const { room } = await scene();
    const { approvalId } = await (await room.admin.agent()).call('set_member_pin', { pin });
    const browser = await room.admin.signIn();
    const [, fingerprint] = /name="fingerprint" value="([^"]+)"/.exec(
      (await browser.get(`/approvals/${approvalId}`)).text,
    );
    await browser.post(`/approvals/${approvalId}/approve`, { fingerprint, pin: room.admin.pin });
    expect(inbox(room.admin).at(-1)).toContain('Test agent set a new PIN for you');

    await browser.get('/settings/invite');
    expect((await browser.post('/settings/invite', { pin })).text).toContain('Someone else knows that PIN');
    expect((await browser.post(CHANGE_PIN, { ownPin: pin, pin })).status).toBe(400);
    await browser.post(CHANGE_PIN, { ownPin: pin, pin: 'only-sam-knows' });
    expect((await browser.post('/settings/invite', { pin: 'only-sam-knows' })).text).toContain('/join/');
  });
});

describe('a PIN that was given away', () => {
  async function tried(room, pin) {
    const [guest, link] = [stranger(), await invitation(room.admin)];
    expect((await guest.post(link, { name: 'Gus', pin })).text).toContain('That PIN is taken');
    await guest.post(link, { name: 'Gus', pin: 'gus-secret' });
    return guest;
  }

  test('does not sign in the guest who tried it and then read the room code', async () => {
    const room = await server.room({ admin: 'Ana' });
    const guest = await tried(room, room.admin.pin);
    expect((await guest.get('/settings/me')).text).toContain(room.code);
    await guest.post('/logout');
    for (const browser of [guest, stranger()]) expect(await attempt(browser, room, room.admin.pin)).toBe(401);
  });

  test('must be changed before another page opens, though a form that was being typed is saved', async () => {
    const room = await server.room();
    const { pin } = room.admin;
    const browser = await room.admin.signIn();
    await tried(room, pin);
    expect((await browser.post('/settings/me', { name: 'Samira' })).path).toBe(CHANGE_PIN);
    expect(room.admin.ctx.member.name).toBe('Samira');
    expect((await browser.post('/settings/invite', { pin })).status).toBe(400);
    expect((await browser.post(CHANGE_PIN, { ownPin: pin, pin })).status).toBe(400);
    expect((await browser.post(CHANGE_PIN, { ownPin: pin, pin: 'a-new-one' })).path).toBe('/settings/me');
    expect(await attempt(stranger(), room, 'a-new-one')).toBe(200);
  });

  test('leads to a new one wherever its owner has signed in, even if others have too', async () => {
    const room = await server.room();
    const [ben, elsewhere] = [await room.add('Ben'), await server.room()];
    const tablet = await signedOut(room.admin);
    for (const { code, pin } of [ben, room.admin, elsewhere.admin])
      await (await tablet.signIn(code, pin)).post('/logout');
    await tried(room, ben.pin);
    expect((await tablet.post('/login', { code: room.code, pin: ben.pin, mode: 'human' })).path).toBe(OWN_PIN);
    expect((await tablet.post(OWN_PIN, { pin: 'a-new-one', next: '/tasks' })).path).toBe('/tasks');
  });

  test('works in a browser whose cookie is from version 0.1', async () => {
    const room = await server.room();
    const parts = [room.code, 'browserId', room.admin.id];
    const hmac = createHmac('sha256', server.running.pages.site.secret).update(`known browser ${parts.join()}`);
    const browser = stranger();
    browser.cookies.set('ourlist_room', [...parts, hmac.digest('base64url')].join('.'));
    await tried(room, room.admin.pin);
    expect(await attempt(browser, room, room.admin.pin)).toBe(200);
  });

  test('may be an AI PIN, or a first PIN, of which admins are told', async () => {
    const room = await server.room();
    const agent = await room.admin.trusted();
    await agent.ok('add_member', { name: 'Ben', pin: 'from-sam' });
    for (const pin of [await createAiPin(room.admin.ctx, 'ChatGPT'), 'from-sam']) {
      expect((await agent.call('add_member', { name: 'Cy', pin })).error.code).toBe('conflict');
      expect(await attempt(stranger(), room, pin)).toBe(401);
    }
    expect(inbox(room.admin).at(-1)).toContain('the PIN that Ben was given');
  });

  test('is not one that its owner typed', async () => {
    const room = await server.room();
    const { pin } = room.admin;
    const page = await (await room.admin.signIn()).post('/settings/people/new', { name: 'Ben', pin, ownPin: pin });
    expect([page.status, await attempt(stranger(), room, pin)]).toEqual([409, 200]);
  });
});

describe('a lock-out', () => {
  test('is lifted when an admin sets a PIN', async () => {
    const room = await server.room();
    const ben = await room.add('Ben');
    await guess(room, 30);
    expect(await attempt(stranger(), room, ben.pin)).toBe(429);
    await (await room.admin.trusted()).ok('set_member_pin', { memberId: ben.id, pin: 'from-ana' });
    expect(await attempt(stranger(), room, 'from-ana')).toBe(200);
  });

  test('of a member’s own is lifted by their new PIN, which buys no endless guesses', async () => {
    const room = await server.room();
    const ben = await room.add('Ben');
    const [agent, known, phone] = [await ben.trusted(), await signedOut(ben), stranger()];
    const afterSetting = async (pin, browser) => {
      await agent.ok('set_member_pin', { pin });
      return attempt(browser, room, pin);
    };
    for (let n = 0; n < 5; n++) await attempt(phone, room, 'a-wrong-pin');
    expect(await afterSetting('first-new-pin', phone)).toBe(200);
    await guess(room, 25);
    expect(await afterSetting('second-new-pin', phone)).toBe(429);
    for (const status of [200, 429]) {
      await guess(room, 30, (n) => ({ id: `browser ${n}`, memberIds: [ben.id] }));
      expect(await afterSetting(`new-pin-${status}`, known)).toBe(status);
    }
  });
});

describe('a new room code', () => {
  test('shuts out an ex-guest, while sign-ins, keys, known browsers and contact codes go on', async () => {
    const room = await server.room();
    const [ben, gus] = [await room.add('Ben'), await room.add('Gus', { role: 'guest' })];
    const [sam, agent] = [await room.admin.signIn(), await room.admin.trusted()];
    const [bens, guss] = [await signedOut(ben), await signedOut(gus)];
    const { myCode } = await agent.ok('search_contacts');
    await agent.ok('remove_member', { memberId: gus.id });
    await guess(room, 30);

    await sam.get('/settings/room/code');
    expect((await sam.post('/settings/room/code')).status).toBe(400);
    const page = await sam.post('/settings/room/code', { pin: room.admin.pin });
    const renewed = (await agent.ok('get_room')).room;
    expect(page.text).toContain(renewed.code);
    expect(await attempt(stranger(), renewed, ben.pin)).toBe(200);
    expect((await agent.ok('search_contacts')).myCode).toBe(String(myCode));
    expect(inbox(ben)).toContainEqual(expect.stringContaining('Sam replaced the room code'));

    expect((await guss.get('/')).text).not.toContain(renewed.code);
    expect((await bens.get('/')).text).toContain(renewed.code);
    await guess(renewed, 30);
    expect([await attempt(guss, renewed, ben.pin), await attempt(bens, renewed, ben.pin)]).toEqual([429, 200]);
  });

  test('waits for approval, and is told only to a key whose scopes give the code', async () => {
    const room = await server.room();
    const agent = await room.admin.agent({ scopes: ['security'] });
    const pending = await agent.call('replace_room_code');
    expect(room.admin.ctx.room.code).toBe(room.code);
    await room.admin.approve(pending.approvalId);
    const { code } = room.admin.ctx.room;
    expect(await attempt(stranger(), room, room.admin.pin)).toBe(401);
    expect(JSON.stringify([pending, await agent.ok('get_approval', { id: pending.approvalId })])).not.toContain(code);
    expect((await (await room.admin.trusted()).ok('replace_room_code')).room.code).toBe(room.admin.ctx.room.code);
  });
});
