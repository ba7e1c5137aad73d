import { expect, test } from 'vitest';
import { useServer } from '../support/server.ts';

const server = useServer();

async function taskWithNewStep() {
  const agent = await (await server.room()).admin.trusted();
  const { id } = (await agent.ok('create_task', { title: 'Pack', notes: 'Passports' })).task;
  const update = async (input) => (await agent.call('update_task', { id, ...input })).activityId;
  const undo = (activityId) => agent.call('undo_action', { activityId });
  const task = async () => (await agent.ok('get_task', { id })).task;
  return { update, undo, task, original: await task(), added: await update({ addSteps: ['Socks'] }) };
}

test('adding a part is not undone while a later change to it, which also overwrote something else, stands', async () => {
  const { update, undo, task, original, added } = await taskWithNewStep();
  const later = await update({ tickSteps: ['Socks'], notes: 'Nothing' });
  expect((await undo(added)).error.code).toBe('undo_conflict');
  for (const activityId of [later, added]) expect((await undo(activityId)).status).toBe('done');
  expect(await task()).toEqual(original);
});

test('adding a part is undone along with its author’s later changes to that part alone', async () => {
  const { update, undo, task, original, added } = await taskWithNewStep();
  await update({ tickSteps: ['Socks'] });
  const other = await update({ notes: 'Nothing' });
  for (const activityId of [added, other]) expect((await undo(activityId)).status).toBe('done');
  expect(await task()).toEqual(original);
});
