import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';

const server = useServer();

test('each undo of an undo quotes the first change, and says whether it stands', async () => {
  const agent = await (await server.room()).admin.trusted();
  let reply = await agent.call('add_items', { list: 'Shopping', items: ['Milk'] });
  const { summary } = reply;
  for (const lead of ['Undone', 'Redone', 'Undone', 'Redone']) {
    reply = await agent.call('undo_action', { activityId: reply.activityId });
    expect(reply.summary).toBe(`${lead}: ${summary}`);
  }
});

test('an undo that stands for several changes quotes none of them', async () => {
  const agent = await (await server.room()).admin.trusted();
  const { activityId } = await agent.call('add_items', { list: 'Shopping', items: ['Milk'] });
  await agent.ok('add_items', { list: 'Shopping', items: ['Jam'] });
  const both = await agent.call('undo_since', { activityId });
  const back = await agent.call('undo_action', { activityId: both.activityId });
  expect(back.summary).toBe('Undone: Undid 2 changes.');
  expect((await agent.call('undo_action', { activityId: back.activityId })).summary).toBe('Took back an undo.');
});
