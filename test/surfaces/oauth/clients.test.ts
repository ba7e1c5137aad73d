import { once } from 'node:events';
import { createServer } from 'node:http';
import * as current from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { CookieClient } from '../../../scripts/support/cookie-client.ts';
import { HOUR } from '../../../src/lib/time/durations.ts';
import { expectSound, signIn, useBrowser } from '../../support/browser.ts';
import { ownServer, useServer } from '../../support/server.ts';
import { App, grantsOf } from './app.ts';

const server = useServer();
const browser = useBrowser(server);

// The app's own site: where the browser returns to, and where its metadata documents are.
const PUBLISHER = 'https://app.example';
const documents = new Map();
const userAgents = new Map();
const site = createServer((req, res) => {
  const document = documents.get(req.url) ?? 'Back in the app';
  userAgents.set(req.url, req.headers['user-agent']);
  if (typeof document === 'number') res.writeHead(document).end();
  else res.end(document);
});
let siteUrl;

beforeAll(async () => {
  await once(site.listen(0, '127.0.0.1'), 'listening');
  siteUrl = `http://127.0.0.1:${(site.address() as { port: number }).port}`;
  const realFetch = fetch;
  vi.stubGlobal('fetch', (input, init) => {
    const url = String(input.url ?? input);
    if (url.startsWith('http://127.0.0.1:')) return realFetch(input, init);
    if (!url.startsWith(PUBLISHER)) throw new Error(`No test may fetch ${url}.`);
    if (!init.dispatcher) throw new Error('The guard against private addresses is missing.');
    return realFetch(url.replace(PUBLISHER, siteUrl), { headers: init.headers });
  });
});
afterAll(() => {
  vi.unstubAllGlobals();
  site.close();
});

/** Publishes a document with the kinds of extras that real ones have. Gives its address. */
function publish(path, changes = {}) {
  const document = {
    client_id: PUBLISHER + path,
    client_name: 'Notes',
    redirect_uris: ['http://127.0.0.1/callback'],
    grant_types: ['authorization_code', 'refresh_token', 'urn:ietf:params:oauth:grant-type:jwt-bearer'],
    token_endpoint_auth_method: 'private_key_jwt',
    token_endpoint_auth_methods_supported: ['none', 'private_key_jwt'],
    jwks_uri: `${PUBLISHER}/keys.json`,
  };
  documents.set(path, JSON.stringify({ ...document, ...changes }));
  return PUBLISHER + path;
}

/** What an MCP client asks its host application to keep. */
function keyring(clientMetadataUrl) {
  const redirectUrl = `${siteUrl}/callback`;
  const kept = { client: undefined, tokens: undefined, verifier: '', url: undefined, discovery: undefined };
  const authProvider = {
    redirectUrl,
    clientMetadataUrl,
    clientMetadata: { client_name: 'Notes', redirect_uris: [redirectUrl] },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void Object.assign(kept, { client }),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void Object.assign(kept, { tokens }),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void Object.assign(kept, { verifier }),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void Object.assign(kept, { discovery }),
    redirectToAuthorization: (url) => void Object.assign(kept, { url }),
  };
  return { kept, authProvider };
}

describe.each([
  ['@modelcontextprotocol/client', current],
  ['@modelcontextprotocol/sdk', { Client, StreamableHTTPClientTransport } as unknown as typeof current],
])('%s, given only the address', (_name, sdk) => {
  test.each(['registration', 'a metadata document'])('connects by %s, refreshes and revokes', async (way) => {
    const { admin } = await server.room();
    const document = way === 'registration' ? undefined : publish('/client.json');
    const { kept, authProvider } = keyring(document);
    const transport = () => new sdk.StreamableHTTPClientTransport(new URL(`${server.url}/api/mcp`), { authProvider });
    const newClient = () => new sdk.Client({ name: 'notes', version: '1' });
    const first = transport();
    await expect(newClient().connect(first)).rejects.toThrow(/unauthorized/i);
    expect(kept.client.client_id.startsWith(PUBLISHER)).toBe(document !== undefined);

    const page = await browser.open({ script: false });
    await page.goto(kept.url.href);
    await page.getByText('Sign in to connect “Notes”').waitFor();
    await signIn(page, admin);
    await page.getByRole('heading', { name: 'Connect Notes?' }).waitFor();
    await page.getByLabel('Your PIN').fill(admin.pin);
    await page.getByRole('button', { name: 'Allow' }).click();
    await page.waitForURL(`${siteUrl}/callback?*`);
    const returned = new URL(page.url()).searchParams;
    await first.finishAuth(returned.get('code'), returned.get('iss'));

    const client = newClient();
    await client.connect(transport());
    const whoami = async () => (await client.callTool({ name: 'whoami', arguments: {} })).structuredContent;
    expect(await whoami()).toMatchObject({ summary: expect.stringContaining('Sam') });
    const before = kept.tokens;
    server.advance(HOUR);
    expect(await whoami()).toMatchObject({ ok: true });
    expect(kept.tokens.refresh_token).not.toBe(before.refresh_token);

    await new App(server, kept.client.client_id).post('/oauth/revoke', { token: kept.tokens.refresh_token });
    await expect(whoami()).rejects.toThrow();
    expect(grantsOf(admin)).toMatchObject([{ name: 'Notes', revokedAt: expect.any(Number) }]);
    await client.close();
  });
});

