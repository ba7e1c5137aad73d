import { request } from 'node:http';
import { describe, expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { MODERN, rawClient } from './client.ts';

const server = useServer();
const connect = async (settings = {}) => rawClient(await (await server.room()).admin.agent(settings));
const whoami = { name: 'whoami' };

describe('the transport', () => {
  test.each(['2025-03-26', '2025-06-18', '2025-11-25'])('shakes hands on revision %s', async (revision) => {
    const mcp = await connect();
    expect(await mcp.initialize(revision)).toMatchObject({
      protocolVersion: revision,
      capabilities: { tools: {}, prompts: {} },
    });
    expect((await mcp.post({ jsonrpc: '2.0', method: 'notifications/initialized' })).status).toBe(202);
    const response = await mcp.send('tools/call', whoami, { 'MCP-Protocol-Version': revision });
    expect((await response.json()).result.structuredContent.ok).toBe(true);
  });

  test.each(['application/json', '*/*', 'text/event-stream', undefined])('serves Accept: %s', async (accept) => {
    const { key } = await (await server.room()).admin.agent();
    // fetch would add an Accept header of its own.
    const headers = { Authorization: `Bearer ${key}`, ...(accept && { Accept: accept }) };
    for (const method of ['ping', 'tools/list']) {
      const response = await new Promise((resolve) =>
        request(`${server.url}/api/mcp/`, { method: 'POST', headers }, resolve).end(
          JSON.stringify({ jsonrpc: '2.0', id: 1, method }),
        ),
      );
      expect([response.resume().statusCode, response.headers['content-type']]).toEqual([
        200,
        'application/json; charset=utf-8',
      ]);
    }
  });

  test('ignores a session id from before a restart', async () => {
    const mcp = await connect();
    await mcp.initialize();
    await server.restart();
    const response = await mcp.send('tools/call', whoami, { 'Mcp-Session-Id': 'from-before' });
    expect((await response.json()).result.isError).toBe(false);
  });

  test.each([
    ['malformed JSON', '{"jsonrpc":', 400, -32700, /not valid JSON/],
    ['an empty body', '', 400, -32700, /empty/],
    ['bytes that are not UTF-8', Buffer.from('{"title":"Caf\xe9"}', 'latin1'), 400, -32700, /UTF-8/],
    ['a body over the limit', `"${'x'.repeat(1_100_000)}"`, 413, -32600, /1 MB/],
    ['null', 'null', 400, -32600, /JSON-RPC/],
    ['a message that is not JSON-RPC', { method: 'tools/list', id: 1 }, 400, -32600, /JSON-RPC/],
    ['an empty batch', [], 400, -32600, /batch/],
    ['a batch with no message in it', [{ jsonrpc: '2.0', id: 1, method: 'ping' }, 5], 400, -32600, /batch/],
    ['an unknown method', { jsonrpc: '2.0', id: 1, method: 'resources/list' }, 200, -32601, /not found/],
    ['a call without a name', { jsonrpc: '2.0', id: 1, method: 'tools/call', params: {} }, 200, -32602, /name/],
  ])('answers %s with a JSON-RPC error', async (_name, body, status, code, message) => {
    const response = await (await connect()).post(body);
    expect([response.status, (await response.json()).error]).toMatchObject([
      status,
      { code, message: expect.stringMatching(message) },
    ]);
  });

  test('answers a batch of revision 2025-03-26, each call within the limit', async () => {
    const calls = [1, 2, 3].map((id) => ({ jsonrpc: '2.0', id, method: 'tools/call', params: whoami }));
    const replies = await (await (await connect({ rate: 2 })).post(calls)).json();
    expect(replies.map(({ id, result }) => [id, result.isError])).toEqual([
      [1, false],
      [2, false],
      [3, true],
    ]);
  });

  test('keeps apart clients that use the same request id at once', async () => {
    const names = ['Ann', 'Bo', 'Cy', 'Di'];
    const clients = await Promise.all(
      names.map(async (name) => rawClient(await (await server.room({ name })).admin.agent())),
    );
    const replies = await Promise.all(clients.map((mcp, at) => mcp.call('update_room', { name: `${names[at]}'s` })));
    expect(replies.map(({ result }) => result.room.name)).toEqual(names.map((name) => `${name}'s`));
  });

  test('answers a batch that cancels its own call', async () => {
    const response = await (await connect()).post([
      { jsonrpc: '2.0', id: 1, method: 'tools/call', params: whoami },
      { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } },
    ]);
    expect(await response.text()).toContain('You act for Sam');
  });

  test.each(['GET', 'DELETE'])('refuses %s', async (method) => {
    const response = await fetch(`${server.url}/api/mcp`, { method });
    expect([response.status, response.headers.get('allow')]).toEqual([405, 'POST']);
  });

  test('refuses an unknown 2025 revision', async () => {
    const response = await (await connect()).send('tools/list', {}, { 'MCP-Protocol-Version': '2025-01-01' });
    expect(response.status).toBe(400);
  });
});

