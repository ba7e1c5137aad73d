import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { launchOptions } from '../../../scripts/chromium.js';
import { memberTag } from '../../../src/web/pages/signed-in-header.ts';
import { CHROMIUM, expectSound, signIn, useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const browser = useBrowser(server);
const list = 'Shopping';

async function household() {
  const room = await server.room();
  const partner = await room.add('Alex');
  const agent = await partner.trusted();
  const { id } = (await agent.ok('add_items', { list, items: ['Milk', 'Eggs', 'Jam'] })).list;
  const items = async () =>
    (await agent.ok('get_checklist', { list })).items.map(({ text, done }) => (done ? `✓ ${text}` : text));
  const sql = "SELECT summary FROM activity WHERE memberId = ? AND action IN ('add_items', 'tick_items') ORDER BY id";
  const log = (member) => server.store.values(sql, member.id).map((summary) => summary.match(/^\w+ “.*?”/)[0]);
  return { room, sam: room.admin, partner, agent, path: `/checklists/${id}`, items, log };
}

async function keepCopy(page) {
  await page.goto('/settings');
  await copyIsKept(page);
}

async function copyIsKept(page) {
  await expect
    .poll(() =>
      page.evaluate(async () => Boolean(navigator.serviceWorker.controller && (await caches.match('/checklists')))),
    )
    .toBe(true);
}

const tick = (page, name) => page.getByRole('button', { name, exact: true });
const unsent = (page, count) => page.getByText(`· ${count} unsent`).waitFor();
const stored = (page) =>
  page.evaluate(async () => [...(await caches.keys()), ...(await indexedDB.databases()).map(({ name }) => name)]);
const COUNT_QUEUED = "import('/assets/scripts/checklist-queue.js').then(({ countUnsent }) => countUnsent())";
const tagOf = (member) => memberTag(server.engine, member.ctx);
const expire = (member) => server.store.write(() => server.store.delete('sessions', { memberId: member.id }));

async function add(page, text) {
  await page.getByLabel('Add an item').fill(text);
  await page.keyboard.press('Enter');
}

/** Leaves one tick queued, on a network that carries everything else. */
async function withUnsentTick(member, path) {
  const page = await browser.as(member);
  await keepCopy(page);
  await page.context().route('**/checklists/offline/*', (route) => route.abort());
  await page.goto(path);
  await page.getByText('No network').waitFor();
  await tick(page, 'Milk').click();
  await unsent(page, 1);
  return page;
}

test('two people see each other’s ticks, a double tap ticks once, and pasted lines become items', async () => {
  const { sam, partner, path, items, log } = await household();
  const [mine, theirs] = [await browser.as(sam), await browser.as(partner)];
  for (const page of [mine, theirs]) {
    await keepCopy(page);
    await page.goto(path);
  }
  await tick(mine, 'Milk').dblclick();
  await expect.poll(() => tick(theirs, 'Milk').getAttribute('aria-pressed')).toBe('true');
  await mine.getByLabel('Add an item').evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', '- Tea\r\n\r\n2. 6 eggs\n');
    field.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect.poll(items).toEqual(['6 eggs', 'Jam', 'Tea', '✓ Milk']);
  await expect.poll(() => mine.locator('.item-text').allTextContents()).toEqual(['6 eggs', 'Jam', 'Tea', 'Milk']);
  expect(log(sam)).toEqual(['Ticked “Milk”', 'Added “Tea”']);
  await expectSound(mine);
});

test('changes made without a network outlast the browser and the sign-in, and arrive once and in order', async () => {
  const { sam, agent, path, items, log } = await household();
  const profile = mkdtempSync(join(tmpdir(), 'ourlist-profile-'));
  let context;
  onTestFinished(async () => {
    await context.close();
    rmSync(profile, { recursive: true });
  });
  const start = async () => {
    await context?.close();
    context = await chromium.launchPersistentContext(profile, {
      ...(await launchOptions(CHROMIUM)),
      baseURL: server.url,
    });
    return context.newPage();
  };
  let page = await start();
  await page.goto('/');
  await signIn(page, sam, 'human');
  await page.locator('body.signed-in').waitFor();
  // A page that is opened just as the worker takes over can be left without it.
  await copyIsKept(page);

  await server.running.stop();
  await context.setOffline(true);
  await page.goto('/');
  await page.getByRole('link', { name: list }).click();
  await page.getByText('No network').waitFor();
  await tick(page, 'Jam').click();
  await tick(page, 'Milk').click();
  await add(page, 'Tea');
  await tick(page, 'Tea').click();
  await add(page, '<b>Rice</b>');
  await unsent(page, 5);
  // A change shows before it is stored.
  await expect.poll(() => page.evaluate(COUNT_QUEUED)).toBe(5);

  page = await start();
  await page.goto('/tasks');
  expect(await page.locator('h1').textContent()).toBe('No network');
  await page.goto(path);
  await unsent(page, 5);
  expect(await page.locator('.item:has([aria-pressed=true]) .item-text').allTextContents()).toEqual([
    'Tea',
    'Milk',
    'Jam',
  ]);
  await expectSound(page);
  await context.close();

  await server.start();
  await expire(sam);
  await agent.ok('remove_items', { list, items: ['Jam'] });
  await agent.ok('add_items', { list, items: ['Soap'] });
  page = await start();
  await page.goto(path);
  await signIn(page, sam, 'human');
  await page.getByRole('heading', { name: list, level: 1 }).waitFor();
  await page.getByText('Could not tick “Jam”. That item is no longer on “Shopping”.').waitFor();
  await expect.poll(items).toEqual(['Eggs', 'Soap', '<b>Rice</b>', '✓ Milk', '✓ Tea']);
  expect(log(sam)).toEqual(['Ticked “Milk”', 'Added “Tea”', 'Ticked “Tea”', 'Added “<b>Rice</b>”']);
  await expect
    .poll(() => page.locator('.item-text').allTextContents())
    .toEqual(['Eggs', 'Soap', '<b>Rice</b>', 'Milk', 'Tea']);
  await page.locator('.refused-change button').click();
  await page.locator('.refused-change').waitFor({ state: 'detached' });
});

test('a change whose answer was lost is not made again, even after a restart', async () => {
  const { sam, agent, path, items, log } = await household();
  const page = await browser.as(sam);
  await keepCopy(page);
  await page.goto(path);
  await page.context().route('**/checklists/offline/*', async (route) => {
    if (route.request().method() !== 'POST') return route.continue();
    await route.fetch().catch(() => undefined);
    await route.abort();
  });
  await tick(page, 'Milk').click();
  await unsent(page, 1);
  await agent.ok('add_items', { list, items: ['Milk'] });
  await server.restart();
  await page.context().unrouteAll({ behavior: 'wait' });
  await add(page, 'Tea');
  await expect.poll(items).toEqual(['Milk', 'Eggs', 'Jam', 'Tea']);
  expect(log(sam)).toEqual(['Ticked “Milk”', 'Added “Tea”']);
});

test.each([
  ['signing out', '/settings', 'form[action="/logout"] button', '/'],
  ['handing over', '/choose', 'form:has([name=mode][value=ai]) button', '/api/ai/'],
])('%s warns of what is unsent, and then leaves nothing', async (_name, from, button, to) => {
  const { sam, path, log } = await household();
  const page = await withUnsentTick(sam, path);
  await page.goto(from);
  for (const answer of ['dismiss', 'accept']) {
    expect(await stored(page)).toHaveLength(2);
    const asked = page.waitForEvent('dialog').then(async (dialog) => [dialog.message(), await dialog[answer]()]);
    await page.click(button);
    expect((await asked)[0]).toContain('1 change to a checklist has not been sent');
  }
  await page.waitForURL(server.url + to);
  await expect.poll(() => stored(page)).toEqual([]);
  expect(log(sam)).toEqual([]);
});

test('another’s sign-in empties the copy and the queue, unsent', async () => {
  const { sam, partner, path, items } = await household();
  const page = await withUnsentTick(sam, path);
  await expire(sam);
  await page.goto('/');
  await page.context().unrouteAll();
  await signIn(page, partner, 'human');
  await page.locator('body.signed-in').waitFor();
  await keepCopy(page);
  await expect.poll(() => stored(page)).toEqual([`checklists-${tagOf(partner)}`, `checklists-${tagOf(partner)}`]);
  expect(await items()).toEqual(['Milk', 'Eggs', 'Jam']);
  expect((await page.request.get(`/checklists/offline/${tagOf(sam)}`)).status()).toBe(401);
});

test('a queue is not sent for someone who has its member’s id in another data folder', async () => {
  const { sam, path, log } = await household();
  const page = await withUnsentTick(sam, path);
  await page.goto('about:blank');
  await server.store.write(() =>
    server.store.capture.ignoring(() => server.store.update('members', sam.id, { addedAt: 1 })),
  );
  await page.context().unrouteAll();
  await keepCopy(page);
  await expect.poll(() => stored(page)).toEqual([`checklists-${sam.id}-1`, `checklists-${sam.id}-1`]);
  expect(log(sam)).toEqual([]);
});

test('a tab that outlives another’s sign-in ticks for the one who is signed in now', async () => {
  const { sam, partner, path, log } = await household();
  const page = await browser.as(sam);
  await keepCopy(page);
  await page.goto(path);
  const { cookies } = await partner.signIn();
  await page.context().addCookies([...cookies].map(([name, value]) => ({ name, value, url: server.url })));
  await Promise.all([page.waitForEvent('load'), page.evaluate(() => dispatchEvent(new Event('online')))]);
  await tick(page, 'Milk').click();
  await expect.poll(() => [log(sam), log(partner).at(-1)]).toEqual([[], 'Ticked “Milk”']);
});

test('a tick goes ahead of the copies that are still to be made', async () => {
  const { sam, agent, path, items } = await household();
  for (const name of ['Party', 'Camping', 'Hardware']) await agent.ok('add_items', { list: name, items: ['Tape'] });
  const page = await browser.as(sam);
  const held = [];
  const isOtherList = ({ pathname }) => /^\/checklists\/\d+$/.test(pathname) && pathname !== path;
  await page.context().route(isOtherList, (route) => held.push(route));
  await page.goto(path);
  await expect.poll(() => held.length).toBe(1);
  await tick(page, 'Milk').click();
  await expect.poll(() => page.evaluate(async () => (await navigator.locks.query()).pending.length)).toBe(1);
  await held[0].continue();
  await expect.poll(items).toContain('✓ Milk');
  expect(held.length).toBeLessThan(3);
});

test('without a network, a checklist that this tab showed before is as new as the copy, and other pages say so', async () => {
  const { sam, agent, path } = await household();
  const page = await browser.as(sam);
  await keepCopy(page);
  await page.goto(path);
  await page.locator('.nav a[href="/today"]:visible').click();
  await page.getByRole('heading', { name: 'Today', level: 1 }).waitFor();
  await agent.ok('add_items', { list, items: ['Soap'] });
  await expect.poll(() => page.evaluate(async (kept) => (await caches.match(kept)).text(), path)).toContain('Soap');
  await page.context().setOffline(true);
  await page.getByRole('link', { name: list, exact: true }).click();
  await expect.poll(() => page.locator('.item-text').allTextContents()).toEqual(['Milk', 'Eggs', 'Jam', 'Soap']);
  await tick(page, 'Soap').click();
  await page.goBack();
  await page.getByRole('heading', { name: 'Today', level: 1 }).waitFor();
  await unsent(page, 1);
});
