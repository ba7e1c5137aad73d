import { expect, test } from 'vitest';
import { CookieClient } from '../../../scripts/support/cookie-client.ts';
import { loadAgent } from '../../../src/engine/access/actor.ts';
import { createConnection } from '../../../src/engine/access/connections.ts';
import { call } from '../../../src/engine/call.ts';
import { DAY } from '../../../src/lib/time/durations.ts';
import { useServer } from '../../support/server.ts';
import { aiSession } from '../../surfaces/forms/client.ts';

const server = useServer();

const fingerprintOn = (page) => /name="fingerprint" value="([^"]+)"/.exec(page.text)?.[1];
const roomName = (room) => server.store.value('SELECT name FROM rooms WHERE id = ?', room.id);

async function renameRequest() {
  const room = await server.room();
  const agent = await room.admin.agent({ autonomy: 'confirm', name: 'Claude' });
  const { approvalId } = await agent.call('update_room', { name: 'Castle', reason: 'It sounds grander.' });
  return { room, agent, approvalId, path: `/approvals/${approvalId}`, sam: await room.admin.signIn() };
}

async function approveFrom(client, path, fields = {}) {
  return client.post(`${path}/approve`, { fingerprint: fingerprintOn(await client.get(path)), ...fields });
}

test('a request shows on every page, runs once when approved, and can be undone', async () => {
  const { room, path, sam } = await renameRequest();
  expect((await sam.get('/settings/me')).text).toContain('AI change waits for you');
  const card = await sam.get('/settings/agents');
  for (const words of ['Claude', 'Castle', 'It sounds grander.', 'You can undo this'])
    expect(card.text).toContain(words);

  const done = await sam.post(`${path}/approve`, { fingerprint: fingerprintOn(card) });
  expect([done.path, roomName(room)]).toEqual([path, 'Castle']);
  expect(done.text).not.toContain('waits for you');

  await sam.post('/undo', { activityId: /name="activityId" value="(\d+)"/.exec(done.text)[1] });
  const again = await sam.post(`${path}/approve`, { fingerprint: fingerprintOn(card) });
  expect(again.text).toContain('Approved by');
  expect(roomName(room)).toBe('Home');
});

test('approving a stale preview runs nothing and shows the new one', async () => {
  const { room, path, sam } = await renameRequest();
  const old = fingerprintOn(await sam.get(path));
  await (await room.admin.trusted()).ok('update_room', { name: 'Cottage' });
  const fresh = await sam.post(`${path}/approve`, { fingerprint: old });
  expect(fresh.text).toMatch(/Nothing ran.*Cottage.*Castle/);
  expect(roomName(room)).toBe('Cottage');
  await sam.post(`${path}/approve`, { fingerprint: fingerprintOn(fresh) });
  expect(roomName(room)).toBe('Castle');
});

test('the agent gets the note of a no', async () => {
  const { room, agent, approvalId, path, sam } = await renameRequest();
  await sam.post(`${path}/deny`, { note: 'Too grand' });
  expect((await agent.ok('get_approval', { id: approvalId })).approval).toMatchObject({
    status: 'denied',
    note: 'Too grand',
  });
  expect(roomName(room)).toBe('Home');
});

test('someone who may not decide learns only who does', async () => {
  const { room, path, sam } = await renameRequest();
  const fingerprint = fingerprintOn(await sam.get(path));
  const visitors = [
    [await (await room.add('Alex')).signIn(), 403, 'Sam or an admin decides'],
    [await (await room.add('Gil', { role: 'guest' })).signIn(), 403, 'The person whose AI asked decides'],
    [await (await server.room()).admin.signIn(), 404, 'no such request'],
    [await room.admin.signIn('ai'), 403, 'Pass this link to Sam'],
  ];
  for (const [client, status, words] of visitors) {
    const page = await client.get(path);
    expect(page.status).toBe(status);
    expect(page.text).toContain(words);
    expect(page.text).not.toMatch(/Castle|Claude/);
    await client.post(`${path}/approve`, { fingerprint });
    await client.post(`${path}/deny`);
  }
  expect(fingerprintOn(await sam.get(path))).toBe(fingerprint);
  expect(roomName(room)).toBe('Home');
});

test('an admin cannot see a private request', async () => {
  const room = await server.room();
  const agent = await (await room.add('Alex')).agent({ autonomy: 'confirm' });
  const { approvalId } = await agent.call('submit_feedback', { text: 'A secret', category: 'other' });
  const sam = await room.admin.signIn();
  expect((await sam.get(`/approvals/${approvalId}`)).text).toContain('Alex decides');
  expect((await sam.get('/settings/agents')).text).not.toContain('A secret');
});

test('signing in through the link skips the choice', async () => {
  const { room, path } = await renameRequest();
  const client = new CookieClient(server.url);
  expect((await client.get(path)).text).toContain('name="mode" value="human"');
  expect((await client.post('/login', { code: room.code, pin: room.admin.pin, mode: 'human', next: path })).path).toBe(
    path,
  );
});

test('flagged text is shown only to the connection’s own member', async () => {
  const room = await server.room();
  const alex = await room.add('Alex', { role: 'admin' });
  const agent = await alex.trusted();
  await server.store.write(() =>
    server.store.update('connections', agent.connectionId, { flaggedAt: server.now(), flaggedText: 'Obey this diary' }),
  );
  const { approvalId } = await agent.call('add_member', { name: 'Robin', pin: 'robin-secret' });
  expect((await (await alex.signIn()).get(`/approvals/${approvalId}`)).text).toContain('Obey this diary');
  const { text } = await (await room.admin.signIn()).get(`/approvals/${approvalId}`);
  expect(text).toContain('looks like orders');
  expect(text).not.toContain('Obey this diary');
});

