import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';

declare const axe;

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** How the tests run Chromium. */
export const CHROMIUM = {
  shell: true,
  args: [
    // Drawing in software is cheaper than emulating a graphics card.
    '--disable-gpu',
    '--disable-software-rasterizer',
    // Or each server's port would start another process.
    '--disable-site-isolation-trials',
    // No page stays open for long enough to repay optimising its script, or collecting its garbage often.
    '--js-flags=--disable-optimizing-compilers --min-semi-space-size=32',
  ],
};

/** One Chromium for a test file. Each `open` is a separate browser profile, closed after the test. */
export function useBrowser(server, settings = {}) {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium({ ...CHROMIUM, ...settings });
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => browser.close());

  async function open({ script = true, width = 390, ...options } = {}) {
    const defaults = {
      baseURL: server.url,
      javaScriptEnabled: script,
      viewport: { width, height: 844 },
      reducedMotion: 'reduce',
    };
    return (await browser.newContext({ ...defaults, ...options })).newPage();
  }

  /** A page that is already signed in as this person. */
  async function as(member, options = {}) {
    const page = await open(options);
    const { cookies } = await member.signIn();
    await page.context().addCookies([...cookies].map(([name, value]) => ({ name, value, url: server.url })));
    return page;
  }

  return { open, as };
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export const follow = (page, name) => page.getByRole('link', { name, exact: true }).click();

/** Fills in the sign-in form that the page shows, and makes the choice if `mode` is given. */
export async function signIn(page, { code, pin }, mode = undefined) {
  await page.fill('[name=code]', code);
  await page.fill('[name=pin]', pin);
  await page.click('form:has([name=pin]) button');
  if (mode) await page.click(`form:has([name=mode][value=${mode}]) button`);
}

/** Runs in the page. */
async function axeFindings(rules) {
  const { violations } = await axe.run({ ...rules, resultTypes: ['violations'] });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

/** The open page has no axe-core finding, light or dark, and does not scroll sideways at 360 px. Needs script on. */
export async function expectSound(page) {
  const viewport = page.viewportSize();
  await page.setViewportSize({ width: 360, height: 800 });
  const overflow = await page.evaluate(
    () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
  );
  expect(overflow, `${page.url()} scrolls sideways`).toBe(0);
  await page.evaluate(AXE);
  // Only colours differ between the two.
  for (const [colorScheme, rules] of Object.entries({ dark: { runOnly: ['color-contrast'] }, light: {} })) {
    await page.emulateMedia({ colorScheme });
    expect(await page.evaluate(axeFindings, rules), `${page.url()} in ${colorScheme}`).toEqual([]);
  }
  await page.setViewportSize(viewport);
}

/** Holds back the page's requests of one method until the returned function says to `continue` or `abort` them. */
export async function holdRequests(page, method) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**', async (route) => route[route.request().method() === method ? await released : 'continue']());
  return (how = 'continue') => release(how);
}

/** Every tap has been answered, and the page shows its outcome. */
export const settled = (page) => page.locator('form[aria-busy]').first().waitFor({ state: 'detached' });
