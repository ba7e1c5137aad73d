import { statfsSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkForwarding } from '../../../src/commands/doctor/proxy.ts';
import { checkBackup, checkDisk } from '../../../src/commands/doctor/storage.ts';
import { DAY, HOUR } from '../../../src/lib/time/durations.ts';
import { backUp, backupsFolder, keepDailyBackups } from '../../../src/store/backup.ts';
import { databaseFile } from '../../../src/store/open.ts';
import { PROBE, probeToken } from '../../../src/surfaces/probe/index.ts';
import { ourlist, scratchFolder } from '../../support/cli.ts';
import { ownServer } from '../../support/server.ts';
import { freePort, need, startCaddy, startNginx } from './programs.ts';

const PROXIES = { caddy: startCaddy, nginx: startNginx };

/** A server behind the shipped configuration of a proxy, with `change` replacing one text in it by another. */
async function behind(context, proxy, { change = ['', ''], env = {}, upstream = undefined } = {}) {
  need(context, proxy);
  const port = await freePort();
  const origin = `https://localhost:${port}`;
  const server = await ownServer({ env: { OURLIST_URL: origin, OURLIST_TRUST_PROXY: 'loopback', ...env } });
  const certificate = await PROXIES[proxy](port, upstream ?? server.running.port, (site) => site.replace(...change));
  return { server, origin, certificate };
}

function run({ server, certificate }, args = [], folder = server.folder) {
  const env = { OURLIST_URL: '', HOST: '', PORT: String(server.running.port), NODE_EXTRA_CA_CERTS: certificate };
  return ourlist(folder, ['doctor', ...args], { env });
}

/** The faults by name, each as its message and its fix. */
async function faults(scene, folder = undefined) {
  const { code, stdout, stderr } = await run(scene, [scene.origin, '--json'], folder);
  expect(stderr).toBe('');
  const { ok, checks } = JSON.parse(stdout);
  const found = checks.filter(({ status }) => status === 'fault');
  expect([code, ok]).toEqual(found.length > 0 ? [1, false] : [0, true]);
  return Object.fromEntries(found.map(({ name, message, fix }) => [name, `${message} ${fix}`]));
}

const saying = (pattern) => expect.stringMatching(pattern);

test.for(['caddy', 'nginx'])('the shipped set-up for %s passes, its address unsaid', async (proxy, context) => {
  const scene = await behind(context, proxy);
  const { code, stdout } = await run(scene);
  expect(stdout).toContain(`${scene.origin} reaches this server`);
  expect(stdout.match(/^\w+ +\w+/gm).map((line) => line.split(/ +/))).toEqual(
    ['address', 'https', 'forwarding', 'events', 'uploads', 'oauth', 'backup', 'disk'].map((name) => ['ok', name]),
  );
  expect(code).toBe(0);
});

test('a server for this machine alone passes, with a warning that it has no https', async () => {
  const { code, stdout } = await run({ server: await ownServer() });
  expect(stdout).toMatch(/^warning +https +There is no public address/m);
  expect(code).toBe(0);
});

test('an address without its scheme is refused', async () => {
  const { code, stderr } = await ourlist(scratchFolder(), ['doctor', 'localhost']);
  expect([code, stderr]).toEqual([1, saying(/Give it whole/)]);
});

test.for([
  [
    'Caddy, with the proxy not trusted and /.well-known/ kept back',
    'caddy',
    { env: { OURLIST_TRUST_PROXY: '' }, change: ['reverse_proxy', 'respond /.well-known/* 404\nreverse_proxy'] },
    { forwarding: saying(/not believed.*OURLIST_TRUST_PROXY=loopback\./), oauth: saying(/pass \/\.well-known\/ on/) },
  ],
  [
    'Caddy, dropping headers',
    'caddy',
    { change: [':3000', ':3000 {\nheader_up -Authorization\nheader_up -X-Forwarded-For\n}'] },
    { forwarding: saying(/share one lock-out.*set X-Forwarded-For/), oauth: saying(/drops the Authorization header/) },
  ],
  [
    'Caddy, with no OURLIST_URL',
    'caddy',
    { env: { OURLIST_URL: '' } },
    { address: saying(/plain http.*OURLIST_URL=https:/), oauth: saying(/names http:.*OURLIST_URL=https:/) },
  ],
  [
    'Caddy, with a sign-in page in front',
    'caddy',
    { change: ['reverse_proxy', 'redir * /gate\nreverse_proxy'] },
    { address: saying(/redirects to \/gate.*take it away/) },
  ],
  [
    'Caddy, serving another site',
    'caddy',
    { change: [/reverse_proxy.*/, 'respond "Welcome"'] },
    { address: saying(/Something other than this server.*HOST and PORT/) },
  ],
  [
    'nginx, with nothing but proxy_pass, and a rule against hidden files',
    'nginx',
    {
      change: [/client_max[\s\S]*/, 'location / { proxy_pass http://127.0.0.1:3000; } location ~ /\\. { deny all; } }'],
    },
    {
      forwarding: saying(/can claim any address.*proxy_set_header X-Forwarded-For/),
      uploads: saying(/client_max_body_size 11m/),
      oauth: saying(/pass \/\.well-known\/ on/),
    },
  ],
  [
    'nginx, buffering, hiding the challenge, and counted twice',
    'nginx',
    {
      env: { OURLIST_TRUST_PROXY: '2' },
      change: [
        '$remote_addr;',
        `$proxy_add_x_forwarded_for; proxy_hide_header WWW-Authenticate;
         proxy_ignore_headers X-Accel-Buffering; gzip on; gzip_types *;`,
      ],
    },
    {
      forwarding: saying(/more proxies than there are.*OURLIST_TRUST_PROXY=loopback/),
      events: saying(/proxy_buffering off/),
      oauth: saying(/WWW-Authenticate/),
    },
  ],
  [
    'nginx, sending another host name',
    'nginx',
    { change: ['$http_host', 'backend'] },
    { address: saying(/host name.*Host header/) },
  ],
  [
    'nginx, adding to what the visitor claims: none',
    'nginx',
    { change: ['$remote_addr', '$proxy_add_x_forwarded_for'] },
    {},
  ],
])('the faults behind %s', async ([, proxy, options, expected], context) => {
  expect(await faults(await behind(context, proxy, options))).toEqual(expected);
});

