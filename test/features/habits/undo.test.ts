import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';

const server = useServer();

test('an undo does not give back an alias that another habit has taken since', async () => {
  const agent = await (await server.room()).admin.trusted();
  await agent.ok('create_habit', { name: 'Running', aliases: ['sport'] });
  const { activityId } = await agent.call('update_habit', { habit: 'Running', clear: ['aliases'] });
  await agent.ok('create_habit', { name: 'Sport' });
  const { error } = await agent.call('undo_action', { activityId });
  expect(error.code).toBe('undo_conflict');
  expect(error.message).toContain('“Sport” already means');
});
