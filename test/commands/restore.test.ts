import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { CookieClient } from '../../scripts/support/cookie-client.ts';
import { addPasskey, passkeysOf } from '../../src/auth/passkeys.ts';
import { createAiPin } from '../../src/auth/pins.ts';
import { write } from '../../src/engine/changes/change.ts';
import { packageFile } from '../../src/lib/paths.ts';
import { MINUTE } from '../../src/lib/time/durations.ts';
import { backUp, using } from '../../src/store/backup.ts';
import { databaseFile } from '../../src/store/open.ts';
import { getRecoveryCode, recover, shownCode } from '../features/login/recovery.ts';
import { ourlist, scratchFolder } from '../support/cli.ts';
import { TestAgent } from '../support/room.ts';
import { ownServer } from '../support/server.ts';
import { App } from '../surfaces/oauth/app.ts';

const NEW_PIN = 'a-later-secret';

async function setUp() {
  const server = await ownServer();
  const room = await server.room();
  return { server, room, sam: room.admin };
}

async function backup(server) {
  const file = join(scratchFolder(), 'backup.db');
  await server.store.flush();
  await backUp(server.store.db, server.folder, file);
  return file;
}

/** Gives what the command printed. `meanwhile` gets the data file while the server is stopped. */
async function restore(server, file, meanwhile = (_file) => {}) {
  await server.running.stop();
  meanwhile(databaseFile(server.folder));
  const { stdout, stderr } = await ourlist(server.folder, ['restore', file]);
  await server.start();
  expect(stderr).toBe('');
  return stdout;
}

const works = async (agent) => (await agent.call('whoami')).ok;
const isSignedIn = async (browser) => (await browser.get('/settings/me')).path === '/settings/me';
const opens = async (server, code, pin) =>
  (await new CookieClient(server.url).post('/login', { code, pin })).path === '/choose';
const resetPin = (server, { code, name }, pin = NEW_PIN) =>
  ourlist(server.folder, ['pin', 'reset', '--room', code, '--member', name, '--pin', pin]);

function overwriteTable(file, table) {
  const [page, size] = using(new Database(file), (db) => [
    db.prepare('SELECT rootpage FROM sqlite_schema WHERE name = ?').pluck().get(table),
    db.pragma('page_size', { simple: true }),
  ]);
  writeFileSync(file, readFileSync(file).fill(0xff, (page - 1) * size, page * size));
}

test('what was revoked after a backup stays revoked, and the rest goes on working', async () => {
  const { server, room, sam } = await setUp();
  const [revoked, kept] = [await sam.agent(), await sam.agent()];
  const [browser, signedOut] = [await sam.signIn(), await sam.signIn()];
  const aiPin = await createAiPin(sam.ctx, 'Helper');
  const app = await App.register(server);
  const tokens = await app.connect(sam);
  const linkFrom = async (path, fields, pattern) => {
    await browser.get(path);
    return pattern.exec((await browser.post(path, { pin: sam.pin, ...fields })).text)[0];
  };
  const feed = await linkFrom('/settings/data/feed', {}, /\/feed\/\w+\.ics/);
  const invitation = await linkFrom('/settings/invite', { role: 'member' }, /\/join\/\w+/);
  const identity = (subject) => ({ memberId: sam.id, issuer: 'email', subject, label: subject, addedAt: 0 });
  const [identityId] = await server.store.write(() =>
    ['old@example.com', 'sam@example.com'].map((address) => server.store.insert('identities', identity(address))),
  );
  const state = async () => ({
    key: await works(revoked),
    signIn: await isSignedIn(signedOut),
    aiPin: await opens(server, room.code, aiPin),
    app: (await app.status(tokens)) === 200,
    feed: (await browser.get(feed)).status === 200,
    invitation: (await new CookieClient(server.url).get(invitation)).status === 200,
    identity: server.store.find('identities', { id: identityId }) !== undefined,
    contactCode: (await kept.ok('search_contacts')).myCode === contactCode,
  });
  const contactCode = (await kept.ok('search_contacts')).myCode;
  expect(Object.values(await state())).not.toContain(false);
  const file = await backup(server);

  await browser.get('/settings/me');
  for (const id of server.store.values('SELECT id FROM connections WHERE id != ?', kept.connectionId))
    await browser.post(`/settings/agents/connections/${id}/revoke`);
  await browser.post('/settings/data/feed/revoke');
  await browser.post(`/settings/invite/${server.store.value('SELECT id FROM invitations')}/revoke`);
  await Object.assign(new CookieClient(server.url), { cookies: new Map(signedOut.cookies), csrf: signedOut.csrf }).post(
    '/logout',
  );
  await room.admin.approve((await kept.call('change_contact_code')).approvalId);
  await server.store.write(() => {
    server.store.delete('identities', { id: identityId });
    server.store.update('connections', kept.connectionId, { scopes: '["read","plans:read"]' });
  });

  expect(await restore(server, file)).not.toContain('These');
  expect(Object.entries(await state()).filter(([, valid]) => valid)).toEqual([]);
  expect([await isSignedIn(browser), await opens(server, room.code, sam.pin)]).toEqual([true, true]);
  expect(server.store.values('SELECT subject FROM identities')).toEqual(['sam@example.com']);
  expect((await kept.call('create_entry', { title: 'Picnic' })).error.code).toBe('missing_scope');
});

