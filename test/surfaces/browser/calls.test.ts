import { describe, expect, test } from 'vitest';
import { CookieClient } from '../../../scripts/support/cookie-client.ts';
import { updateConnection } from '../../../src/engine/access/connections.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

async function call(tab, action, input = {}, csrf = tab.csrf) {
  const headers = { 'Content-Type': 'application/json', 'X-CSRF-Token': csrf };
  const body = JSON.stringify({ action, input });
  return JSON.parse((await tab.request('/api/browser/call', { method: 'POST', headers, body })).text);
}

async function scriptOf(tab, path = '/settings/agents') {
  return /\/api\/browser\/tools\.js[^"]*/.exec((await tab.get(path)).text)?.[0];
}

async function setUp() {
  const room = await server.room();
  return { room, admin: room.admin, tab: await room.admin.signIn() };
}

const connectionsOf = ({ id }) =>
  server.store.all("SELECT * FROM connections WHERE kind = 'browser' AND memberId = ?", id);

test('a member’s tabs share one connection, made by the first call', async () => {
  const { admin, tab } = await setUp();
  await tab.get(await scriptOf(tab));
  expect(connectionsOf(admin)).toEqual([]);
  const other = await admin.signIn();
  const replies = await Promise.all([tab, other, tab].map((each) => call(each, 'whoami')));
  expect(replies.map(({ ok }) => ok)).toEqual([true, true, true]);
  expect(connectionsOf(admin)).toMatchObject([{ name: 'Browser agent', autoApprove: '[]', rate: 60 }]);
});

test('the tools that delete or reach another person are consequential', async () => {
  const { tab } = await setUp();
  const tools = JSON.parse(/offer\((\[.*\]), "/.exec((await tab.get(await scriptOf(tab))).text)[1]);
  const marked = tools.filter(({ annotations }) => annotations.consequentialHint).map(({ name }) => name);
  const reaching = ['send_message', 'create_event', 'update_event', 'create_request', 'respond', 'add_contact'];
  expect(marked).toEqual(
    expect.arrayContaining(['delete_entry', 'delete_task', 'remove_member', 'batch', ...reaching]),
  );
  expect(marked.filter((name) => ['create_task', 'create_entry', 'get_room'].includes(name))).toEqual([]);
});

test('a call takes a person’s sign-in and its CSRF token', async () => {
  const { admin, tab } = await setUp();
  const ai = await admin.signIn('ai');
  expect(await scriptOf(ai, '/api/ai/')).toBeUndefined();
  const replies = [
    await call(tab, 'whoami', {}, 'wrong'),
    await call(ai, 'whoami'),
    await call(new CookieClient(server.url), 'whoami'),
  ];
  expect(replies.map(({ error }) => error.status)).toEqual([403, 403, 401]);
  expect(replies[1].error.message).toContain('where a person is signed in');
  expect(connectionsOf(admin)).toEqual([]);
});

test('the agent cannot shed its limits by revoking itself', async () => {
  const { admin, tab } = await setUp();
  await call(tab, 'whoami');
  await server.store.write(() => updateConnection(server.engine, connectionsOf(admin)[0].id, { autonomy: 'confirm' }));
  expect((await call(tab, 'revoke_this_token', { confirm: true })).status).toBe('done');
  expect((await call(tab, 'whoami')).error.code).toBe('action_disabled');
  await server.store.write(() => server.store.update('accounts', { memberId: admin.id }, { browserAgents: true }));
  expect((await call(tab, 'update_room', { name: 'Mine' })).status).toBe('pending_approval');
});

test('switched off, no page has the script and calls are refused, until the PIN is given', async () => {
  const { admin, tab } = await setUp();
  await call(tab, 'whoami');
  await tab.post('/settings/agents/browser/off');
  await tab.post('/settings/agents/browser/on');
  expect(await scriptOf(tab)).toBeUndefined();
  expect((await call(tab, 'whoami')).error.code).toBe('action_disabled');
  await tab.post('/settings/agents/browser/on', { pin: admin.pin });
  expect((await call(tab, 'whoami')).ok).toBe(true);
});

describe('an action that is switched off', () => {
  const switchOff = (tab, off) => tab.post('/settings/agents/actions', { off });

  test('leaves the page’s tools, which a browser may keep only while they are current', async () => {
    const { tab } = await setUp();
    const before = await scriptOf(tab);
    const whole = await tab.request(before);
    expect(whole.text).toContain('"name":"update_room"');
    expect(whole.headers.get('cache-control')).toMatch(/^private.*immutable/);
    await switchOff(tab, 'update_room');
    const after = await scriptOf(tab);
    expect(after).not.toBe(before);
    expect((await tab.request(after)).text).not.toContain('"name":"update_room"');
    expect((await tab.request(before)).headers.get('cache-control')).toBe('no-store');
  });

  test('leaves the listings of MCP and of the forms, for that member alone', async () => {
    const { room, admin, tab } = await setUp();
    const listings = async (member) => {
      const accept = { Accept: 'application/json, text/event-stream', 'Content-Type': 'application/json' };
      const tools = await (await member.agent()).post(
        { jsonrpc: '2.0', id: 1, method: 'tools/list' },
        accept,
        '/api/mcp',
      );
      const { text } = await (await member.signIn('ai')).get('/api/ai/actions');
      return [(await tools.text()).includes('"name":"update_room"'), text.includes('/update_room')];
    };
    await switchOff(tab, 'update_room');
    expect(await listings(admin)).toEqual([false, false]);
    expect(await listings(await room.add('Alex', { role: 'admin' }))).toEqual([true, true]);
  });

  test('is refused alone, in a batch and in a request that was already waiting', async () => {
    const { admin, tab } = await setUp();
    const cautious = await admin.agent({ autonomy: 'confirm' });
    const rename = { action: 'update_room', input: { name: 'Mine' } };
    const waiting = [
      await cautious.call(rename.action, rename.input),
      await cautious.call('batch', { calls: [rename] }),
    ];
    await switchOff(tab, rename.action);
    const refusal = { error: { code: 'action_disabled' } };
    expect(await call(tab, rename.action, rename.input)).toMatchObject(refusal);
    expect(await call(tab, 'batch', { calls: [rename] })).toMatchObject(refusal);
    for (const { approvalId } of waiting) {
      expect(await admin.approve(approvalId)).toMatchObject({ status: 'failed', reply: refusal });
    }
    expect(admin.ctx.room.name).toBe('Home');
  });
});
