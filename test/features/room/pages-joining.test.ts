import { describe, expect, test } from 'vitest';
import { CookieClient } from '../../../scripts/support/cookie-client.ts';
import { setUpPath } from '../../../src/features/room/sign-up.ts';
import { DAY } from '../../../src/lib/time/durations.ts';
import { useServer } from '../../support/server.ts';
import { tablesHolding } from '../../support/state.ts';

const NEW_ROOM = { name: 'Nest', admin: 'Sam', pin: 'sam-secret', timezone: 'Europe/Lisbon' };

async function submit(server, path, fields) {
  const client = new CookieClient(server.url);
  await client.get(path);
  return { client, ...(await client.post(path.split('?')[0], fields)) };
}

describe('open sign-up', () => {
  const server = useServer();

  test('an invalid form comes back as typed, without the PIN', async () => {
    const { status, text } = await submit(server, '/rooms/new', { ...NEW_ROOM, timezone: 'Middle/Earth' });
    expect(status).toBe(400);
    expect(text).toContain('value="Nest"');
    expect(text).toMatch(/class="field-error"[^>]*>Time zone must be written like Europe/);
    expect(text).not.toContain(NEW_ROOM.pin);
  });

  test('an address can make ten rooms an hour', async () => {
    const statuses = [];
    for (let count = 0; count < 11; count++) statuses.push((await submit(server, '/rooms/new', NEW_ROOM)).status);
    expect(statuses).toEqual([...Array(10).fill(200), 429]);
    expect(server.store.count('SELECT count(*) FROM accounts WHERE signedInAt')).toBe(10);
  });
});

describe('closed sign-up', () => {
  const server = useServer({ env: { OURLIST_SIGNUP: 'closed' } });

  test('only the set-up link makes a room, and only one', async () => {
    const path = await setUpPath(server.engine);
    const fields = { ...NEW_ROOM, token: path.split('=')[1] };
    expect((await submit(server, '/rooms/new', NEW_ROOM)).status).toBe(403);
    const both = await Promise.all([submit(server, path, fields), submit(server, path, fields)]);
    expect(both.map(({ status }) => status).sort()).toEqual([200, 403]);
    expect(server.store.count('SELECT count(*) FROM rooms')).toBe(1);
  });
});

describe('invitations', () => {
  const server = useServer();
  const join = (link, name = 'Robin', pin = `${name}-secret`) => submit(server, link, { name, pin });

  async function invite(member, role = 'member', pin = member.pin) {
    const client = await member.signIn();
    const { text, status } = await client.post('/settings/invite', { role, pin });
    return { client, status, link: /\/join\/\w+/.exec(text)?.[0] };
  }

  test('a link is stored as a hash and admits one of two who race for it', async () => {
    const room = await server.room();
    const { link } = await invite(room.admin);
    expect(tablesHolding(server, link.slice('/join/'.length))).toEqual([]);
    const both = await Promise.all([join(link, 'Robin'), join(link, 'Kim')]);
    expect(both.map(({ status }) => status).sort()).toEqual([200, 404]);
    expect(both.find(({ status }) => status === 200).text).toContain(room.code);
    const joined = server.store.all('SELECT role FROM members WHERE invitedBy = ?', room.admin.id);
    expect(joined).toEqual([{ role: 'member' }]);
  });

  test('a link makes a partner an admin, and dies for good with its maker’s role', async () => {
    const room = await server.room();
    const [first, second] = [await invite(room.admin, 'admin'), await invite(room.admin, 'admin')];
    const { client } = await join(first.link);
    expect(server.store.find('members', { roomId: room.id, name: 'Robin' }).role).toBe('admin');
    await client.post(`/settings/people/${room.admin.id}`, { role: 'member' });
    await client.post(`/settings/people/${room.admin.id}`, { role: 'admin', ownPin: 'Robin-secret' });
    expect(room.admin.ctx.member.role).toBe('admin');
    expect((await join(second.link, 'Kim')).status).toBe(404);
  });

  test('who may invite whom', async () => {
    const room = await server.room();
    const [alex, gil] = [await room.add('Alex'), await room.add('Gil', { role: 'guest' })];
    const tries = [
      [room.admin, 'member', 'not-my-pin'],
      [room.admin, 'admin', ''],
      [room.admin, 'owner'],
      [alex, 'admin'],
      [alex, 'member'],
      [gil, 'guest'],
      [alex, 'guest'],
    ];
    const statuses = [];
    for (const attempt of tries) statuses.push((await invite(...attempt)).status);
    expect(statuses).toEqual([400, 400, 400, 403, 403, 403, 200]);
    await (await room.admin.trusted()).ok('update_room', { features: ['list'] });
    expect((await invite(alex, 'guest')).status).toBe(403);
  });

  test.each([
    ['after 7 days', () => server.advance(7 * DAY)],
    ['with its maker’s role', ({ boss, maker }) => boss.ok('update_member', { memberId: maker.id, role: 'member' })],
    [
      'for good, even if the role comes back',
      async ({ boss, maker }) => {
        for (const role of ['member', 'admin']) await boss.ok('update_member', { memberId: maker.id, role });
      },
    ],
    ['with its maker', ({ boss, maker }) => boss.ok('remove_member', { memberId: maker.id })],
    [
      'with its maker’s PIN',
      ({ client, maker }) => client.post('/settings/me/pin', { ownPin: maker.pin, pin: 'a-new-one', revoke: true }),
    ],
    [
      'when revoked',
      async ({ client }) =>
        client.post(/action="([^"]+\/revoke)"/.exec((await client.get('/settings/invite')).text)[1]),
    ],
  ])('a link dies %s', async (_when, kill) => {
    const room = await server.room();
    const maker = await room.add('Alex', { role: 'admin' });
    const { client, link } = await invite(maker);
    expect((await new CookieClient(server.url).get(link)).status).toBe(200);
    await kill({ client, maker, boss: await room.admin.trusted() });
    expect((await join(link)).status).toBe(404);
  });

  test('a taken name or PIN spends no link, but trying PINs runs out and warns their owner', async () => {
    const room = await server.room();
    const { link } = await invite(room.admin);
    expect((await join(link, 'sam', 'another-pin')).text).toContain('cannot be used');
    for (let count = 0; count < 10; count++) expect((await join(link, 'Robin', room.admin.pin)).status).toBe(409);
    expect((await join(link)).status).toBe(429);
    expect(server.store.find('notifications', { memberId: room.admin.id }).text).toContain('Change your PIN');
    server.advance(DAY);
    expect((await join(link)).path).toBe('/welcome');
  });

  test('a guest sees no members, and the code only on their own page', async () => {
    const room = await server.room();
    const [alex] = [await room.add('Alex'), await room.add('Hidden Harriet')];
    const { client } = await join((await invite(alex, 'guest')).link, 'Gil');
    const open = [
      '/welcome',
      '/settings',
      '/settings/me',
      '/settings/agents',
      '/settings/agents/new-key',
      '/settings/agents/actions',
    ];
    const closed = [
      '/settings/people',
      `/settings/people/${alex.id}`,
      '/settings/room',
      '/settings/room/delete',
      '/settings/invite',
    ];
    for (const path of [...open, ...closed]) {
      const { status, text } = await client.get(path);
      expect([path, status]).toEqual([path, open.includes(path) ? 200 : 403]);
      expect(text).not.toContain('Harriet');
      expect([path, text.includes(room.code)]).toEqual([path, path === '/settings/me']);
    }
  });
});
