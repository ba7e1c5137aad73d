import { beforeAll, expect, test } from 'vitest';
import { CookieClient } from '../../scripts/support/cookie-client.ts';
import { exampleFor, formFields } from '../../scripts/support/examples.ts';
import { fieldOf } from '../../src/engine/input/field-schema.ts';
import { idsFor, registry } from '../support/registry.ts';
import { checkResult } from '../support/results.ts';
import { TestAgent, TestMember } from '../support/room.ts';
import { useServer } from '../support/server.ts';
import { trackedRows } from '../support/state.ts';

const server = useServer({ now: '2027-03-10T12:00Z' });
let room;
let session;
let ids;
let before;

// One connection reached in two ways, so that even attribution and its own activity are the same on each surface.
beforeAll(async () => {
  room = await server.demo();
  ids = await idsFor(room, room.agent);
  session = await room.admin.signIn('ai');
  await session.get('/api/ai/do/create_entry');
  const sql = "UPDATE sessions SET data = json_set(data, '$.signIn.connectionId', ?) WHERE data IS NOT NULL";
  await server.store.write(() => server.store.run(sql, room.agent.connectionId));
  before = trackedRows(server);
});

const surfaces = {
  async rest(copy, action, input) {
    return new TestAgent(copy, room.agent.key).call(action.name, input);
  },
  async mcp(copy, action, input) {
    const message = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: action.name, arguments: input } };
    const response = await new TestAgent(copy, room.agent.key).post(
      message,
      { 'Content-Type': 'application/json' },
      '/api/mcp',
    );
    return (await response.json()).result.structuredContent;
  },
  async forms(copy, action, input) {
    const client = Object.assign(new CookieClient(copy.url), { cookies: new Map(session.cookies) });
    const fields = new URLSearchParams(formFields(fieldOf(action.input), input));
    const path = `/api/ai/do/${action.name}`;
    if (action.readOnly) return client.get(`${path}?${fields}`);
    fields.set('_csrf', session.csrf);
    return client.request(path, { method: 'POST', body: fields });
  },
};

/** Calls the action on a copy of the server, approves it if it waits, and gives the reply and what became of the data. */
function run(surface, action) {
  return server.onCopy(async (copy) => {
    const lastApproval = () => copy.store.value('SELECT max(id) FROM approvals');
    const earlier = lastApproval();
    const reply = await surfaces[surface](copy, action, exampleFor(action, ids));
    const waited = lastApproval() !== earlier;
    const approver = new TestMember({ server: copy }, room.admin.id);
    if (waited) {
      const approval = await approver.approve(lastApproval());
      expect(approval.status).toBe('approved');
      checkResult(action, JSON.parse(JSON.stringify(approval.reply)));
    }
    const untracked = ['SELECT hash FROM pins', 'SELECT status FROM approvals', 'SELECT revokedAt FROM connections'];
    return {
      reply,
      origin: copy.url,
      effect: { waited, rows: trackedRows(copy), untracked: untracked.map((sql) => copy.store.values(sql)) },
    };
  });
}

const comparable = ({ reply, origin }) =>
  JSON.parse(
    JSON.stringify(reply)
      .replaceAll(origin, '')
      .replace(/"durationMs":\d+/g, '"durationMs":0'),
  );
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

test.for(registry.actions)('$name does the same on REST, MCP and forms, and answers as it declares', async (action) => {
  const rest = await run('rest', action);
  const mcp = await run('mcp', action);
  const forms = await run('forms', action);

  expect(rest.reply).toMatchObject({ ok: true });
  for (const { reply } of [rest, mcp]) checkResult(action, reply);
  expect(comparable(mcp)).toEqual(comparable(rest));
  expect(forms.reply.status).toBe(rest.effect.waited ? 202 : 200);
  expect(forms.reply.text).toContain(escaped(rest.reply.preview?.summary ?? rest.reply.summary));
  if (rest.reply.hint)
    expect(forms.reply.text).toContain(escaped(rest.reply.hint).replaceAll(rest.origin, forms.origin));
  const shown = forms.reply.text.toLowerCase().replaceAll(' ', '');
  for (const field of Object.keys(rest.reply.result ?? {}))
    expect(shown).toMatch(new RegExp(`<(h2|dt)>${field.toLowerCase()}<`));
  expect(mcp.effect).toEqual(rest.effect);
  expect(forms.effect).toEqual(rest.effect);
  if (action.readOnly) expect(rest.effect.rows).toEqual(before);
  else if (!action.undo.whyNot) expect(rest.effect.rows).not.toEqual(before);
});
