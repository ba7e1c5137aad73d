import { describe, expect, test } from 'vitest';
import { exampleFor } from '../../scripts/support/examples.ts';
import { APPROVAL_KINDS } from '../../src/engine/access/actor.ts';
import { updateConnection } from '../../src/engine/access/connections.ts';
import { registry } from '../support/registry.ts';
import { useServer } from '../support/server.ts';
import { NOW } from './scene.ts';

const server = useServer({ now: NOW });

const MARKER = 'zq7marker';
const TEXTS = {
  tasks: { tasks: ['title', 'notes'], taskSteps: ['title'], labels: ['name'] },
  habits: { habits: ['name'], checkins: ['note'] },
  plans: { commitments: ['title', 'notes', 'place'], messages: ['text'], chatGroups: ['name'] },
};

/** A demo room in which every text of the feature holds the marker. */
async function marked(feature) {
  const room = await server.demo();
  const { store } = server;
  await store.write(() =>
    store.capture.ignoring(() => {
      for (const [table, columns] of Object.entries(TEXTS[feature]))
        for (const column of columns) store.run(`UPDATE ${table} SET ${column} = ${column} || ' ${MARKER}'`);
    }),
  );
  return room;
}

/** Each change of the feature as its example, with only its required fields, and aimed at what does not exist. */
function callsOf(feature, ids) {
  const actions = registry.features.find(({ name }) => name === feature).actions.filter(({ readOnly }) => !readOnly);
  return actions.flatMap((action) => {
    const example = exampleFor(action, ids);
    const { id, habit, group, label } = example;
    const vague = Object.entries(example).map(([key, value]) => [key, typeof value === 'string' ? 'a' : value]);
    return [example, { id, habit, group, label }, Object.fromEntries(vague)].map((input) => [action.name, input]);
  });
}

/** The replies to everything by which a connection can look back on what it did. */
async function lookBack(agent) {
  const replies = [await agent.call('list_activity', { limit: 200 }), await agent.call('list_approvals')];
  for (const { id } of replies[1].result.approvals) replies.push(await agent.call('get_approval', { id }));
  const { activity } = replies[0].result;
  for (const { id: activityId } of activity.filter(({ outcome }) => outcome === 'done').toReversed()) {
    replies.push(await agent.call('undo_since', { activityId, dryRun: true }));
    replies.push(await agent.call('undo_since', { activityId, skipConflicts: true, dryRun: true }));
    replies.push(await agent.call('undo_action', { activityId, dryRun: true }));
    replies.push(await agent.call('undo_action', { activityId }));
  }
  return replies;
}

async function makeAll(agent, calls) {
  const replies = [];
  for (const [index, [action, input]] of calls.entries()) {
    replies.push(await agent.call(action, { ...input, dryRun: true }));
    replies.push(await agent.call('batch', { calls: [{ action, input }], dryRun: true }));
    replies.push(await agent.call(action, { ...input, idempotencyKey: `call ${index}` }));
    replies.push(await agent.call('batch', { calls: [{ action, input }], idempotencyKey: `batch ${index}` }));
  }
  return replies;
}

async function approveHalf(room, replies) {
  const waiting = new Set(replies.flatMap(({ approvalId }) => approvalId ?? []));
  for (const id of [...waiting].filter((_, index) => index % 2 === 0)) await room.admin.approve(id);
}

const leaks = (replies) => replies.map((reply) => JSON.stringify(reply)).filter((text) => text.includes(MARKER));
const modes = { 'never waits': { autoApprove: [...APPROVAL_KINDS] }, 'always waits': { autonomy: 'confirm' } };
const cases = Object.keys(TEXTS).flatMap((feature) => Object.keys(modes).map((mode) => [feature, mode]));

describe.for(cases)('of %s, a key that %s learns nothing', ([feature, mode]) => {
  const writeOnly = ['read', `${feature}:write`];

  test('with the write scope alone', async () => {
    const room = await marked(feature);
    const agent = await room.admin.agent({ scopes: writeOnly, ...modes[mode] });
    const calls = callsOf(feature, room.ids);
    const first = await makeAll(agent, calls);
    await approveHalf(room, first);
    expect(first.filter(({ status }) => status && status !== 'dry_run').length).toBeGreaterThan(5);
    expect(leaks([...first, ...(await makeAll(agent, calls)), ...(await lookBack(agent))])).toEqual([]);
  });

  test('once its read scope is taken away', async () => {
    const room = await marked(feature);
    const agent = await room.admin.agent({ scopes: [...writeOnly, `${feature}:read`], ...modes[mode] });
    const calls = callsOf(feature, room.ids);
    const first = await makeAll(agent, calls);
    await approveHalf(room, first);
    expect(leaks(first).length).toBeGreaterThan(0);

    await server.store.write(() => updateConnection(server.engine, agent.connectionId, { scopes: writeOnly }));
    expect(leaks([...(await makeAll(agent, calls)), ...(await lookBack(agent))])).toEqual([]);
  });
});

test('an update that changes nothing gives a key with tasks:write alone only the id', async () => {
  const room = await server.room();
  const { task } = await (await room.admin.trusted()).ok('create_task', { title: 'Taxes', notes: MARKER });
  const agent = await room.admin.agent({ scopes: ['tasks:write'] });
  expect(await agent.ok('update_task', { id: task.id, status: 'open' })).toEqual({
    task: { id: task.id, status: 'open' },
  });
});
