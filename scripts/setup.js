// Installs and builds whatever is missing. Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { findChromium } from './chromium.js';

const purpose = process.argv[2];

function succeeds(command, env = process.env) {
  // Standard output is left to npm, whose `pack --json` must stay JSON.
  return spawnSync(command, { shell: true, stdio: ['ignore', 2, 2], env }).status === 0;
}

function run(command, env) {
  if (!succeeds(command, env)) process.exit(1);
}

function modified(path) {
  return existsSync(path) ? statSync(path).mtimeMs : 0;
}

function install() {
  const stale =
    purpose !== 'build' && modified('package-lock.json') > modified('node_modules/.package-lock.json') + 2000;
  if (existsSync('node_modules/typescript') && !stale) return;
  // An outer `npm install --global` or `--omit=dev` hands its settings down, and would leave out the compiler again.
  const env = {
    ...process.env,
    npm_config_global: 'false',
    npm_config_location: 'project',
    npm_config_dry_run: 'false',
  };
  run(
    `npm install --include=dev --no-save --no-audit --no-fund --prefix .${purpose === 'build' ? ' --ignore-scripts' : ''}`,
    { ...env, OURLIST_INSTALLING: '1' },
  );
}

function build() {
  const sources = ['src', 'views', 'scripts'].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((file) => join(folder, file)),
  );
  if (sources.every((file) => modified(file) < modified('dist/src/cli.js'))) return;
  rmSync('dist', { recursive: true, force: true });
  if (succeeds('node node_modules/typescript/bin/tsc')) return;
  rmSync('dist', { recursive: true, force: true });
  process.exit(1);
}

async function installChromium() {
  if (await findChromium()) return;
  const asRoot = process.getuid?.() === 0;
  if (asRoot && succeeds('apt-get update -qq && apt-get install -y -qq chromium fonts-noto-color-emoji')) return;
  run('npx playwright-core install chromium');
}

// The install above runs `prepare`, which is this script again.
if (!process.env.OURLIST_INSTALLING) {
  install();
  build();
  if (purpose === 'test') await installChromium();
}
