import { describe, expect, test } from 'vitest';
import { CookieClient } from '../../../scripts/support/cookie-client.ts';
import { createAiPin } from '../../../src/auth/pins.ts';
import { HOUR } from '../../../src/lib/time/durations.ts';
import { ownServer, useServer } from '../../support/server.ts';
import { App, CALLBACK, grantsOf } from './app.ts';

const server = useServer();
const json = async (path) => (await fetch(server.url + path)).json();

test('the metadata names the resource, its issuer and what that supports', async () => {
  const resource = await json('/.well-known/oauth-protected-resource');
  expect(resource).toMatchObject({ resource: `${server.url}/api/mcp`, authorization_servers: [server.url] });
  expect(await json('/.well-known/oauth-protected-resource/api/mcp')).toEqual(resource);
  expect(await json('/.well-known/oauth-authorization-server')).toMatchObject({
    issuer: server.url,
    code_challenge_methods_supported: ['S256'],
    token_endpoint_auth_methods_supported: ['none'],
  });
  expect((await json('/.well-known/openid-configuration')).error.status).toBe(404);
});

describe('registration', () => {
  const cursor = 'cursor://anysphere.cursor-mcp/oauth/callback';
  const loopback = ['http://localhost/callback', 'http://127.0.0.1/callback'];
  const vscode = ['http://127.0.0.1:33418/', 'https://vscode.dev/redirect'];
  test.each([
    ['https://claude.ai/api/mcp/auth_callback', undefined, 'claude.ai'],
    ['https://chatgpt.com/connector_platform_oauth_redirect', undefined, 'chatgpt.com'],
    ['http://localhost:51234/callback', loopback, 'localhost:51234'],
    ['http://127.0.0.1:6274/callback', loopback, '127.0.0.1:6274'],
    [cursor, [cursor, CALLBACK, 'http://localhost:8787/callback'], 'cursor://anysphere.cursor-mcp'],
    ['http://127.0.0.1:33418/', vscode, '127.0.0.1:33418'],
    ['https://vscode.dev/redirect', vscode, 'vscode.dev'],
  ])('returns to %s', async (used, registered, shown) => {
    const { admin } = await server.room();
    const app = await App.register(server, { redirect_uris: registered ?? [used] }, used);
    const browser = await admin.signIn();
    const page = await browser.get(app.authorizePath());
    expect(page.text).toContain(`<b>${shown}</b>`);
    const [address, query] = (await app.answer(browser, page, { preset: 'standard', pin: admin.pin })).split('?');
    const { code, ...rest } = Object.fromEntries(new URLSearchParams(query));
    expect([address, rest]).toEqual([used, { state: 'st&te', iss: server.url }]);
    expect(await app.status(await app.exchange(code))).toBe(200);
  });

  test('keeps only a tidied name and the redirect URIs', async () => {
    const registered = await App.registration(server, {
      client_name: ` Notes\n\u202e${'x'.repeat(100)}`,
      redirect_uris: [CALLBACK],
      grant_types: ['authorization_code', 'urn:ietf:params:oauth:grant-type:device_code'],
      token_endpoint_auth_method: 'client_secret_post',
      scope: 'openid profile',
    });
    expect(registered).toMatchObject({ status: 201, token_endpoint_auth_method: 'none' });
    expect(registered.client_name).toMatch(/^Notes x{50,53}…$/);
    expect(registered).not.toHaveProperty('client_secret');
  });

  test.each([
    ['{', 'invalid_client_metadata'],
    [{ client_name: 'Nowhere' }, 'invalid_client_metadata'],
    [{ redirect_uris: ['javascript:alert(1)'] }, 'invalid_redirect_uri'],
    [{ redirect_uris: ['http://app.example/callback'] }, 'invalid_redirect_uri'],
  ])('refuses %j', async (metadata, error) => {
    expect(await App.registration(server, metadata)).toMatchObject({ status: 400, error });
  });

  test('is limited for each address', async () => {
    server.advance(HOUR);
    const register = () => App.registration(server, { redirect_uris: [CALLBACK] });
    const answers = await Promise.all(Array.from({ length: 61 }, register));
    expect(answers.filter(({ status }) => status !== 201)).toMatchObject([
      { status: 429, error: 'temporarily_unavailable' },
    ]);
    server.advance(HOUR);
    expect((await register()).status).toBe(201);
  });
});

describe('a request that is not in order', () => {
  const open = async (parameters) =>
    new CookieClient(server.url).get((await App.register(server)).authorizePath(parameters));

  test.each([
    [
      { redirect_uri: 'https://other.example/callback' },
      'an address that it did not register. Remove Ourlist from the app',
    ],
    [{ client_id: 'unknown' }, 'not registered here'],
    [{ client_id: undefined }, 'incomplete request'],
  ])('with %j gets a page and no redirect', async (parameters, words) => {
    const { status, text, headers } = await open(parameters);
    expect([status, headers.get('location')]).toEqual([400, null]);
    expect(text).toContain(words);
  });

  test.each([
    [{ code_challenge: undefined, code_challenge_method: undefined }, 'invalid_request'],
    [{ code_challenge_method: 'plain' }, 'invalid_request'],
    [{ response_type: 'token' }, 'unsupported_response_type'],
    [{ resource: 'https://other.example/api/mcp' }, 'invalid_target'],
  ])('with %j goes back with %s', async (parameters, error) => {
    expect((await open(parameters)).headers.get('location')).toMatch(new RegExp(`^${CALLBACK}[?#]error=${error}&`));
  });
});

