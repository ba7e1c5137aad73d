import { expect, test } from 'vitest';
import { asPerson, repeatActivity } from '../../../scripts/bench/rooms.ts';
import { remainingOf } from '../../../src/features/agent/bulk-undo.ts';
import { TO_THE_END } from '../../../src/features/agent/runs.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

test('what remains of a run is counted and paged across the batches in which it is read', async () => {
  const agent = await (await server.room()).admin.trusted();
  const { activityId } = await agent.call('save_note', { title: 'Boiler' });
  const { store } = server.engine;
  const { memberId, connectionId } = store.find('activity', { id: activityId });
  const ctx = asPerson(server.engine, memberId);
  await store.write(() => repeatActivity(ctx, 1200));
  const all = store.values("SELECT id FROM activity WHERE action = 'save_note' ORDER BY id DESC");
  expect(all.length).toBeGreaterThan(510);
  const { items, total } = await remainingOf(ctx, { memberId, connectionId, from: 0, until: TO_THE_END }, 20, 490);
  expect(total).toBe(all.length);
  expect(items.map((item) => item.activityId)).toEqual(all.slice(490, 510));
});