test('an app goes on with its latest tokens, and not with those that it has spent', async () => {
  const { server, sam } = await setUp();
  const app = await App.register(server);
  const spent = await app.connect(sam);
  const file = await backup(server);
  const latest = await app.refresh(spent);
  // Past the minutes in which a token that was just spent is still accepted.
  server.advance(20 * MINUTE);
  await restore(server, file);
  expect(await app.status(latest)).toBe(200);
  expect((await app.refresh(spent)).error).toBe('invalid_grant');
});

test('PINs and the room code stay as they were last, and a removed member is back without credentials', async () => {
  const { server, room, sam } = await setUp();
  const [alex, ben] = [await room.add('Alex'), await room.add('Ben')];
  const [bensKey, bensBrowser] = [await ben.agent(), await ben.signIn()];
  const file = await backup(server);
  await (await sam.trusted()).ok('remove_member', { memberId: ben.id });
  await resetPin(server, sam);
  await resetPin(server, alex, ben.pin);
  const code = 'NEWC2DE9';
  await server.store.write(() => {
    server.store.update('pins', { memberId: alex.id }, { temporary: 1, exposed: 1 });
    server.store.capture.ignoring(() => server.store.update('rooms', room.id, { code }));
  });
  const pins = server.store.all('SELECT * FROM pins ORDER BY memberId');

  expect(await restore(server, file)).toContain(`pin reset":\n  Home (${code}), Ben`);
  expect(server.store.all('SELECT * FROM pins ORDER BY memberId')).toEqual(pins);
  expect(await opens(server, code, NEW_PIN)).toBe(true);
  expect([await opens(server, code, sam.pin), await opens(server, room.code, NEW_PIN)]).toEqual([false, false]);
  expect([await works(bensKey), await isSignedIn(bensBrowser)]).toEqual([false, false]);
  await resetPin(server, { code, name: 'Ben' }, 'ben-is-back');
  expect(await opens(server, code, 'ben-is-back')).toBe(true);
});

test('a recovery code that was used after a backup stays used, and the one that took its place works', async () => {
  const { server, sam } = await setUp();
  const first = await getRecoveryCode(sam);
  const file = await backup(server);
  const second = shownCode(await recover(server, first, NEW_PIN));
  await restore(server, file);
  expect((await recover(server, first, 'a-third-secret')).status).toBe(400);
  expect((await recover(server, second, 'a-third-secret')).path).toBe('/settings/me');
});

test('passkeys stay as they were last, and a PIN reset ends them and the recovery code', async () => {
  const { server, sam } = await setUp();
  const passkey = { rpId: 'localhost', publicKey: '', counter: 0, transports: '[]' };
  const add = (credentialId) => write(sam.ctx, (ctx) => addPasskey(ctx, { ...passkey, credentialId }, ''));
  const held = () => passkeysOf(server.engine, sam.id).map(({ credentialId }) => credentialId);
  for (const name of ['removed', 'kept']) await add(name);
  const code = await getRecoveryCode(sam);
  const file = await backup(server);
  await (await sam.signIn()).post(`/settings/sign-in/passkeys/${passkeysOf(server.engine, sam.id)[0].id}/remove`);
  await add('later');
  await restore(server, file);
  expect(held()).toEqual(['kept', 'later']);

  await resetPin(server, sam);
  await restore(server, file);
  expect([held(), (await recover(server, code, 'a-third-secret')).status]).toEqual([[], 400]);
});

