import { beforeEach, expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';

const server = useServer();
let agent;
let admin;

/** 4 January 2027 is a Monday. */
const at = (day, time = '12:00') => server.setTime(`2027-01-${String(day).padStart(2, '0')}T${time}+01:00`);
const log = (habit, date = 'today', entry = {}) => agent.ok('log_habits', { date, entries: [{ habit, ...entry }] });
const progress = async () => (await agent.ok('get_streaks')).habits[0];

async function remindersBy(day, time) {
  at(day, time);
  await server.runJobs();
  return server.store.count('SELECT count(*) FROM notifications WHERE memberId = ?', admin.id);
}

beforeEach(async () => {
  at(4);
  ({ admin } = await server.room({ timezone: 'Europe/Berlin' }));
  agent = await admin.trusted();
});

test('a habit on set days keeps its streak over the others, and loses it on one of its own', async () => {
  const { habit } = await agent.ok('create_habit', { name: 'Gym', days: ['thu', 'mon'] });
  expect(habit).toMatchObject({ schedule: 'on_days', days: ['mon', 'thu'] });
  at(10);
  await log('Gym', '2027-01-04');
  await log('Gym', '2027-01-07');
  expect(await progress()).toMatchObject({ currentStreak: 2, percentOnTrack: 100, nextDue: '2027-01-11' });
  at(12);
  expect(await progress()).toMatchObject({ currentStreak: 0, bestStreak: 2, percentOnTrack: 67 });
  const { habits } = await agent.ok('get_range', { start: '2027-01-04', end: '2027-01-12' });
  expect(habits[0]).toMatchObject({ good: 2, notLogged: 1 });
  expect((await agent.call('create_habit', { name: 'Yoga', schedule: 'on_days' })).error.code).toBe('invalid_input');
});

test('the form sets and changes the days and the reminder', async () => {
  const browser = await admin.signIn();
  await browser.get('/habits/new');
  const form = { name: 'Gym', schedule: 'on_days', days: ['mon', 'thu'], remindTime: '18:00', timesPerWeek: 3 };
  await browser.post('/habits/new', form);
  const [{ id, ...made }] = (await agent.ok('list_habits')).habits;
  expect(made).toMatchObject({ days: ['mon', 'thu'], remindTime: '18:00' });
  const { text } = await browser.get(`/habits/${id}/edit`);
  const _base = /name="_base" value="([^"]*)"/.exec(text)[1].replaceAll('&quot;', '"');
  await browser.post(`/habits/${id}/edit`, { ...JSON.parse(_base), _base, days: ['tue', 'fri'], remindTime: '' });
  const [changed] = (await agent.ok('list_habits')).habits;
  expect([changed.days, changed.remindTime]).toEqual([['tue', 'fri'], undefined]);
});

test('a rest day does not count against the day', async () => {
  await agent.ok('create_habit', { name: 'Gym', days: ['mon'] });
  await agent.ok('create_habit', { name: 'Swim', timesPerWeek: 1 });
  await agent.ok('create_habit', { name: 'Call Mum', intervalDays: 2 });
  await agent.ok('create_habit', { name: 'Reading' });
  await log('Swim');
  await log('Call Mum');
  at(5);
  expect((await log('Reading')).totals).toEqual({ good: 1, partial: 0, missed: 0, notLogged: 0, rest: 3 });
  expect((await (await admin.signIn()).get('/habits')).text).toContain('All good');
  at(6);
  expect((await agent.call('get_day')).summary).toContain('0 of 2 habits good, and 2 on a rest day');
});

test('archived days that are filled in count', async () => {
  await agent.ok('create_habit', { name: 'Reading' });
  await log('Reading');
  await agent.ok('archive_habit', { habit: 'Reading' });
  at(9);
  await agent.ok('archive_habit', { habit: 'Reading', archived: false });
  for (const day of [5, 6, 7, 8]) await log('Reading', `2027-01-0${day}`);
  expect((await progress()).currentStreak).toBe(5);
  expect((await agent.ok('get_range', { start: '2027-01-04', end: '2027-01-08' })).habits[0].good).toBe(5);
});

test('a reminder comes once a day by the clock of its member, and not when done, resting or archived', async () => {
  await agent.ok('create_habit', { name: 'Gym', days: ['mon', 'tue', 'wed', 'fri', 'sat'], remindTime: '08:00' });
  expect(await remindersBy(4, '12:01')).toBe(0);
  expect(await remindersBy(5, '07:59')).toBe(0);
  expect(await remindersBy(5, '08:00')).toBe(1);
  expect(await remindersBy(5, '20:00')).toBe(1);
  at(6, '07:00');
  await log('Gym');
  expect(await remindersBy(6, '08:00')).toBe(1);
  expect(await remindersBy(7, '08:00')).toBe(1);
  await agent.ok('update_member', { memberId: admin.id, timezone: 'America/New_York' });
  expect(await remindersBy(8, '13:59')).toBe(1);
  expect(await remindersBy(8, '14:00')).toBe(2);
  await agent.ok('archive_habit', { habit: 'Gym' });
  expect(await remindersBy(9, '14:00')).toBe(2);
});

test('deleting takes its own scope, waits, and is undone with the check-ins', async () => {
  await agent.ok('create_habit', { name: 'Reading' });
  await log('Reading', 'today', { note: 'Poems' });
  const older = await admin.agent({ scopes: ['read', 'habits:read', 'habits:write'] });
  expect((await older.call('delete_habit', { habit: 'Reading' })).ok).toBe(false);
  const { approvalId } = await (await admin.agent()).call('delete_habit', { habit: 'Reading' });
  const { reply } = await admin.approve(approvalId);
  expect((await agent.ok('list_habits', { includeArchived: true })).habits).toEqual([]);
  await (await admin.signIn()).post('/undo', { activityId: reply.activityId });
  expect((await agent.ok('get_day')).habits).toMatchObject([{ name: 'Reading', status: 'good', note: 'Poems' }]);
});

test('the AI form for logging offers no archived habit, and that for restoring does', async () => {
  await agent.ok('create_habit', { name: 'Reading' });
  await agent.ok('create_habit', { name: 'Juggling' });
  await agent.ok('archive_habit', { habit: 'Juggling' });
  const browser = await admin.signIn('ai');
  const { text } = await browser.get('/api/ai/do/log_habits');
  expect([text.includes('Reading'), text.includes('Juggling')]).toEqual([true, false]);
  expect((await browser.get('/api/ai/do/archive_habit')).text).toContain('Juggling');
});
