import { expect, test } from 'vitest';
import { notify } from '../../../src/domain/notifications.ts';
import { forgetOldNotifications } from '../../../src/features/inbox/notifications.ts';
import { DAY } from '../../../src/lib/time/durations.ts';
import { expectSound, useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ now: '2027-01-06T10:00:00Z' });
const browser = useBrowser(server);

const tell = (member, text) => server.store.write(() => notify(server.engine, member.id, { text, url: '/tasks' }));
const inboxOf = (member) => server.store.all('SELECT text, url FROM notifications WHERE memberId = ?', member.id);

test('the bell counts on every page until the inbox has been opened', async () => {
  const { admin: sam } = await server.room();
  const page = await browser.as(sam);
  const bell = () => page.locator('header a[href="/inbox"]').textContent();
  await page.goto('/inbox');
  await expectSound(page);
  await page.goto('/settings');
  await tell(sam, 'First');
  await tell(sam, '<b>Second</b>');
  await page.goto('/tasks');
  expect(await bell()).toBe('Inbox 2');
  await page.goto('/inbox');
  expect(await page.locator('.inbox-items .row-title').allInnerTexts()).toEqual(['<b>Second</b>', 'First']);
  expect([await page.getByText('New', { exact: true }).count(), await bell()]).toEqual([2, 'Inbox ']);
  await expectSound(page);
});

test('a request is announced once, and to the admins only if its member is AI-only', async () => {
  const room = await server.room();
  const [alex, robot] = [await room.add('Alex'), await room.add('Robot', { aiOnly: true })];
  const ask = async (member) => {
    const agent = await member.agent({ autonomy: 'confirm', name: `${member.name}'s key` });
    await agent.call('create_entry', { title: 'Picnic' });
    const { approvalId } = await agent.call('create_entry', { title: 'Picnic' });
    return [
      {
        text: expect.stringMatching(`^${member.name}'s key asks for approval.*Picnic`),
        url: `/approvals/${approvalId}`,
      },
    ];
  };
  const [fromAlex, fromRobot] = [await ask(alex), await ask(robot)];
  expect([alex, room.admin].map(inboxOf)).toEqual([fromAlex, fromRobot]);
});

test('notifications are kept for 90 days', async () => {
  const { admin: sam } = await server.room();
  await tell(sam, 'Old');
  server.advance(DAY);
  await tell(sam, 'Newer');
  server.advance(90 * DAY);
  await forgetOldNotifications(server.engine);
  expect(inboxOf(sam).map((item) => item.text)).toEqual(['Newer']);
});
