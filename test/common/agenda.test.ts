import { expect, test } from 'vitest';
import { useServer } from '../support/server.ts';

const server = useServer({ now: '2027-01-04T10:00:00Z' });

test('each kind of item says which AI made it', async () => {
  const agent = await (await server.room()).admin.trusted();
  await agent.ok('create_entry', { title: 'Picnic', plannedDate: 'today' });
  await agent.ok('create_entry', { title: 'Festival', subEvents: [{ title: 'Concert', date: 'today' }] });
  const { task } = await agent.ok('create_task', { title: 'Sweep', due: 'today' });
  await agent.ok('create_event', { title: 'Dentist', start: 'today 15:00' });
  const { days } = await agent.ok('get_agenda', {});
  expect(task.viaAi).toBeTruthy();
  expect(days[0].items.map((item) => item.viaAi)).toEqual(Array(4).fill(task.viaAi));
});

test.each(['get_agenda', 'get_calendar'])('%s gets past a day that alone is too long for a reply', async (action) => {
  const agent = await (await server.room()).admin.trusted();
  const subEvents = Array.from({ length: 100 }, (_, index) => ({ title: `${index} `.repeat(60), date: 'tomorrow' }));
  for (const letter of 'ABC') await agent.ok('create_entry', { title: letter.repeat(200), subEvents });
  await agent.ok('create_entry', { title: 'Before', plannedDate: '2027-01-04' });
  await agent.ok('create_entry', { title: 'After', plannedDate: '2027-01-06' });
  const pages = [];
  for (let from = '2027-01-04'; from && pages.length < 5; ) {
    const { days, nextFrom } = await agent.ok(action, { from, to: '2027-01-10' });
    pages.push(days.map((day) => day.date));
    from = nextFrom;
  }
  expect(pages).toEqual([['2027-01-04'], ['2027-01-05'], ['2027-01-06']]);
});
