import { expect, test, vi } from 'vitest';
import { times } from '../../scripts/support/times.ts';
import { Pacer } from '../../src/lib/pacing.ts';
import { listen } from '../support/events.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

// A stream that is resumed after a change is not told of that change's approval.
test('an approval comes before its change, even if it is given while the stream reads', async () => {
  const room = await server.room();
  const [agent, other] = [await room.admin.agent({ autonomy: 'confirm' }), await (await room.add('Alex')).trusted()];
  const { approvalId } = await agent.call('create_entry', { title: 'Bowling' });
  // More than the stream reads at once, and none of it Sam's to see.
  await Promise.all(times(50, (index) => other.ok('save_note', { title: `Diary ${index}`, private: true })));
  vi.spyOn(Pacer.prototype, 'due', 'get').mockReturnValue(true);
  vi.spyOn(Pacer.prototype, 'pause').mockImplementationOnce(() => room.admin.approve(approvalId));

  const { events, next } = await listen(agent, { 'Last-Event-ID': '0' });
  await next(({ event }) => event === 'approval');
  await next(({ data }) => data.title === 'Bowling');
  expect(events.slice(-2).map(({ event }) => event)).toEqual(['approval', 'change']);
});
