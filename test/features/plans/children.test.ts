import { expect, test } from 'vitest';
import { CookieClient } from '../../../scripts/support/cookie-client.ts';
import { useServer } from '../../support/server.ts';
import { agendaOf, inbox, NOW, SWIM, scene } from './scene.ts';

const server = useServer({ now: NOW });

test('a child is added by an admin, with approval, and is never asked or written to', async () => {
  const { as, people } = await scene(server);
  expect((await as.Alex.call('add_child', { name: 'Mia' })).error.code).toBe('missing_role');
  expect((await (await people.Sam.agent()).call('add_child', { name: 'Mia' })).status).toBe('pending_approval');
  const { member } = await as.Sam.ok('add_child', { name: 'Mia' });
  const { event } = await as.Sam.ok('create_event', { ...SWIM, household: false, participants: ['Mia'] });
  expect(event.status).toBe('confirmed');
  for (const [action, input] of [
    ['send_message', { to: 'Mia', text: 'Hello' }],
    ['create_request', { assignee: 'Mia', title: 'Tidy up' }],
    ['update_member', { memberId: member.id, role: 'admin' }],
  ])
    expect((await as.Sam.call(action, input)).error.message, action).toContain('is a child');
  expect(inbox(server, member)).toEqual([]);
});

test('an invitation makes a child a member, once, with their household events and nobody’s private ones', async () => {
  const { as, people } = await scene(server);
  const added = await as.Sam.call('add_child', { name: 'Mia' });
  const { id } = added.result.member;
  await as.Alex.ok('create_event', { ...SWIM, participants: ['Mia'] });
  await as.Alex.ok('create_event', { title: 'Buy Sam’s present', start: SWIM.start, participants: ['Mia'] });
  const sam = await people.Sam.signIn();
  const invite = async () => {
    await sam.get(`/settings/invite?child=${id}`);
    const { text } = await sam.post('/settings/invite', { role: 'member', child: id, pin: people.Sam.pin });
    return /\/join\/[\w-]+/.exec(text)[0];
  };
  const [link, spare] = [await invite(), await invite()];
  const mia = new CookieClient(server.url);
  expect((await mia.get(link)).text).toContain('value="Mia"');
  await mia.post(link, { name: 'Mia', pin: 'mia-secret' });

  const { members } = await as.Sam.ok('list_members');
  expect(members.filter(({ name }) => name === 'Mia')).toMatchObject([{ id, role: 'member' }]);
  expect(members.some(({ child }) => child)).toBe(false);
  const pages = `${(await mia.get('/calendar')).text}${(await mia.get('/changes')).text}`;
  expect(pages).toContain('Swim');
  expect(pages).not.toContain('present');
  expect(inbox(server, people.Alex).at(-1)).toContain('taken off 1 event of yours');
  expect(await agendaOf(as.Alex)).toHaveLength(4);
  expect((await new CookieClient(server.url).get(spare)).status).toBe(404);
  expect((await as.Sam.call('undo_action', { activityId: added.activityId })).error.code).toBe('undo_conflict');
});