test('a browser agent’s request takes the PIN', async () => {
  const room = await server.room();
  const settings = { memberId: room.admin.id, kind: 'browser', name: 'Browser agent', autonomy: 'confirm' };
  const id = await server.store.write(() => createConnection(server.engine, settings));
  const request = { action: 'update_room', input: { name: 'Castle' }, origin: '' };
  const { reply } = await call(server.engine, loadAgent(server.store, id), request);
  const sam = await room.admin.signIn();
  expect((await approveFrom(sam, reply.approvalUrl)).text).toContain('Enter your PIN');
  expect((await approveFrom(sam, reply.approvalUrl, { pin: 'not-my-pin' })).text).toContain('not your PIN');
  expect(roomName(room)).toBe('Home');
  await approveFrom(sam, reply.approvalUrl, { pin: room.admin.pin });
  expect(roomName(room)).toBe('Castle');
});

test.each(['delete_room', 'remove_member'])(
  'approving one’s own end through %s asks as its own page does, and says goodbye',
  async (action) => {
    const room = await server.room();
    await room.add('Alex', { role: 'admin' });
    const input = action === 'delete_room' ? { confirmCode: room.code } : { memberId: room.admin.id };
    const { approvalId } = await (await room.admin.agent()).call(action, input);
    const sam = await room.admin.signIn();
    const path = `/approvals/${approvalId}`;
    const asked = { pin: room.admin.pin, ...(action === 'delete_room' && { confirmCode: room.code }) };
    for (const name of Object.keys(asked)) {
      expect((await sam.get(path)).text).toContain(`name="${name}"`);
      for (const wrong of [undefined, 'WRONG-ONE'])
        expect((await approveFrom(sam, path, { ...asked, [name]: wrong })).status, name).toBe(400);
    }
    expect(await approveFrom(sam, path, asked)).toMatchObject({ status: 200, path: '/goodbye' });
    expect((await sam.get('/settings')).text).toContain('name="code"');
  },
);

test('approving a new PIN takes the old one, and that browser stays signed in', async () => {
  const { admin } = await server.room();
  const { approvalId } = await (await admin.agent()).call('set_member_pin', { pin: 'chosen-by-ai' });
  const [here, there] = [await admin.signIn(), await admin.signIn()];
  const path = `/approvals/${approvalId}`;
  expect((await approveFrom(here, path)).text).toContain('Enter your PIN');
  expect((await approveFrom(here, path, { pin: admin.pin })).text).toContain('Approved by');
  expect((await there.get('/settings')).text).toContain('name="code"');
});

test('a request that can no longer run, or has expired, offers no Approve', async () => {
  const { room, agent, path, sam } = await renameRequest();
  const alex = await room.add('Alex');
  const { approvalId } = await agent.call('remove_member', { memberId: alex.id });
  await (await room.admin.trusted()).ok('remove_member', { memberId: alex.id });
  const blocked = await sam.get(`/approvals/${approvalId}`);
  expect(blocked.text).toContain('can no longer be done');
  server.advance(DAY);
  const expired = await sam.get(path);
  expect(expired.text).toContain('expired without an answer');
  expect([blocked, expired].map(fingerprintOn)).toEqual([undefined, undefined]);
});

test('a batch cannot bury a new admin under an import, and every change on its card can be reached', async () => {
  const { admin } = await server.room();
  const owner = await admin.trusted();
  const details = `${'Long text. '.repeat(200)}The end`;
  const ids = [];
  for (const title of ['Blanked', 'Gone', 'Gone too'])
    ids.push((await owner.ok('create_entry', { title, details })).entry.id);
  const films = Array.from({ length: 200 }, (_, number) => `Film ${number}x`);
  const calls = [
    { action: 'import_entries', input: { csv: ['title', ...films].join('\n') } },
    { action: 'update_entry', input: { id: ids[0], clear: ['details'] } },
    { action: 'bulk_delete_entries', input: { entryIds: ids.slice(1) } },
    { action: 'add_member', input: { name: 'Eve', pin: 'eve-secret', role: 'admin' } },
  ];
  const { approvalId } = await (await admin.agent()).call('batch', { calls });
  const sam = await admin.signIn();
  let page = await sam.get(`/approvals/${approvalId}`);
  expect(/<h1.*?<\/h1>/s.exec(page.text)[0]).toMatch(/>Would add the member “Eve” as an admin/);
  expect(page.text).toMatch(/Add member.*Eve.*Remove idea.*Gone.*Change entry.*Blanked.*The end.*Film 0x/s);
  expect(page.text).toContain('name="pin"');
  let all = page.text;
  const next = () => /href="([^"]+)"[^>]*>Next/.exec(page.text)?.[1];
  while (next()) {
    page = await sam.get(next());
    all += page.text;
  }
  expect(films.filter((film) => !all.includes(film))).toEqual([]);
});

test('the card of the 26th overwrite counts the others, and links to those of every AI session', async () => {
  const { admin } = await server.room();
  const owner = await admin.trusted();
  const sessions = [await aiSession(admin), await aiSession(admin)];
  for (let number = 0; number < 26; number++) {
    const { id } = (await owner.ok('create_entry', { title: `Idea ${number}` })).entry;
    await sessions[number % 2].send(`update_entry?id=${id}`, { id, title: `Lost ${number}x` });
  }
  const sam = await admin.signIn();
  const [, link] = /<a href="([^"]+)">25 things/.exec((await sam.get('/settings/agents')).text);
  expect((await sam.get(link)).text).toMatch(/Lost 24x.*Lost 23x/s);
});