test('a certificate that is not trusted, and a copy of the data, are named', async (context) => {
  const scene = await behind(context, 'caddy');
  expect(await faults({ ...scene, certificate: undefined })).toEqual({
    https: saying(/self.signed.*valid certificate/),
  });

  const copy = scratchFolder();
  await backUp(scene.server.store.db, scene.server.folder, databaseFile(copy));
  expect(await faults(scene, copy)).toEqual({ address: saying(/another data folder.*OURLIST_DATA/) });
});

test('a proxy with no server behind it, no proxy at all, and plain http are named', async (context) => {
  const port = await freePort();
  const scene = await behind(context, 'nginx', { upstream: port });
  expect(await faults(scene)).toEqual({ address: saying(/cannot reach the server \(502\)/) });
  const origin = `http://127.0.0.1:${port}`;
  expect(await faults({ ...scene, origin })).toEqual({
    address: saying(/Nothing answers.*ECONNREFUSED.*Start the server/),
  });
  const server = await ownServer({ env: { PORT: String(port), OURLIST_URL: origin } });
  expect(await faults({ server, origin })).toEqual({ https: saying(/unencrypted.*https proxy or tunnel/) });
});

test.each([
  ['fault', 'OURLIST_TRUST_PROXY=10.0.0.2,loopback', ['203.0.113.9', '10.0.0.2'], 1],
  ['ok', '203.0.113.9', ['192.0.2.1', '203.0.113.9', '10.0.0.2'], 2],
  ['warning', 'from 10.0.0.7', ['192.0.2.1', '10.0.0.7'], 2],
])('a longer chain of forwarded addresses: %s', (status, text, forwardedFor, hops) => {
  const arrival = {
    trustProxy: 'loopback',
    peer: '::ffff:127.0.0.1',
    forwardedFor,
    believed: forwardedFor.slice(-hops),
  };
  const finding = checkForwarding({ origin: 'https://localhost' }, arrival);
  expect(finding.status).toBe(status);
  expect(`${finding.message} ${finding.fix}`).toContain(text);
});

test('a missing or old backup is a fault, and an unfinished one does not count', async () => {
  const server = await ownServer();
  await server.room();
  expect(checkBackup(server.engine).status).toBe('ok');
  server.advance(2 * HOUR);
  expect(checkBackup(server.engine)).toMatchObject({ status: 'fault', message: saying(/is empty/) });
  await keepDailyBackups(server.store.db, server.folder, server.now());
  expect(checkBackup(server.engine).status).toBe('ok');

  server.advance(DAY + HOUR / 2);
  const partial = join(backupsFolder(server.folder), 'daily.db.partial');
  writeFileSync(partial, '');
  utimesSync(partial, new Date(server.now()), new Date(server.now()));
  expect(checkBackup(server.engine)).toMatchObject({ status: 'fault', message: saying(/26 hours old/) });
});

test.skipIf(process.platform !== 'linux')('a disk with no room for a backup is a fault', () => {
  const dataFolder = scratchFolder();
  writeFileSync(databaseFile(dataFolder), '');
  expect(checkDisk({ config: { dataFolder } }).status).toBe('ok');
  // A sparse file, which takes no space.
  const { bavail, bsize } = statfsSync(dataFolder);
  truncateSync(databaseFile(dataFolder), bavail * bsize);
  expect(checkDisk({ config: { dataFolder } })).toMatchObject({ status: 'fault', fix: saying(/larger disk/) });
});

test('the probe answers only to a token, which lasts two hours at most', async () => {
  const server = await ownServer();
  const token = await probeToken(server.engine, server.now());
  const status = async (path) => (await fetch(server.url + PROBE + path)).status;
  expect([await status(''), await status('/events'), await status(`?token=${token}`)]).toEqual([403, 403, 200]);
  server.advance(2 * HOUR);
  expect(await status(`?token=${token}`)).toBe(403);
});