test.each([
  ['is not JSON', () => `${PUBLISHER}/missing.json`],
  ['names another client', () => publish('/other.json', { client_id: `${PUBLISHER}/client.json` })],
  ['is too long', () => publish('/long.json', { padding: 'x'.repeat(20_000) })],
])('a metadata document that %s gets a clear page', async (_fault, clientId) => {
  const app = new App(server, clientId(), `${siteUrl}/callback`);
  const { status, text } = await new CookieClient(server.url).get(app.authorizePath());
  expect(status).toBe(400);
  expect(text).toContain('its description could not be read');
});

test('a metadata document that is forbidden gives a log line and a page that name the way out', async () => {
  documents.set('/forbidden.json', 403);
  const app = new App(server, `${PUBLISHER}/forbidden.json`, `${siteUrl}/callback`);
  const { text } = await new CookieClient(server.url).get(app.authorizePath());
  const advice = /app\.example answered this server with status 403.*OURLIST_OAUTH_DOCUMENTS=off/;
  expect(text).toMatch(advice);
  expect(server.logs.join('\n')).toMatch(advice);
  expect(userAgents.get('/forbidden.json')).toMatch(/^Ourlist\//);
});

test('with documents switched off, the server does not offer them', async () => {
  const other = await ownServer({ env: { OURLIST_OAUTH_DOCUMENTS: 'off' } });
  const { text } = await new CookieClient(other.url).get('/.well-known/oauth-authorization-server');
  expect(JSON.parse(text).client_id_metadata_document_supported).toBe(false);
});

test('the last good copy of a document stands in while it is forbidden, but not once it is withdrawn', async () => {
  const { admin } = await server.room();
  const app = new App(server, publish('/flaky.json'), `${siteUrl}/callback`);
  await app.connect(admin);
  documents.set('/flaky.json', 403);
  await server.restart();
  expect(await app.status(await app.connect(admin))).toBe(200);
  documents.set('/flaky.json', 410);
  await server.restart();
  expect((await new CookieClient(server.url).get(app.authorizePath())).status).toBe(400);
});

test('an app goes on refreshing while its metadata document is gone', async () => {
  const { admin } = await server.room();
  const app = new App(server, publish('/brief.json'), `${siteUrl}/callback`);
  const tokens = await app.connect(admin);
  documents.delete('/brief.json');
  await server.restart();
  expect(await new App(server, publish('/rival.json')).refresh(tokens)).toMatchObject({ error: 'invalid_grant' });
  expect(await app.status(await app.refresh(tokens))).toBe(200);
});

test('the consent page is sound, shows a name as text, and saying no needs no PIN', async () => {
  const { admin } = await server.room();
  const name = `<b>Notes</b>${'W'.repeat(45)}`;
  const app = new App(server, publish('/named.json', { client_name: name }), `${siteUrl}/callback`);
  const page = await browser.as(admin);
  await page.goto(app.authorizePath());
  expect(await page.locator('h1').textContent()).toBe(`Connect ${name}?`);
  expect(await page.locator('.facts').textContent()).toContain('Published byapp.example');
  await expectSound(page);
  await page.getByRole('button', { name: 'Say no' }).click();
  await page.waitForURL(`${siteUrl}/callback?error=access_denied*`);
});

test('“Disconnect” in Settings ends the app’s tokens', async () => {
  const { admin } = await server.room();
  const app = await App.register(server);
  const tokens = await app.connect(admin);
  const page = await browser.as(admin, { script: false });
  await page.goto('/settings/agents');
  await page.getByRole('button', { name: 'Disconnect Notes' }).click();
  await page.getByText('Disconnected Notes').waitFor();
  expect([await app.status(tokens), (await app.refresh(tokens)).error]).toEqual([401, 'invalid_grant']);
});
