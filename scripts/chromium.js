import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The browser for tests and screenshots: `CHROMIUM`, one on the PATH, or Playwright's own. */
export async function findChromium() {
  const { chromium } = await import('playwright-core');
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return [process.env.CHROMIUM ?? '', ...onPath, chromium.executablePath()].find(existsSync);
}

/** @param {string[]} [args] */
export async function launchChromium(args = []) {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: await findChromium(), args: ['--disable-quic', ...args] });
}
