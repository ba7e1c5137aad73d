import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { packageFile } from '../../../src/lib/paths.ts';
import { scratchFolder } from '../../support/cli.ts';

/** Skips the test on a machine without the program, but never in CI. */
export function need(context, program) {
  const missing = spawnSync(program, ['--help']).error !== undefined;
  context.skip(missing && !process.env.REQUIRE_PROGRAMS, `Install ${program} to run this test.`);
  expect(missing, `${program} is not installed`).toBe(false);
}

/** Keeps Caddy's own files within a folder. */
export function caddyEnvironment(folder) {
  return { PATH: process.env.PATH, HOME: folder };
}

export async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** A scratch folder with a self-signed certificate for localhost. */
export function folderWithCertificate() {
  const folder = scratchFolder();
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost';
  execFileSync('openssl', `${request} -keyout key.pem -out cert.pem`.split(' '), { cwd: folder, stdio: 'ignore' });
  return folder;
}

/** Runs a program until the test ends, and gives what reads its log. */
function runDuringTest(program, args, options) {
  const child = spawn(program, args, options);
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
  });
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  return () => log;
}

/** Runs the shipped Caddyfile, after `edit`, on loopback until the test ends. Gives the file of its certificate. */
export async function startCaddy(port, upstreamPort, edit = (site) => site) {
  const folder = folderWithCertificate();
  const site = edit(readFileSync(packageFile('deploy', 'Caddyfile'), 'utf8'))
    .replace('ourlist.example.com {', `localhost:${port} {\nbind 127.0.0.1\ntls cert.pem key.pem`)
    .replace(':3000', `:${upstreamPort}`);
  writeFileSync(join(folder, 'Caddyfile'), `{\nadmin off\nauto_https off\n}\n${site}`);
  const log = runDuringTest('caddy', ['run'], { cwd: folder, env: caddyEnvironment(folder) });
  await expect.poll(log, { timeout: 30_000 }).toContain('serving initial configuration');
  return join(folder, 'cert.pem');
}

/** The same with the shipped nginx.conf. */
export async function startNginx(port, upstreamPort, edit = (site) => site) {
  const folder = folderWithCertificate();
  const site = edit(readFileSync(packageFile('deploy', 'nginx.conf'), 'utf8'))
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replace(/\S+fullchain\.pem/, 'cert.pem')
    .replace(/\S+privkey\.pem/, 'key.pem')
    .replace(':3000', `:${upstreamPort}`);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
     http { access_log off; ${temporary.join(' ')}\n${site} }`,
  );
  const log = runDuringTest('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr']);
  // It writes its id once it listens.
  await expect.poll(() => existsSync(join(folder, 'nginx.pid')) || log(), { timeout: 30_000 }).toBe(true);
  return join(folder, 'cert.pem');
}
