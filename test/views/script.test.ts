import { once } from 'node:events';
import type { Server } from 'node:http';
import express from 'express';
import type { Browser } from 'playwright-core';
import { h } from 'preact';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { Form, Row, Rows, TextArea, TextField, Tick } from '../../views/shared/index.ts';
import { renderPage } from './render.ts';

const ticked = new Set();
const row = (id) =>
  h(Row, {
    title: `Idea ${id}`,
    actions: h(Tick, { action: '/tick', hidden: { id }, done: ticked.has(id), label: `Tick ${id}` }),
  });

const app = express()
  .get('/app.js', (_request, response) => response.sendFile('assets/scripts/app.js', { root: '.' }))
  .get('/ideas', (_request, response) => {
    const form = h(
      Form,
      { action: '/add' },
      h(TextField, { name: 'title', label: 'Title' }),
      h(TextField, { name: 'zone', label: 'Zone', browserZone: true }),
      h(TextArea, { name: 'details', label: 'Details', value: '\nSecond line' }),
    );
    const rows = h(
      Rows,
      {},
      Array.from({ length: 80 }, (_, id) => row(id)),
    );
    response.send(renderPage({ flash: { text: `${ticked.size} ticked.`, tone: 'done' } }, form, rows));
  })
  .post('/tick', express.urlencoded(), ({ body }, response) => {
    ticked[body.done === 'true' ? 'add' : 'delete'](Number(body.id));
    response.redirect(303, body._back);
  });

let server: Server;
let browser: Browser;

beforeAll(async () => {
  server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  server.close();
});

async function open() {
  const page = await browser.newPage({ timezoneId: 'Europe/Lisbon' });
  await page.goto(`http://127.0.0.1:${server.address().port}/ideas?sort=title`);
  return page;
}

test('ticking keeps the scroll, the focus and what was typed elsewhere', async () => {
  const page = await open();
  await page.getByLabel('Title').fill('Half a thought');
  await page.getByLabel('Tick 70').focus();
  const before = await page.evaluate(() => scrollY);
  await page.keyboard.press('Enter');
  await page.getByRole('status').getByText('1 ticked.').waitFor();

  expect(before).toBeGreaterThan(0);
  expect(await page.evaluate(() => scrollY)).toBe(before);
  expect(await page.locator(':focus').evaluate((tick) => [tick.ariaLabel, tick.ariaPressed])).toEqual([
    'Tick 70',
    'true',
  ]);
  expect(await page.getByLabel('Title').inputValue()).toBe('Half a thought');
});

test('a tick that gets no answer says so', async () => {
  const page = await open();
  await page.context().setOffline(true);
  await page.getByLabel('Tick 3', { exact: true }).click();
  await expect.poll(() => page.getByRole('status').textContent(), { timeout: 30_000 }).toContain('No answer');
  expect(ticked.has(3)).toBe(false);
});

test('fields start with the browser’s zone and with stored text exactly', async () => {
  const page = await open();
  expect(await page.getByLabel('Zone').inputValue()).toBe('Europe/Lisbon');
  expect(await page.getByLabel('Details').inputValue()).toBe('\nSecond line');
});