describe('consent', () => {
  async function asked(parameters = {}) {
    const room = await server.room();
    const app = await App.register(server);
    const browser = await room.admin.signIn();
    return { room, admin: room.admin, app, browser, page: await browser.get(app.authorizePath(parameters)) };
  }

  test.each([
    ['read', 'read-only'],
    ['read offline_access', 'read-only'],
    ['read write', 'standard'],
    ['openid profile', 'standard'],
    [undefined, 'standard'],
  ])('for the scope %s proposes %s', async (scope, preset) => {
    const { page } = await asked({ scope, prompt: 'consent' });
    expect(page.text).toContain(`value="${preset}" checked`);
  });

  test('grants what the person chose, not what the app asked for', async () => {
    const { admin } = await server.room();
    const app = await App.register(server);
    const tokens = await app.connect(admin, { scope: 'read write' }, { preset: 'read-only', features: 'tasks' });
    expect(tokens.scope).toBe('read');
    expect(JSON.parse(grantsOf(admin)[0].scopes).sort()).toEqual(['read', 'tasks:read']);
    expect((await app.agent(tokens).call('update_room', { name: 'Mine' })).error.code).toBe('missing_scope');
  });

  test('takes the person’s own PIN only, and keeps their choice meanwhile', async () => {
    const { room, admin, browser, page } = await asked();
    for (const pin of ['wrong-pin', (await room.add('Alex')).pin, await createAiPin(admin.ctx, 'Helper')]) {
      const { text } = await browser.post(page.path, { preset: 'full', pin, _back: page.path });
      expect(text).toContain('That is not your PIN.');
      expect(text).toContain('value="full" checked');
    }
    expect(grantsOf(admin)).toEqual([]);
  });

  test('cannot be given in an AI session, or after signing in with an AI PIN', async () => {
    const { admin, app } = await asked();
    const byAiPin = new CookieClient(server.url);
    const { path } = await byAiPin.get(app.authorizePath());
    const next = new URL(path, server.url).searchParams.get('next');
    const pin = await createAiPin(admin.ctx, 'Helper');
    expect((await byAiPin.post('/login', { code: admin.code, pin, next, mode: 'human' })).path).toMatch(/^\/choose/);
    expect((await byAiPin.post(next, { preset: 'full', pin })).path).toMatch(/^\/choose/);
    await byAiPin.post('/choose', { mode: 'ai' });
    for (const browser of [byAiPin, await admin.signIn('ai')]) {
      const page = await browser.get(app.authorizePath());
      expect(page.status).toBe(403);
      const posted = await browser.post(page.path, { preset: 'full', pin: admin.pin });
      expect(posted.text).toContain('This page is for people');
    }
    expect(grantsOf(admin)).toEqual([]);
  });

  test('refused tells the app so', async () => {
    const { admin, app, browser, page } = await asked();
    expect(await app.answer(browser, page, {}, '/deny')).toContain(`${CALLBACK}?error=access_denied`);
    expect(grantsOf(admin)).toEqual([]);
  });

  test('sent twice makes one connection, and its page then explains itself', async () => {
    const { admin, app, browser, page } = await asked();
    const fields = { preset: 'standard', pin: admin.pin };
    await browser.post(page.path, fields);
    expect(await app.answer(browser, page, fields)).toContain('code=');
    expect(grantsOf(admin)).toHaveLength(1);
    for (const path of [page.path, page.path.replace('consent', 'authorize')]) {
      expect((await browser.get(path)).text).toContain('already answered');
    }
  });

  test('is asked again of the next member in the same browser', async () => {
    const { room, admin, app, browser, page } = await asked();
    await app.answer(browser, page, { preset: 'standard', pin: admin.pin });
    const alex = await room.add('Alex');
    await browser.post('/logout');
    await browser.signIn(alex.code, alex.pin);
    const location = await app.answer(browser, await browser.get(app.authorizePath()), {
      preset: 'standard',
      pin: alex.pin,
    });
    const tokens = await app.exchange(new URL(location).searchParams.get('code'));
    expect((await app.agent(tokens).call('whoami')).summary).toContain('Alex');
  });

  test('survives a restart at each step', async () => {
    const { admin, app, browser, page } = await asked();
    await server.restart();
    const location = await app.answer(browser, page, { preset: 'standard', pin: admin.pin });
    await server.restart();
    const tokens = await app.exchange(new URL(location).searchParams.get('code'));
    await server.restart();
    expect([await app.status(tokens), await app.status(await app.refresh(tokens))]).toEqual([200, 200]);
  });
});

test('behind a proxy, the public address decides links and cookies', async () => {
  const proxied = await ownServer({ env: { OURLIST_URL: 'https://ourlist.example' } });
  const { admin } = await proxied.room();
  const app = await App.register(proxied);
  const { headers } = await fetch(proxied.url + app.authorizePath(), { redirect: 'manual' });
  expect(headers.getSetCookie().map((cookie) => /; secure/i.test(cookie))).toEqual([true, true, true, true]);
  const browser = await admin.signIn();
  const page = await browser.get(app.authorizePath({ resource: 'https://ourlist.example/api/mcp' }));
  const { text } = await browser.post(page.path, { preset: 'standard', pin: admin.pin });
  expect(text).toContain('0;url=https://ourlist.example/oauth/authorize/');
});
