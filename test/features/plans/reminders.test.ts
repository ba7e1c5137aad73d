import { beforeEach, expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { inbox, NOW, SWIM, scene } from './scene.ts';

const server = useServer({ now: NOW });
beforeEach(() => server.setTime(NOW));

/** How many reminders each of these people has had by a time in January. */
async function countsAt(time, ...people) {
  server.setTime(`2027-01-${time}Z`);
  await server.runJobs();
  return people.map((one) => inbox(server, one).filter((text) => text.startsWith('Reminder')).length);
}

test('a reminder comes once for each occurrence and person, follows a move and survives a restart', async () => {
  const { as, people } = await scene(server);
  const counts = (time) => countsAt(time, people.Sam, people.Alex);
  const { id } = (await as.Sam.ok('create_event', { ...SWIM, remindBefore: [60] })).event;
  await as.Sam.ok('update_event', { id, occurrence: '2027-01-12', start: '2027-01-12T18:00' });
  expect(await counts('05T14:59')).toEqual([0, 0]);
  expect(await counts('05T15:00')).toEqual([1, 0]);
  await server.restart();
  expect(await counts('05T15:30')).toEqual([1, 1]);
  await as.Alex.ok('update_event', { id, place: 'Lake' });
  expect(await counts('05T15:40')).toEqual([1, 1]);
  expect(await counts('12T16:00')).toEqual([1, 1]);
  expect(await counts('12T17:45')).toEqual([2, 2]);
  expect(inbox(server, people.Alex).at(-1)).toBe('Reminder: “Swim” on Tue 12 Jan 2027 at 18:00');
});

test('a split carries each person’s reminders on, a skip silences one, and its undo brings it back', async () => {
  const { as, people } = await scene(server);
  const counts = (time) => countsAt(time, people.Sam, people.Alex);
  const { id } = (await as.Sam.ok('create_event', SWIM)).event;
  await as.Alex.ok('update_event', { id, remindBefore: [120, 0] });
  await as.Sam.ok('update_event', { id, occurrence: '2027-01-05', cancelled: true });
  const split = { id, occurrence: '2027-01-12', following: true, start: '2027-01-12T10:00' };
  const later = (await as.Sam.ok('update_event', split)).event.id;
  const { activityId } = await as.Sam.call('update_event', { id: later, cancelled: true });
  expect(await counts('05T16:00')).toEqual([0, 0]);
  await as.Sam.ok('undo_action', { activityId });
  expect(await counts('12T08:00')).toEqual([0, 1]);
  expect(await counts('12T09:30')).toEqual([1, 1]);
  expect(await counts('12T10:00')).toEqual([1, 2]);
  expect(await counts('12T16:00')).toEqual([1, 2]);
  expect(await counts('19T12:00'), 'none for what ended while the server was off').toEqual([1, 2]);
});

test('the usual reminder is each member’s own, for timed events that they are in and have not declined', async () => {
  const { as, people } = await scene(server, ['Alex', 'Noor', 'Kim']);
  const counts = (time) => countsAt(time, ...Object.values(people));
  const { event } = await as.Sam.ok('create_event', {
    title: 'Tea',
    start: SWIM.start,
    participants: ['Alex', 'Noor'],
  });
  await as.Sam.ok('create_event', { title: 'Holiday', start: '2027-01-05', allDay: true, household: true });
  await as.Noor.ok('respond', { id: event.id, answer: 'decline' });
  expect(await counts('04T23:45')).toEqual([0, 0, 0, 0]);
  await as.Alex.ok('update_member', { memberId: people.Alex.id, remindBefore: [90] });
  expect(await counts('05T14:30')).toEqual([0, 1, 0, 0]);
  expect(await counts('05T15:30')).toEqual([1, 1, 0, 0]);
  await as.Sam.ok('update_event', { id: event.id, start: '2027-01-06T16:00', clear: ['remindBefore'] });
  expect(await counts('06T15:45'), 'a move asks again who had declined').toEqual([1, 2, 1, 0]);
});
