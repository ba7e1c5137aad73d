import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { scene } from './scene.ts';

const server = useServer({ now: '2027-01-02T12:00Z' });

/** An idea whose one sub event occurs on two Fridays: 2 and 9 July. */
async function festival(subTickMode = 'independent') {
  const list = await scene(server);
  const subEvents = [{ title: 'Gig', date: '2027-07-01', endDate: '2027-07-10', daysMask: 16 }];
  const entry = await list.add('Festival', { subEvents, subTickMode });
  const ids = { entryId: entry.id, subEventId: entry.subEvents[0].id };
  const tick = (day, done = true) => list.agent.call('set_sub_event_done', { ...ids, date: `2027-07-${day}`, done });
  return { ...list, ids, tick, visited: async () => (await list.get(entry.id)).visited };
}

test('blanks are not given, and weekdays come either way', async () => {
  const { agent, ids, refusal } = await festival();
  const gig = { entryId: ids.entryId, title: 'Late', date: '2027-07-02' };
  const { subEvent } = await agent.ok('add_sub_event', {
    ...gig,
    endDate: '',
    startTime: '',
    days: ['fri'],
    daysMask: '',
  });
  expect(subEvent).toMatchObject({ days: ['fri'], daysMask: 16, addedBy: 'Sam' });
  for (const [fields, words] of [
    [{ days: ['fri'], daysMask: 1 }, 'different weekdays'],
    [{ days: ['mon'] }, 'None of those weekdays'],
    [{ endDate: '2030-07-03' }, '3 years'],
  ]) {
    expect((await refusal('add_sub_event', { ...gig, ...fields })).message).toContain(words);
  }
});

test('only an occurrence can be ticked, and only through its own entry', async () => {
  const { tick, ids, add, refusal } = await festival();
  expect((await tick('03')).error.message).toContain('does not occur');
  expect((await tick('09')).result.subEvent.doneDates).toEqual(['2027-07-09']);
  const other = { ...ids, entryId: (await add('Other')).id };
  expect((await refusal('remove_sub_event', other)).code).toBe('not_found');
});

test.each([
  ['independent', [false, false, false, false]],
  ['any', [true, true, true, false]],
  ['all', [false, true, false, false]],
])('in mode %s, two ticks and two unticks leave the idea %j', async (mode, expected) => {
  const { tick } = await festival(mode);
  const replies = [await tick('02'), await tick('09'), await tick('02', false), await tick('09', false)];
  expect(replies.map((reply) => reply.result.entry.visited)).toEqual(expected);
});

test('the idea follows when the mode or the days change', async () => {
  const { agent, ids, tick, visited } = await festival();
  await tick('02');
  await agent.ok('set_sub_tick_mode', { entryId: ids.entryId, mode: 'any' });
  expect(await visited()).toBe(true);
  await agent.ok('update_entry', { id: ids.entryId, subTickMode: 'all' });
  expect(await visited()).toBe(false);
  await agent.ok('update_sub_event', { ...ids, endDate: '2027-07-03' });
  expect(await visited()).toBe(true);
  await agent.ok('add_sub_event', { entryId: ids.entryId, title: 'Encore', date: '2027-08-01' });
  expect(await visited()).toBe(false);
});

test('moving a sub event drops the ticks that it leaves behind, and undo restores them', async () => {
  const { agent, ids, tick, get } = await festival();
  await tick('02');
  await tick('09');
  const moved = await agent.call('update_sub_event', { ...ids, date: '2027-07-05', clear: ['days'] });
  expect(moved.result.subEvent).toMatchObject({ title: 'Gig', endDate: '2027-07-10', doneDates: ['2027-07-09'] });
  const later = await tick('06');
  expect((await agent.call('undo_action', { activityId: moved.activityId })).error.code).toBe('undo_conflict');
  for (const { activityId } of [later, moved]) await agent.ok('undo_action', { activityId });
  expect((await get(ids.entryId)).subEvents[0].doneDates).toEqual(['2027-07-02', '2027-07-09']);
});

test('a member removes only the sub events that they added', async () => {
  const { room, ids } = await festival();
  const alex = await (await room.add('Alex')).trusted();
  expect((await alex.call('remove_sub_event', ids)).error.code).toBe('missing_role');
  const { subEvent } = await alex.ok('add_sub_event', { entryId: ids.entryId, title: 'Mine', date: '2027-07-01' });
  await alex.ok('remove_sub_event', { ...ids, subEventId: subEvent.id });
  expect((await alex.ok('get_entry', { id: ids.entryId })).entry.subEvents).toMatchObject([{ title: 'Gig' }]);
});

test('the calendar has only the days with plans or occurrences', async () => {
  const { agent, add, tick, ids, refusal } = await festival();
  await add('Picnic', { plannedDate: '2027-07-31', plannedTime: '13:00' });
  await tick('09');
  const { days } = await agent.ok('get_calendar', { month: '2027-07', from: null, to: null });
  expect(days).toMatchObject([
    { date: '2027-07-02', items: [{ id: ids.entryId, subEventId: ids.subEventId, title: 'Festival: Gig' }] },
    { date: '2027-07-09', items: [{ status: 'done' }] },
    { date: '2027-07-31', items: [{ title: 'Picnic', time: '13:00' }] },
  ]);
  expect(await agent.ok('get_calendar')).toEqual({ from: '2027-01-01', to: '2027-01-31', days: [] });
  expect((await agent.ok('get_calendar', { month: '2028-02' })).to).toBe('2028-02-29');
  expect((await agent.ok('get_calendar', { from: '2027-07-03', to: '2027-07-09' })).days).toHaveLength(1);
  expect((await refusal('get_calendar', { from: '2027-01-01', to: '2028-01-02' })).message).toContain('366');
});

test('a plan on the day the clocks go back is on that day, once', async () => {
  const { agent, add } = await scene(server, { timezone: 'America/Denver' });
  await add('Lie-in', { plannedDate: '2027-11-07', plannedTime: '01:30' });
  expect((await agent.ok('get_calendar', { month: '2027-11' })).days).toMatchObject([
    { date: '2027-11-07', items: [{ time: '01:30' }] },
  ]);
});
