import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';

const server = useServer();

test('the demo has a request waiting, and a sub event on today', async () => {
  const { agent, ids } = await server.demo();
  const { approvals } = await agent.ok('list_approvals');
  expect(approvals.map(({ action }) => action)).toContain('delete_entry');
  const { days } = await agent.ok('get_snapshot');
  expect(days[0].items).toContainEqual(expect.objectContaining({ id: ids.entry, subEventId: ids.subEvent }));
});
