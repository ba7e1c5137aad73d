import { expect, test } from 'vitest';
import { CookieClient } from '../../../scripts/support/cookie-client.ts';
import { checkPin, isLockedOut } from '../../../src/auth/lockout.ts';
import { room as feature } from '../../../src/features/room/index.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const isSignedIn = async (client) => (await client.get('/settings')).path === '/settings';
const signsIn = async ({ code }, pin) =>
  (await new CookieClient(server.url).post('/login', { code, pin })).path === '/choose';

async function signedIn() {
  const room = await server.room();
  return { room, pin: room.admin.pin, sam: await room.admin.signIn() };
}

test('each of the room’s changes can be made from a page', () => {
  const changes = feature.actions.filter((action) => !action.readOnly).map((action) => action.name);
  expect([...server.running.pages.changes.values()]).toEqual(expect.arrayContaining(changes));
});

test('the browser’s zone fills a gap silently, and never replaces a chosen one', async () => {
  const { room, sam } = await signedIn();
  await sam.post('/settings/me/zone', { timezone: 'Asia/Tokyo' });
  await sam.post('/settings/me/zone', { timezone: 'Europe/Oslo' });
  expect(room.admin.ctx.zone).toBe('Asia/Tokyo');
  expect((await sam.get('/settings/me')).text).not.toMatch(/zone\.js|id="flash"/);
  await sam.post('/settings/me', { name: 'Samira', timezone: '' });
  expect(room.admin.ctx.member).toMatchObject({ name: 'Samira', timezone: null });
});

test('a person can end their own other sign-ins, and nobody else’s', async () => {
  const { room, sam } = await signedIn();
  const [phone, alex] = [await room.admin.signIn(), await (await room.add('Alex')).signIn()];
  const [, path] = /action="([^"]+\/end)"/.exec((await sam.get('/settings/me')).text);
  await alex.post(path);
  expect(await isSignedIn(phone)).toBe(true);
  await sam.post(path);
  expect([await isSignedIn(sam), await isSignedIn(phone)]).toEqual([true, false]);
});

test.each([true, undefined])('changing the PIN keeps this browser only (revoke: %s)', async (revoke) => {
  const { room, sam, pin } = await signedIn();
  const [phone, agent] = [await room.admin.signIn(), await room.admin.agent()];
  expect((await sam.post('/settings/me/pin', { ownPin: 'not-my-pin', pin: 'a-new-one', revoke })).status).toBe(400);
  expect((await agent.call('whoami')).ok).toBe(true);
  expect((await sam.post('/settings/me/pin', { ownPin: pin, pin: 'a-new-one', revoke })).text).toContain(
    'Set a new PIN',
  );
  expect([await isSignedIn(sam), await isSignedIn(phone)]).toEqual([true, false]);
  expect([await signsIn(room, pin), await signsIn(room, 'a-new-one')]).toEqual([false, true]);
  expect((await agent.call('whoami')).ok).toBe(!revoke);
});

test('an admin adds, renames, re-keys and removes someone', async () => {
  const { room, sam, pin } = await signedIn();
  const robin = { name: 'Robin', pin: 'robin-secret', role: 'member' };
  await sam.post('/settings/people/new', robin);
  expect(await signsIn(room, robin.pin)).toBe(false);
  await sam.post('/settings/people/new', { ...robin, ownPin: pin });
  const { id } = server.store.find('members', { roomId: room.id, name: 'Robin' });
  const path = `/settings/people/${id}`;
  await sam.post(path, { name: 'Rob', role: 'member' });
  for (const role of [{ role: 'admin' }, { Role: 'ADMIN' }, { role: 'admin', ownPin: 'not-my-pin' }]) {
    expect((await sam.post(path, { name: 'Rob', ...role })).status).toBe(400);
    expect(server.store.find('members', { id })).toMatchObject({ name: 'Rob', role: 'member' });
  }
  await sam.post(path, { name: 'Robert', role: 'admin', ownPin: pin });
  await sam.post(path, { name: 'Rob', role: 'admin' });
  expect(server.store.find('members', { id })).toMatchObject({ name: 'Rob', role: 'admin' });
  await sam.post(`${path}/pin`, { pin: 'robs-new-pin', ownPin: pin });

  expect((await sam.get(`${path}/remove`)).text).toContain('Remove Rob?');
  await sam.post(`${path}/remove`);
  expect(await signsIn(room, 'robs-new-pin')).toBe(true);
  expect((await sam.post(`${path}/remove`, { pin })).path).toBe('/settings/people');
  expect(await signsIn(room, 'robs-new-pin')).toBe(false);
});

test('only an admin lifts a lock-out', async () => {
  const { room, sam, pin } = await signedIn();
  const alex = await room.add('Alex');
  const asAlex = await alex.signIn();
  for (let count = 0; count < 30; count++)
    await checkPin(server.engine, { code: room.code, pin: 'a-wrong-pin', address: `visitor ${count}` });
  expect((await sam.get('/settings/people')).text).toContain('Lift the lock-out');
  await asAlex.post('/settings/people/unlock', { pin: alex.pin });
  expect(isLockedOut(server.engine, room.code)).toBe(true);
  await sam.post('/settings/people/unlock', { pin });
  expect(await signsIn(room, pin)).toBe(true);
});

test('the room’s form saves, empties the emoji, and refuses to untick every feature', async () => {
  const { room, sam } = await signedIn();
  await sam.get('/settings/room');
  const form = { name: 'Nest', emoji: '🪺', accent: '#336699', currency: 'gbp', _features: true, features: ['list'] };
  await sam.post('/settings/room', form);
  expect(room.admin.ctx.room).toMatchObject({ name: 'Nest', emoji: '🪺', currency: 'GBP', features: ['list'] });
  await sam.post('/settings/room', { ...form, emoji: '' });
  expect(room.admin.ctx.room.emoji).toBeNull();
  expect((await sam.post('/settings/room', { ...form, features: [] })).text).toContain('at least one feature');
});

test('deleting the room takes the code and the PIN', async () => {
  const { room, sam, pin } = await signedIn();
  await sam.get('/settings/room/delete');
  expect((await sam.post('/settings/room/delete', { confirmCode: room.code })).status).toBe(400);
  expect((await sam.post('/settings/room/delete', { confirmCode: 'ABCD2345', pin })).status).toBe(400);
  expect((await sam.post('/settings/room/delete', { confirmCode: room.code.toLowerCase(), pin })).path).toBe(
    '/goodbye',
  );
  expect(server.store.find('rooms', { id: room.id })).toBeUndefined();
});

test('feedback is kept for whoever runs the server', async () => {
  const { room, sam } = await signedIn();
  await sam.post('/settings/feedback', { category: 'idea', text: 'A week view' });
  expect(server.store.find('feedback', { memberId: room.admin.id }).text).toBe('A week view');
});