test('no id is given out again, even the first of its kind', async () => {
  const { server, sam } = await setUp();
  const agent = await sam.agent();
  await agent.ok('create_entry', { title: 'Before' });
  const file = await backup(server);
  const ids = async () => {
    const { activityId, result } = await agent.call('create_entry', { title: 'After' });
    const { task } = await agent.ok('create_task', { title: 'After' });
    return [activityId, result.entry.id, task.id, (await sam.agent()).connectionId];
  };
  const lost = await ids();
  await restore(server, file);
  for (const [index, id] of (await ids()).entries()) expect(id).toBeGreaterThan(lost[index]);
});

test('a second restore, of a later backup, revives no key that the first one dropped', async () => {
  const { server, sam } = await setUp();
  const tooEarly = await backup(server);
  const [revoked, kept] = [await sam.agent(), await sam.agent()];
  const right = await backup(server);
  await revoked.ok('revoke_this_token', { confirm: true });
  await restore(server, tooEarly);
  await restore(server, right);
  expect([await works(revoked), await works(kept)]).toEqual([false, true]);
});

test.each(['an older copy', 'another installation'])('replacing %s takes no credential from it', async (kind) => {
  const { server, room, sam } = await setUp();
  const other = kind === 'an older copy' ? server : (await setUp()).server;
  if (other !== server) {
    const busy = await (await other.demo()).admin.agent();
    await busy.ok('revoke_this_token', { confirm: true });
  }
  const replaced = readFileSync(await backup(other));
  await resetPin(server, sam);
  const key = await sam.agent();
  const browser = await new CookieClient(server.url).signIn(room.code, NEW_PIN);
  await restore(server, await backup(server), (file) => writeFileSync(file, replaced));
  expect([await works(key), await isSignedIn(browser), await opens(server, room.code, NEW_PIN)]).not.toContain(false);
});

test.each([
  ['its entries', (file) => overwriteTable(file, 'entries'), { key: false, oldPin: false }, 'still hold'],
  ['its members', (file) => overwriteTable(file, 'members'), { key: false, oldPin: false }, '  members\n'],
  ['its PINs', (file) => overwriteTable(file, 'pins'), { key: false, oldPin: true }, '  pins\n'],
  [
    'its end',
    (file) => writeFileSync(file, readFileSync(file).subarray(0, -4096)),
    { key: false, oldPin: false },
    'still hold',
  ],
  ['everything', (file) => writeFileSync(file, 'Not a database'), { key: true, oldPin: true }, 'Sam: key "Test agent"'],
])('data that has lost %s gives what can still be read', async (_what, damage, expected, printed) => {
  const { server, room, sam } = await setUp();
  const key = await sam.agent();
  const file = await backup(server);
  await key.ok('revoke_this_token', { confirm: true });
  await resetPin(server, sam);
  await (await sam.agent()).ok('create_entry', { title: 'Long', details: 'words '.repeat(1500) });
  expect(await restore(server, file, damage)).toContain(printed);
  expect({ key: await works(key), oldPin: await opens(server, room.code, sam.pin) }).toEqual(expected);
});

test('replaced data in format 1 gives its revocations and PINs, and is left in that format', async () => {
  const { server } = await setUp();
  const fixture = packageFile('test/fixtures/formats/1');
  const { code, pin, key } = JSON.parse(readFileSync(`${fixture}.json`, 'utf8'));
  const file = join(scratchFolder(), 'backup.db');
  writeFileSync(file, gunzipSync(readFileSync(`${fixture}.db.gz`)));
  const printed = await restore(server, file, (data) => {
    writeFileSync(data, readFileSync(file));
    using(new Database(data), (db) =>
      db.exec("UPDATE connections SET revokedAt = 1; UPDATE pins SET hash = 'x' || hash"),
    );
  });
  expect([await works(new TestAgent(server, key)), await opens(server, code, pin)]).toEqual([false, false]);
  expect(server.store.count("SELECT count(*) FROM pins WHERE hash LIKE 'x%' AND NOT temporary")).toBe(3);
  const kept = databaseFile(/is in (\S+)\. /.exec(printed)[1]);
  expect(using(new Database(kept), (db) => db.pragma('user_version', { simple: true }))).toBe(1);
});
