import { describe, expect, test } from 'vitest';
import { expectSound, follow, press, signIn, useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const browser = useBrowser(server);

const sees = (page, text) => page.getByText(text).first().waitFor();

async function fill(page, fields) {
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
}

test.each([true, false])('two people come to share a room and an agent (script: %s)', async (script) => {
  const sam = await browser.open({ script, timezoneId: 'Europe/Lisbon' });
  await sam.goto('/');
  await follow(sam, 'Create a room');
  await fill(sam, { 'Room name': 'Nest', 'Your name': 'Sam', 'Choose a PIN': 'sam-secret' });
  await press(sam, 'Create the room');
  const code = await sam.getByRole('figure', { name: 'Room code' }).locator('code').textContent();
  expect(server.store.find('rooms', { code }).timezone).toBe(script ? 'Europe/Lisbon' : 'UTC');
  await follow(sam, 'Invite someone');
  await fill(sam, { 'Your PIN': 'sam-secret' });
  await press(sam, 'Make the link');

  const alex = await browser.open({ script, timezoneId: 'Asia/Tokyo' });
  await alex.goto(await sam.locator('code').textContent());
  await fill(alex, { 'Your name': 'Alex', 'Choose a PIN': 'alex-secret' });
  await press(alex, 'Join');
  await sees(alex, code);
  const zone = () => server.store.value('SELECT timezone FROM members ORDER BY id DESC');
  await expect.poll(zone).toBe(script ? 'Asia/Tokyo' : null);

  await sam.goto('/settings/agents');
  await follow(sam, 'New agent key');
  await fill(sam, { Name: 'Claude', 'Your PIN': 'sam-secret' });
  await sam.getByRole('radio', { name: /^Full/ }).check();
  await press(sam, 'Create the key');
  const reply = await fetch(`${server.url}/api/agent/call`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${await sam.locator('code').first().textContent()}` },
    body: JSON.stringify({ action: 'add_member', input: { name: 'Robin', pin: 'robin-secret' } }),
  });

  await sam.goto('/settings');
  await press(sam, 'Sign out');
  await sam.waitForURL('/');
  await sam.goto((await reply.json()).approvalUrl);
  await signIn(sam, { code, pin: 'sam-secret' });
  await sam.getByLabel('Your PIN').fill('sam-secret');
  await press(sam, 'Approve');
  await sees(sam, 'Approved by Sam');
  await alex.goto('/settings/people');
  expect(await alex.locator('.row-title').allTextContents()).toEqual(['Sam', 'Alex', 'Robin']);

  await sam.goto('/settings/agents');
  await press(sam, 'Undo');
  await sees(sam, 'Undone: Added Robin');
  await alex.reload();
  expect(await alex.locator('.row-title').allTextContents()).toEqual(['Sam', 'Alex']);
});

test('a new PIN can be shown while it is typed', async () => {
  const page = await browser.open();
  await page.goto('/rooms/new');
  await page.getByLabel('Show what I type').check();
  expect(await page.getByLabel('Choose a PIN').getAttribute('type')).toBe('text');
});

test('someone added by hand chooses their own PIN, and is made an admin with the PIN', async () => {
  const room = await server.room();
  const { member } = await (await room.admin.trusted()).ok('add_member', { name: 'Ben', pin: 'from-sam' });
  const ben = await browser.open();
  await ben.goto('/tasks');
  await signIn(ben, { code: room.code, pin: 'from-sam' }, 'human');
  await sees(ben, 'Someone else chose the PIN that you gave.');
  await expectSound(ben);
  await fill(ben, { 'New PIN': 'ben-secret' });
  await press(ben, 'Set the PIN');
  await ben.waitForURL('/tasks');

  const sam = await browser.as(room.admin, { script: false });
  await sam.goto(`/settings/people/${member.id}`);
  const ownPin = sam.locator('form:has([name=role]) [name=ownPin]');
  expect(await ownPin.isVisible()).toBe(false);
  await sam.getByRole('radio', { name: /^Admin/ }).check();
  await ownPin.fill(room.admin.pin);
  await press(sam, 'Save');
  await sees(sam, 'Changed Ben: role.');
});

describe('with long, right-to-left and markup text', () => {
  const MARKUP = '<img id=injected src=x>"</title>';
  const LONG = 'W'.repeat(60);
  const RIGHT_TO_LEFT = 'غرفة المعيشة المشتركة للعائلة';

  async function setUp() {
    const room = await server.room({ name: MARKUP, admin: LONG });
    const partner = await room.add(RIGHT_TO_LEFT);
    const agent = await room.admin.agent({ name: MARKUP });
    await partner.agent({ name: LONG });
    await agent.ok('create_entry', { title: MARKUP + 'W'.repeat(160), details: RIGHT_TO_LEFT });
    await agent.call('update_room', { currency: MARKUP });
    const { approvalId } = await agent.call('update_member', {
      memberId: partner.id,
      name: MARKUP,
      reason: 'W'.repeat(300),
    });
    return { room, partner, agent, approvalId, page: await browser.as(room.admin) };
  }

  async function check(page, ...paths) {
    for (const path of paths.length > 0 ? paths : [undefined]) {
      if (path) expect([path, (await page.goto(path)).status()]).toEqual([path, 200]);
      await page.evaluate(() => {
        for (const details of document.querySelectorAll('details')) details.open = true;
      });
      expect(await page.locator('#injected').count()).toBe(0);
      await expectSound(page);
    }
  }

  async function checkFormAndAnswer(page, path, fields) {
    await check(page, path);
    await fill(page, { ...fields, 'Your PIN': 'sam-secret' });
    await page.keyboard.press('Enter');
    await page.locator('.copy').first().waitFor();
    await check(page);
  }

  test('the agents’ pages are sound', async () => {
    const { page, agent, partner, approvalId } = await setUp();
    const parts = [
      '',
      '/activity',
      '/browser',
      '/actions',
      `/connections/${agent.connectionId}`,
      `/connections/${agent.connectionId}/undo`,
    ];
    await check(page, `/approvals/${approvalId}?changed=1`, ...parts.map((part) => `/settings/agents${part}`));
    await checkFormAndAnswer(page, '/settings/agents/new-key', { Name: MARKUP });
    await checkFormAndAnswer(page, '/settings/agents/new-ai-pin', { 'The AI’s name': LONG });
    const other = await browser.as(partner);
    await other.goto(`/approvals/${approvalId}`);
    await check(other);
  });

  test('the room’s pages are sound', async () => {
    const { page, partner } = await setUp();
    const parts = [
      '',
      '/me',
      '/me/pin',
      '/people',
      '/people/new',
      `/people/${partner.id}`,
      `/people/${partner.id}/remove`,
      '/room',
      '/room/code',
      '/room/delete',
      '/feedback',
    ];
    await check(page, '/welcome', '/choose', ...parts.map((part) => `/settings${part}`));
    await checkFormAndAnswer(page, '/settings/invite', {});
    await check(await browser.open(), '/', '/rooms/new', '/goodbye', await page.locator('code').textContent());
  });
});
