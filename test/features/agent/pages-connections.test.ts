import { expect, test } from 'vitest';
import { CookieClient } from '../../../scripts/support/cookie-client.ts';
import { createConnection } from '../../../src/engine/access/connections.ts';
import { exportAgents } from '../../../src/features/agent/export.ts';
import { DAY } from '../../../src/lib/time/durations.ts';
import { TestAgent } from '../../support/room.ts';
import { useServer } from '../../support/server.ts';
import { tablesHolding } from '../../support/state.ts';

const server = useServer();
const pathOf = ({ connectionId }) => `/settings/agents/connections/${connectionId}`;
const works = async (agent) => (await agent.call('whoami')).ok;

async function signedIn() {
  const room = await server.room();
  return { room, pin: room.admin.pin, sam: await room.admin.signIn() };
}

async function newKey(client, fields) {
  await client.get('/settings/agents/new-key');
  const page = await client.post('/settings/agents/new-key', { name: 'Claude', ...fields });
  const key = /olt_\w{20,}/.exec(page.text)?.[0];
  return { page, key, agent: new TestAgent(server, key) };
}

test('a key takes the PIN, is read-only by default, and is kept nowhere', async () => {
  const { sam, pin } = await signedIn();
  const refused = await newKey(sam, { pin: 'not-my-pin' });
  expect([refused.page.status, refused.key]).toEqual([400, undefined]);
  expect(refused.page.text).toContain('value="Claude"');
  expect(refused.page.text).not.toContain('not-my-pin');

  const { page, key, agent } = await newKey(sam, { pin });
  expect(page.text).toContain('claude mcp add');
  expect((await agent.ok('whoami')).scopes.filter((scope) => !scope.endsWith('read'))).toEqual([]);
  expect((await sam.get('/settings/agents')).text).not.toContain(key);
  expect([...tablesHolding(server, key), ...tablesHolding(server, pin)]).toEqual([]);
});

test('the form for a key names just those features that leaving out does not hide', async () => {
  const { sam, pin } = await signedIn();
  const [, named] = /Whatever you choose, it can read ([^<]+)/.exec((await sam.get('/settings/agents/new-key')).text);
  const optional = server.engine.registry.features.filter((feature) => feature.optional && feature.actions.length > 0);
  const { agent } = await newKey(sam, { preset: 'full', without: optional.map(({ name }) => name), pin });
  for (const { title, actions } of optional) {
    const { name, example } = actions.find((action) => action.readOnly);
    const { error } = await agent.call(name, example);
    expect(named.includes(title), title).toBe(error?.code !== 'missing_scope');
  }
});

test('a key has the settings that were chosen, and they can be changed with the PIN', async () => {
  const { sam, pin } = await signedIn();
  const chosen = {
    preset: 'standard',
    without: 'habits',
    scopes: 'room:write',
    autonomy: 'suggest',
    autoApprove: ['bulk'],
  };
  const { agent } = await newKey(sam, { ...chosen, rate: 90, expiresInDays: 7, pin });
  const made = await agent.ok('whoami');
  expect(made).toMatchObject({ autonomy: 'suggest', autoApprove: ['bulk'], limits: { callsPerMinute: 90 } });
  expect(made.scopes.toSorted()).toEqual(
    [...server.engine.registry.presetScopes('standard', ['habits']), 'room:write'].sort(),
  );
  expect(Math.round((Date.parse(made.connection.expiresAt) - server.now()) / DAY)).toBe(7);

  const path = pathOf({ connectionId: made.connection.id });
  const edit = { name: 'Helper', autonomy: 'auto', scopes: 'security', expiresInDays: '' };
  expect((await sam.post(path, edit)).status).toBe(400);
  expect((await sam.post(path, { ...edit, scopes: 'everything', pin })).status).toBe(400);
  expect(await agent.ok('whoami')).toEqual(made);
  await sam.post(path, { ...edit, pin });
  const connection = { ...made.connection, name: 'Helper' };
  expect(await agent.ok('whoami')).toMatchObject({ connection, scopes: ['read', 'security'], autoApprove: [] });
});

test('an AI PIN signs in only as an AI, until it is revoked', async () => {
  const { room, sam, pin } = await signedIn();
  const page = await sam.post('/settings/agents/new-ai-pin', { name: 'ChatGPT', pin });
  const aiPin = /<code>(\w{4}-\w{4}-\w{4})</.exec(page.text)[1];
  const signIn = () => new CookieClient(server.url).post('/login', { code: room.code, pin: aiPin });
  const choice = await signIn();
  expect(choice.path).toBe('/choose');
  expect(choice.text).not.toContain('value="human"');
  expect(tablesHolding(server, aiPin)).toEqual([]);
  await sam.post(/action="([^"]+\/revoke)"/.exec((await sam.get('/settings/agents')).text)[1]);
  expect((await signIn()).status).toBe(401);
});

