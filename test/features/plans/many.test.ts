import { expect, test } from 'vitest';
import { times } from '../../../scripts/support/times.ts';
import { addDays } from '../../../src/lib/time/days.ts';
import { useServer } from '../../support/server.ts';
import { NOW, SWIM, scene } from './scene.ts';

const server = useServer({ now: NOW });

test('the account export has every exception of a series, however long they are together', async () => {
  const { as, people } = await scene(server);
  const { id } = (await as.Sam.ok('create_event', { ...SWIM, repeat: { every: 'day' } })).event;
  const days = times(35, (index) => addDays('2027-01-05', index));
  for (const occurrence of days) await as.Sam.ok('update_event', { id, occurrence, notes: 'Towel. '.repeat(280) });
  const { plans } = JSON.parse((await (await people.Sam.signIn()).get('/api/account/export')).text);
  expect(plans.events[0].exceptions.map(({ occurrence }) => occurrence).sort()).toEqual(days);
});

test('series that ended unanswered do not hide an invitation from the briefing', async () => {
  const { as } = await scene(server);
  const ended = { start: '2026-03-03T16:00', repeat: { every: 'week', count: 2 }, participants: ['Sam'] };
  for (let index = 0; index < 31; index++) await as.Alex.ok('create_event', { ...ended, title: `Lesson ${index}` });
  await as.Alex.ok('create_event', { title: 'Dinner', start: '2027-01-06T19:00', participants: ['Sam'] });
  expect((await as.Sam.ok('get_briefing')).waiting.map(({ title }) => title)).toEqual(['Dinner']);
});
