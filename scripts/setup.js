// Installs and builds whatever is missing. Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { findChromium } from './chromium.js';

const CLI = 'dist/src/cli.js';
const purpose = process.argv[2];

function succeeds(command, env = process.env) {
  // Standard output is left to npm, whose `pack --json` must stay JSON.
  return spawnSync(command, { shell: true, stdio: ['ignore', 2, 2], env }).status === 0;
}

function run(command, env) {
  if (!succeeds(command, env)) process.exit(1);
}

function npm(command) {
  // An outer `npm install --global` or `npm pack --dry-run` hands its settings down.
  run(`npm ${command} --prefix .`, {
    ...process.env,
    npm_config_global: 'false',
    npm_config_location: 'project',
    npm_config_dry_run: 'false',
    OURLIST_INSTALLING: '1',
  });
}

function modified(path) {
  return existsSync(path) ? statSync(path).mtimeMs : 0;
}

/** To install globally from git, npm links its temporary clone into place, and then deletes the clone. */
function refuseDoomedInstall() {
  const { _PACOTE_NO_PREPARE_: fromGit, npm_config_global: global, npm_config_install_links: copies } = process.env;
  if (!fromGit || global !== 'true' || copies === 'true') return;
  console.error('To install globally from a git address, npm needs --install-links. Add it, and run this again.');
  process.exit(1);
}

function isBuilt() {
  const sources = ['src', 'views', 'scripts'].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((file) => join(folder, file)),
  );
  // tsc alone leaves a command line that works, but is not bundled.
  return sources.every((file) => modified(file) < modified(CLI)) && readFileSync(CLI, 'utf8').includes('./bundle/');
}

function install(needsTools) {
  const stale =
    purpose !== 'build' && modified('package-lock.json') > modified('node_modules/.package-lock.json') + 2000;
  if (stale || (needsTools && !existsSync('node_modules/typescript')))
    npm('install --include=dev --ignore-scripts --no-save --no-audit --no-fund');
}

/** Native modules are left out of the install, which packing also uses, and break when Node is upgraded. */
function buildNativeModules() {
  const probe = "require('argon2'); new (require('better-sqlite3'))(':memory:')";
  if (spawnSync(process.execPath, ['-e', probe]).status === 0) return;
  console.error('Setting up SQLite. Where it has to be compiled, this takes a few minutes.');
  npm('rebuild better-sqlite3 argon2');
}

function build() {
  rmSync('dist', { recursive: true, force: true });
  if (succeeds('node node_modules/typescript/bin/tsc && node dist/scripts/bundle.js')) return chmodSync(CLI, 0o755);
  rmSync('dist', { recursive: true, force: true });
  process.exit(1);
}

async function installChromium() {
  if (await findChromium()) return;
  const asRoot = process.getuid?.() === 0;
  if (asRoot && succeeds('apt-get update -qq && apt-get install -y -qq chromium fonts-noto-color-emoji')) {
    // It only makes the tests faster, and not every distribution has it.
    succeeds('apt-get install -y -qq chromium-headless-shell');
    return;
  }
  run('npx playwright-core install chromium');
}

// The install above runs `prepare`, which is this script again.
if (!process.env.OURLIST_INSTALLING) {
  refuseDoomedInstall();
  const built = isBuilt();
  install(!built || purpose === 'test');
  if (purpose !== 'build') buildNativeModules();
  if (!built) build();
  if (purpose === 'test') await installChromium();
}
