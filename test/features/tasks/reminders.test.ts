import { expect, test } from 'vitest';
import { useFixture } from './fixture.ts';

const fixture = useFixture();
const { server, ok, add, get } = fixture;

async function remindersBy(instant) {
  server.setTime(instant);
  await server.runJobs();
  return server.store.count('SELECT count(*) FROM notifications WHERE memberId = ?', fixture.sam.id);
}

const moveTo = (timezone) => ok('update_member', { memberId: fixture.sam.id, timezone });

test('a reminder moves with its due day, unless a new one is given', async () => {
  const { id } = await add('Tax', { due: '2027-02-05', remindAt: '2027-02-04T09:00' });
  expect((await ok('update_task', { id, due: '2027-02-20' })).task.remindAt).toBe('2027-02-19T09:00+00:00');
  const { task } = await ok('update_task', { id, due: '2027-02-21', remindAt: '2027-02-10T10:00' });
  expect(task.remindAt).toBe('2027-02-10T10:00+00:00');
  await ok('update_task', { id, due: '2027-01-07' });
  expect(await remindersBy('2027-01-06T11:00Z')).toBe(0);
});

test('a daily reminder keeps its time for a member who moves west, and so do the next ones', async () => {
  await fixture.newRoom({ timezone: 'Europe/Berlin' });
  const { id } = await add('Pills', { due: '2027-01-07', remindAt: '2027-01-07T08:00', repeat: { every: 'day' } });
  await moveTo('America/New_York');
  expect((await get(id)).remindAt).toBe('2027-01-07T08:00-05:00');
  expect(await remindersBy('2027-01-07T07:59-05:00')).toBe(0);
  expect(await remindersBy('2027-01-07T08:00-05:00')).toBe(1);
  expect((await ok('complete_task', { id })).next.remindAt).toBe('2027-01-08T08:00-05:00');
});

test('a room that moves east is reminded earlier, and not again after moving back', async () => {
  await add('Pills', { remindAt: '2027-01-08T08:00' });
  await ok('update_room', { timezone: 'Asia/Tokyo' });
  expect(await remindersBy('2027-01-08T08:00+09:00')).toBe(1);
  await ok('update_room', { timezone: 'UTC' });
  expect(await remindersBy('2027-01-08T08:00Z')).toBe(1);
});

test('a reminder that was set in another zone stays in that one', async () => {
  const { id } = await add('Call Tokyo', { remindAt: '2027-01-08T09:00', timezone: 'Asia/Tokyo' });
  await moveTo('Europe/Berlin');
  expect((await get(id)).remindAt).toBe('2027-01-08T01:00+01:00');
  expect(await remindersBy('2027-01-08T08:59+09:00')).toBe(0);
  expect(await remindersBy('2027-01-08T09:00+09:00')).toBe(1);
});