test('an admin sees and revokes others’ agents but nothing private, and a member only their own', async () => {
  const { room, sam, pin } = await signedIn();
  const alex = await room.add('Alex');
  const [samsAgent, alexsAgent] = [await room.admin.trusted({ name: 'Butler' }), await alex.trusted()];
  await samsAgent.ok('update_room', { name: 'Castle' });
  await alexsAgent.ok('update_member', { memberId: alex.id, timezone: 'Asia/Tokyo' });
  await alexsAgent.ok('submit_feedback', { text: 'A secret', category: 'other' });

  const filtered = `/settings/agents/activity?connection=${alexsAgent.connectionId}`;
  for (const path of ['/settings/agents/activity', filtered, `${pathOf(alexsAgent)}/undo`]) {
    const { text } = await sam.get(path);
    expect(text).toContain('Asia/Tokyo');
    expect(text).not.toMatch(/A secret|the feedback/);
  }
  const exported = JSON.stringify(exportAgents(room.admin.ctx));
  expect(exported).toContain('Butler');
  expect(exported).not.toMatch(/feedback|keyHash/);

  const asAlex = await alex.signIn();
  const own = await asAlex.get('/settings/agents');
  expect(own.text).toContain('A secret');
  expect(own.text).not.toContain('Butler');

  for (const outsider of [asAlex, await (await server.room()).admin.signIn()]) {
    expect((await outsider.get(pathOf(samsAgent))).status).toBe(404);
    expect((await outsider.post(`${pathOf(samsAgent)}/revoke`)).status).toBe(404);
  }
  expect((await sam.post(pathOf(alexsAgent), { name: 'Mine', pin })).status).toBe(403);
  await sam.post(`${pathOf(alexsAgent)}/revoke`);
  expect([await works(samsAgent), await works(alexsAgent)]).toEqual([true, false]);
});

test('activity is paged without gaps, and shows refusals and reads', async () => {
  const { room, sam } = await signedIn();
  const agent = await room.admin.trusted();
  const ids = [];
  for (let number = 0; number < 25; number++)
    ids.unshift((await agent.call('update_room', { name: `Room ${number}` })).activityId);
  const shown = ({ text }) => [...text.matchAll(/id="activity-(\d+)"/g)].map(([, id]) => Number(id));
  const first = await sam.get('/settings/agents/activity');
  const second = await sam.get(/href="([^"]+before=\d+)"/.exec(first.text)[1]);
  expect([...shown(first), ...shown(second)]).toEqual(ids);

  await agent.call('update_room', { currency: 'XYZ' });
  await agent.ok('list_members');
  const filtered = `/settings/agents/activity?connection=${agent.connectionId}`;
  expect((await sam.get(filtered)).text).toContain('Refused');
  expect((await sam.get(`${filtered}&reads=true`)).text).toContain('List members');
});

test('an action is switched off freely, and back on only with the PIN', async () => {
  const { room, sam, pin } = await signedIn();
  const agent = await room.admin.agent();
  const outcome = async () => (await agent.call('get_room')).error?.code ?? 'done';
  await sam.post('/settings/agents/actions', { off: 'get_room' });
  expect(await outcome()).toBe('action_disabled');
  await sam.post('/settings/agents/actions', { off: 'list_members' });
  expect(await outcome()).toBe('action_disabled');
  await sam.post('/settings/agents/actions', { pin });
  expect(await outcome()).toBe('done');
});

test.each(['the switch', 'Revoke'])('%s ends the browser agent, and only the PIN brings it back', async (how) => {
  const { room, sam, pin } = await signedIn();
  const memberId = room.admin.id;
  const connectionId = await server.store.write(() =>
    createConnection(server.engine, { memberId, kind: 'browser', name: 'Browser agent' }),
  );
  const isOn = () => server.store.find('accounts', { memberId }).browserAgents;
  await sam.post(how === 'Revoke' ? `${pathOf({ connectionId })}/revoke` : '/settings/agents/browser/off');
  expect(server.store.find('connections', { id: connectionId }).revokedAt).not.toBeNull();
  await sam.post('/settings/agents/browser/on');
  expect(isOn()).toBe(0);
  await sam.post('/settings/agents/browser/on', { pin });
  expect(isOn()).toBe(1);
});
