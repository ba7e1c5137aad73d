import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const SHELL_NAMES = ['chromium-headless-shell', 'chrome-headless-shell'];

// Chromium heeds only the last such list, so this one repeats what matters of Playwright's.
const DISABLED_FEATURES = [
  // Without these, each new profile starts three renderers that no page uses.
  ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'SpareRendererForSitePerProcess'],
  // These use the network by themselves.
  ['AimEnabled', 'LensOverlay', 'MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints', 'PreconnectToSearch'],
  // These get in the way of driving a page.
  ['AvoidUnnecessaryBeforeUnloadCheckSync', 'AvoidCorsURLLoaderRestartOnRedirect', 'DestroyProfileOnBrowserClose'],
  ['HttpsUpgrades', 'HttpsFirstBalancedModeAutoEnable', 'PaintHolding', 'ThirdPartyStoragePartitioning'],
].flat();

/** @param {string[]} names */
function onPath(names) {
  return (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
}

/**
 * `CHROMIUM`, one on the PATH, or Playwright's own. `shell` prefers the headless shell: the same engine without the
 * browser's own interface, which opens a page for about half the processor time.
 */
export async function findChromium({ shell = false } = {}) {
  const { chromium } = await import('playwright-core');
  const shells = shell ? onPath(SHELL_NAMES) : [];
  return [process.env.CHROMIUM ?? '', ...shells, ...onPath(NAMES), chromium.executablePath()].find(existsSync);
}

/** @typedef {{ shell?: boolean, enable?: string[], disable?: string[], args?: string[] }} Settings */

/** @param {Settings} [settings] */
export async function launchOptions({ shell = false, enable = [], disable = [], args = [] } = {}) {
  const all = ['--disable-quic', `--disable-features=${[...DISABLED_FEATURES, ...disable]}`, ...args];
  if (enable.length > 0) all.push(`--enable-features=${enable}`);
  return { executablePath: await findChromium({ shell }), args: all };
}

/** @param {Settings} [settings] */
export async function launchChromium(settings) {
  const { chromium } = await import('playwright-core');
  return chromium.launch(await launchOptions(settings));
}
