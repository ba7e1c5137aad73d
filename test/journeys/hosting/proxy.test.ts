import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { connectionSnippets } from '../../../src/domain/snippets.ts';
import { useMailbox } from '../../features/login/mailbox.ts';
import { signIn, useBrowser } from '../../support/browser.ts';
import { ownServer } from '../../support/server.ts';
import { freePort, need, startCaddy } from './programs.ts';

const box = useMailbox();
const browser = useBrowser({});

async function behindCaddy(context, env = {}) {
  need(context, 'caddy');
  const port = await freePort();
  const origin = `https://localhost:${port}`;
  const server = await ownServer({ env: { OURLIST_URL: origin, ...env } });
  const certificate = await startCaddy(port, server.running.port);
  const warnings = () => server.logs.filter((line) => line.includes('OURLIST_TRUST_PROXY'));
  return { server, origin, certificate, warnings, room: await server.room() };
}

test('with only OURLIST_URL, a person signs in and approves what an MCP client asks', async (context) => {
  const { server, origin, certificate, warnings, room } = await behindCaddy(context);
  const { key } = await room.admin.agent();
  const snippet = connectionSnippets(origin, key).find(({ label }) => label.startsWith('mcp-remote'));
  const printed = JSON.parse(snippet.text).mcpServers.ourlist;
  const env = { ...printed.env, MCP_REMOTE_CONFIG_DIR: server.folder, NODE_EXTRA_CA_CERTS: certificate };
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ ...printed, env, stderr: 'ignore' }));
  onTestFinished(() => client.close());
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;
  const { approvalUrl } = await call('add_member', { name: 'Alex', pin: 'alex-secret' });
  expect(new URL(approvalUrl).origin).toBe(origin);

  const page = await browser.open({ baseURL: origin, ignoreHTTPSErrors: true, script: false });
  expect((await page.goto(approvalUrl)).headers()).toHaveProperty('strict-transport-security');
  await signIn(page, room.admin);
  await page.getByLabel('Your PIN').fill(room.admin.pin);
  await page.getByRole('button', { name: 'Approve' }).click();
  await expect.poll(async () => JSON.stringify(await call('list_members', {}))).toContain('Alex');
  expect((await page.context().cookies()).map(({ secure }) => secure)).toEqual([true, true]);

  const challenge = (await page.request.post('/api/mcp', { data: {} })).headers()['www-authenticate'];
  const metadata = await page.request.get(/resource_metadata="([^"]+)"/.exec(challenge)[1]);
  expect((await metadata.json()).resource).toBe(`${origin}/api/mcp`);
  expect(warnings()).toHaveLength(1);
});

test('a trusted proxy keeps visitors apart, and a mailed link has the public address', async (context) => {
  const env = { OURLIST_TRUST_PROXY: 'loopback', OURLIST_SMTP_URL: await box.url(), OURLIST_SIGNUP: 'open' };
  const { origin, certificate, warnings, room } = await behindCaddy(context, env);
  context.skip(process.platform !== 'linux', 'Only Linux has more than one loopback address.');
  let forged = 0;
  async function post(localAddress, path, fields) {
    const headers = { 'X-Forwarded-For': `192.0.2.${++forged}` };
    const options = { method: 'POST', ca: readFileSync(certificate), family: 4, localAddress, headers, agent: false };
    const [response] = await once(request(origin + path, options).end(String(new URLSearchParams(fields))), 'response');
    return response.resume().statusCode;
  }

  const { code, pin } = room.admin;
  for (let i = 0; i < 5; i++) expect(await post('127.0.0.2', '/login', { code, pin: 'wrong-pin' })).toBe(401);
  expect(await post('127.0.0.2', '/login', { code, pin })).toBe(429);
  expect(await post('127.0.0.3', '/login', { code, pin })).toBe(303);

  await post('127.0.0.3', '/login/email', { email: 'sam@example.com' });
  expect((await box.link('sam@example.com')).url.origin).toBe(origin);
  expect(warnings()).toEqual([]);
});