describe(`revision ${MODERN}`, () => {
  test('discovers the server and its instructions', async () => {
    const { result } = await (await (await connect()).sendModern('server/discover')).json();
    expect(result).toMatchObject({ supportedVersions: [MODERN], instructions: expect.stringContaining('Ourlist') });
  });

  test("marks a list of tools as this connection's alone", async () => {
    const { result } = await (await (await connect()).sendModern('tools/list')).json();
    expect(result).toMatchObject({ resultType: 'complete', cacheScope: 'private' });
  });

  test.each([
    whoami,
    { name: 'get_entry', arguments: { id: 404 } },
    { name: 'no_such_tool' },
    { name: 'whoami', arguments: [1] },
    { name: 'whoami', requestState: 5 },
  ])('answers %o alike when the name is encoded', async (params) => {
    const mcp = await connect();
    const answer = async (headers) => {
      const response = await mcp.sendModern('tools/call', params, headers);
      return [response.status, await response.json()];
    };
    expect(await answer({ 'Mcp-Name': `=?base64?${btoa(params.name)}?=` })).toEqual(await answer());
  });

  test.each([
    { 'Mcp-Name': 'get_room' },
    { 'Mcp-Name': undefined },
    { 'Mcp-Method': 'tools/list' },
    { 'Mcp-Method': undefined },
    { 'MCP-Protocol-Version': '2025-11-25' },
    { 'MCP-Protocol-Version': undefined },
  ])('refuses the header %o', async (headers) => {
    const response = await (await connect()).sendModern('tools/call', whoami, headers);
    expect([response.status, (await response.json()).error.code]).toEqual([400, -32020]);
  });

  test("refuses a request that leaves out the client's capabilities", async () => {
    const params = { ...whoami, _meta: { 'io.modelcontextprotocol/protocolVersion': MODERN } };
    const headers = { 'MCP-Protocol-Version': MODERN, 'Mcp-Method': 'tools/call', 'Mcp-Name': 'whoami' };
    const response = await (await connect()).send('tools/call', params, headers);
    expect([response.status, (await response.json()).error.code]).toEqual([400, -32602]);
  });

  test.each(['tools/list', 'tools/call'])('names what it supports to %s in a later revision', async (method) => {
    const response = await (await connect()).sendModern(method, whoami, {}, '2099-01-01');
    expect([response.status, (await response.json()).error.data.supported]).toEqual([400, [MODERN]]);
  });

  test('acknowledges a subscription to nothing, and ends it', async () => {
    const response = await (await connect()).sendModern('subscriptions/listen', {
      notifications: { toolsListChanged: true },
    });
    expect(response.headers.get('content-type')).toBe('text/event-stream');
    expect(await response.text()).toMatch(/acknowledged.*"notifications":\{\}.*"complete"/s);
  });
});

describe('access', () => {
  const challenge = async (headers) => {
    const response = await fetch(`${server.url}/api/mcp`, { method: 'POST', headers });
    expect(response.status).toBe(401);
    return response.headers.get('www-authenticate');
  };

  test.each([{}, { Authorization: 'Bearer stale-token' }])('points %o to OAuth', async (headers) => {
    expect(await challenge(headers)).toBe(
      `Bearer error="invalid_token", resource_metadata="${server.url}/.well-known/oauth-protected-resource/api/mcp", scope="read write"`,
    );
  });

  test('says why a key failed, and offers no sign-in', async () => {
    const { key } = await (await server.room()).admin.agent({ expiresAt: 1 });
    expect(await challenge({ Authorization: `Bearer ${key}` })).toBe(
      'Bearer error="invalid_token", error_description="This key has expired."',
    );
  });

  test('serves its own origin and the chat apps, and no other', async () => {
    const mcp = await connect();
    const status = async (Origin) => (await mcp.send('ping', {}, { Origin })).status;
    for (const origin of [server.url, 'https://claude.ai', 'https://chatgpt.com'])
      expect(await status(origin)).toBe(200);
    for (const origin of ['null', 'http://claude.ai', 'https://claude.ai.example.com', 'http://127.0.0.1:1'])
      expect(await status(origin)).toBe(403);
  });

  test("answers a chat app's preflight", async () => {
    const headers = { Origin: 'https://claude.ai' };
    const response = await fetch(`${server.url}/api/mcp`, { method: 'OPTIONS', headers });
    expect([response.status, response.headers.get('access-control-allow-origin')]).toEqual([204, headers.Origin]);
  });

  test('tells the limit on every reply, and spends it only on calls', async () => {
    const mcp = await connect({ rate: 2 });
    const remaining = async (response) => (await response).headers.get('ratelimit-remaining');
    expect(await remaining(mcp.send('tools/call', whoami))).toBe('1');
    for (const body of [
      '{',
      { jsonrpc: '2.0', id: 1, method: 'ping' },
      { jsonrpc: '2.0', id: 1, method: 'tools/list' },
    ])
      expect(await remaining(mcp.post(body))).toBe('1');
    expect(await remaining(mcp.send('tools/call', whoami))).toBe('0');
    const refused = await mcp.send('tools/call', whoami);
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await refused.json()).result.structuredContent.error.code).toBe('rate_limited');
  });
});
