import { expect, test } from 'vitest';
import { CookieClient } from '../../scripts/support/cookie-client.ts';
import { useServer } from '../support/server.ts';
import { openForm } from './html-forms.ts';

const server = useServer();

test('a failed form names no field of the API', async () => {
  const { admin } = await server.room();
  const sam = await admin.signIn();
  await sam.get('/habits/new');
  const { text } = await sam.post('/habits/new', { name: 'Run', schedule: 'every_n_days', intervalDays: 'often' });
  const [, message] = /role="alert">([^<]+)/.exec(text);
  expect(message).toMatch(/^[A-Z][a-z ?]+ must be a whole number from \d+ to \d+\.$/);
  expect(text).toMatch(/class="field-error"[^>]*>[A-Z][a-z ?]+ must be a whole number/);
});

test('a form that belongs to no action names its fields by label too', async () => {
  const visitor = new CookieClient(server.url);
  const { admin } = await server.room();
  const sam = await admin.signIn();
  const [path] = /\/join\/[\w-]+/.exec((await sam.post('/settings/invite', { pin: admin.pin })).text);
  await visitor.get(path);
  const { status, text } = await visitor.post(path, { name: 'Kim', pin: 'abc' });
  expect(status).toBe(400);
  expect(text).toContain('PIN must have at least 6 characters.');
});

test('a guest is told in plain words that a page is not for them', async () => {
  const guest = await (await server.room()).add('Kim', { role: 'guest' });
  const { status, text } = await (await guest.signIn()).get('/ideas');
  expect(status).toBe(403);
  expect(text).toContain('Only a member can do that, and Kim is a guest. An admin can change roles');
  expect(text).not.toContain('list_categories');
});

test('a message of spaces is refused in people’s words', async () => {
  const room = await server.room();
  await room.add('Ben');
  const { status, text } = await (await openForm(await room.admin.signIn(), '/plans/with/ben', '/plans/messages'))({
    text: '   ',
  });
  expect([status, /role="alert">([^<]+)/.exec(text)[1]]).toEqual([400, expect.not.stringMatching(/plain text|10000/)]);
});
