import { expect, test } from 'vitest';
import { signIn, useBrowser } from '../support/browser.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const browser = useBrowser(server);

test('an AI without script adds an idea and asks to delete it; a person approves, then undoes', async () => {
  const { admin } = await server.room();
  const reader = await admin.agent({ preset: 'read-only' });
  const entries = async () => (await reader.ok('list_entries', { full: true })).entries;

  const ai = await browser.open({ script: false });
  await ai.goto('/api/ai/do/create_entry?title=Night+market');
  await signIn(ai, admin);
  await ai.fill('[name=name]', 'ChatGPT');
  await ai.click('form:has([name=mode][value=ai]) button');
  expect(await ai.inputValue('[name=title]')).toBe('Night market');
  expect(await entries()).toEqual([]);

  await ai.fill('[name=details]', 'Go hungry');
  await ai.click('main form button');
  expect(await ai.title()).toContain('Night market');
  const added = await entries();
  expect(added).toMatchObject([{ title: 'Night market', details: 'Go hungry', viaAi: 'ChatGPT' }]);

  await ai.click('a[href*="/delete_entry?"]');
  await ai.click('main form button');
  expect(await ai.textContent('h1')).toMatch(/nothing has happened/i);
  expect(await entries()).toEqual(added);
  const approvalUrl = await ai.getAttribute(`a[href^="${server.url}/"]`, 'href');

  const person = await browser.open({ script: false });
  await person.goto(approvalUrl);
  await signIn(person, admin);
  expect(await person.textContent('main')).toContain('Night market');
  await person.getByRole('button', { name: 'Approve' }).click();
  expect(await entries()).toEqual([]);

  await ai.click('a[href*="/get_approval?"]');
  expect(await ai.textContent('h1')).toContain('approved');

  await person.goto('/settings/agents');
  await person
    .getByRole('button', { name: /^Undo\b/ })
    .first()
    .click();
  expect(await entries()).toEqual(added);
});
