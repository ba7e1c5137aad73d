import { expect, test } from 'vitest';
import { expectSound, press, useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const browser = useBrowser(server);

const HOSTILE = `<script>alert(1)</script> <img src=x onerror=alert(1)>

![Photo](https://example.com/a.png) [One](javascript:alert(1)) [Two](data:text/html,x) [Three](https://example.com/"onclick="x)

[["><img src=x>]] [[Sizes]] \`[[Code]]\` ${'W'.repeat(200)}

| ${'Wide | '.repeat(12)}
| ${'---: | '.repeat(12)}`;

test('hostile Markdown stays text, and every page is sound', async () => {
  const { admin, agent } = await server.demo();
  const { note } = await agent.ok('save_note', { title: '<b>Odd</b>', text: HOSTILE });
  const page = await browser.as(admin);
  for (const path of ['/notes', `/notes/${note.id}/edit`, `/notes/${note.id}`]) {
    await page.goto(path);
    await expectSound(page);
  }
  const text = page.locator('.note-text');
  expect(await text.innerText()).toContain('<script>alert(1)</script> <img src=x onerror=alert(1)>');
  expect(await text.locator('script, img, [style], [onclick], [onerror]').count()).toBe(0);
  expect(await text.locator('a').allInnerTexts()).toEqual(['Photo', 'Three', '"><img src=x>', 'Sizes']);
});

test('without script, a note is written, linked, added to, edited beside someone else and deleted', async () => {
  const room = await server.room();
  const agent = await (await room.add('Alex')).agent();
  const page = await browser.as(room.admin, { script: false });
  await page.goto('/notes/new');
  await page.fill('[name=title]', 'House');
  await page.fill('[name=text]', 'Ask [[Pat]]');
  await press(page, 'Add note');
  await page.getByRole('link', { name: 'Pat', exact: true }).click();
  await press(page, 'Add note');
  await page.fill('[name=append]', 'Mornings');
  await press(page, 'Add');
  await press(page, 'Pin');

  await page.getByRole('link', { name: 'Edit' }).click();
  await agent.ok('save_note', { note: 'Pat', append: 'Not Mondays' });
  await page.fill('[name=title]', 'Plumber');
  await press(page, 'Save');
  expect((await agent.ok('get_note', { note: 'Plumber' })).note).toMatchObject({
    text: 'Mornings\nNot Mondays',
    pinned: true,
    backlinks: [{ title: 'House' }],
  });

  await agent.ok('save_note', { note: 'Plumber', text: '    555 0100' });
  await page.getByRole('link', { name: 'Edit' }).click();
  await page.fill('[name=text]', '    555 0199');
  await press(page, 'Save');
  expect((await agent.ok('get_note', { note: 'Plumber' })).note.text).toBe('    555 0199');

  await page.getByRole('link', { name: 'Delete' }).click();
  await press(page, 'Delete note');
  expect((await agent.ok('list_notes')).notes).toMatchObject([{ title: 'House' }]);
});
