import { statSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { loadAgent } from '../../src/engine/access/actor.ts';
import { sendReminders } from '../../src/features/tasks/reminders.ts';
import { DAY, HOUR } from '../../src/lib/time/durations.ts';
import { databaseFile } from '../../src/store/open.ts';
import { useServer } from '../support/server.ts';
import { addMany, batchOf, NOW, scene, times, WAITS } from './scene.ts';

const server = useServer({ now: NOW });

const actorOf = (agent) => loadAgent(server.store, agent.connectionId);

async function fileSize() {
  await server.store.flush();
  server.store.db.pragma('wal_checkpoint(TRUNCATE)');
  return statSync(databaseFile(server.folder)).size;
}

test('950 new titles for a task with long notes and steps store under 1 MB', async () => {
  const { agent, helper } = await scene(server);
  const steps = times(100, (n) => `Step ${n} `.padEnd(200, 'x'));
  const [id] = await addMany(helper, 'task', 1, { notes: 'n'.repeat(10_000), steps });
  const before = await fileSize();
  for (let round = 0; round < 19; round++) {
    const titles = times(50, (n) => ({ id, title: `Title ${round} ${n}` }));
    await agent.ok('batch', batchOf('update_task', titles));
  }
  expect((await fileSize()) - before).toBeLessThan(1_000_000);
});

describe("the allowance of the server's time", () => {
  test('is two seconds a minute at the default rate, and grows with the rate', async () => {
    const { sam } = await scene(server);
    const [slow, fast] = [await sam.agent({ rate: 60 }), await sam.agent({ rate: 600 })];
    for (const agent of [slow, fast]) server.engine.allowances.spendTime(actorOf(agent), 2000);

    const response = await slow.post({ action: 'get_room' });
    expect([response.status, Number(response.headers.get('retry-after')) > 0]).toEqual([429, true]);
    expect((await response.json()).error).toMatchObject({
      code: 'rate_limited',
      message: expect.stringContaining("2 seconds of the server's time"),
    });
    expect((await fast.call('get_room')).ok).toBe(true);
    server.engine.allowances.spendTime(actorOf(fast), 18_000);
    expect((await fast.call('create_entry', { title: 'Zoo' })).error.message).toContain('20 seconds');
    expect((await slow.call('revoke_this_token', { confirm: true })).status).toBe('done');
  });

  test.for([
    ['a read', 'list_entries', {}],
    ['a dry run', 'create_entry', { title: 'Zoo', dryRun: true }],
    ['a request that waits', 'import_entries', { csv: 'Title\nAlien' }],
  ])('is spent by %s', async ([, action, input]) => {
    const { agent } = await scene(server, { rate: 60 });
    const declared = server.engine.registry.action(action);
    const [{ run }, now] = [declared, performance.now.bind(performance)];
    let ahead = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + ahead);
    const slowed = vi.spyOn(declared, 'run').mockImplementation((...given) => {
      ahead += 2000;
      return run(...given);
    });
    const replies = [await agent.call(action, input), await agent.call('get_room')];
    for (const spy of [clock, slowed]) spy.mockRestore();
    expect(replies).toMatchObject([{ ok: true }, { error: { code: 'rate_limited' } }]);
  });
});

describe('the allowance of the disk', () => {
  const long = { title: 'Zoo', details: 'x'.repeat(10_000) };
  const spent = { code: 'rate_limited', message: expect.stringContaining("60 MB on the server's disk") };

  async function withRoomFor(bytes, settings = {}) {
    const { agent, helper } = await scene(server, { rate: 60, ...settings });
    server.engine.allowances.spendDisk(actorOf(agent), 60_000_000 - bytes);
    return { agent, helper };
  }

  test('refuses a change that would pass it, also after a restart, until the next day', async () => {
    const { agent, helper } = await withRoomFor(50_000);
    await agent.ok('create_entry', long);
    await server.restart();
    expect((await agent.call('create_entry', { ...long, title: 'Opera' })).error).toMatchObject(spent);
    expect((await helper.ok('list_entries')).total).toBe(1);
    server.advance(DAY);
    await agent.ok('create_entry', { ...long, title: 'Opera' });
  });

  test('grows with the rate', async () => {
    const { agent } = await withRoomFor(0, { rate: 120 });
    await agent.ok('create_entry', long);
    server.engine.allowances.spendDisk(actorOf(agent), 60_000_000);
    expect((await agent.call('get_room')).error.message).toContain('120 MB');
  });

  test('counts requests that wait', async () => {
    const { agent } = await withRoomFor(15_000, { autonomy: 'confirm' });
    expect((await agent.call('create_entry', long)).status).toBe(WAITS);
    expect((await agent.call('create_entry', { ...long, title: 'Opera' })).error).toMatchObject(spent);
  });

  test('counts the log of reads and dry runs', async () => {
    const { agent } = await withRoomFor(300);
    await agent.ok('get_room');
    await agent.call('create_entry', { title: 'Zoo', dryRun: true });
    await server.store.flush();
    expect((await agent.call('get_room')).error).toMatchObject(spent);
  });
});

test('a connection holds four waits at most, and gets them back', async () => {
  const { sam, agent } = await scene(server, { autonomy: 'confirm' });
  const ask = async (title) => ({ id: (await agent.call('create_entry', { title })).approvalId, waitSeconds: 30 });
  const first = await ask('Zoo');
  const waits = times(5, () => agent.call('get_approval', first));
  expect((await Promise.race(waits)).error).toMatchObject({
    code: 'rate_limited',
    message: expect.stringContaining('4 waits'),
  });
  await sam.approve(first.id);
  expect((await Promise.all(waits)).filter(({ ok }) => ok)).toHaveLength(4);
  expect((await agent.call('get_approval', { ...(await ask('Opera')), waitSeconds: 1 })).ok).toBe(true);
});

describe('a connection causes 30 pushes an hour, and the rest go to the inbox only:', () => {
  /** For each line that enters the member's inbox from now on, whether it was to be pushed. */
  function watchInbox(member) {
    const insert = vi.spyOn(server.store, 'insert');
    return () =>
      insert.mock.calls
        .filter(([table, row]) => table === 'notifications' && row.memberId === member.id)
        .map(([, row]) => Boolean(row.queued));
  }
  const first30Of = (count) => times(count, (n) => n < 30);

  test('messages', async () => {
    const { alex, agent, helper } = await scene(server);
    const pushed = watchInbox(alex);
    for (let n = 0; n < 32; n++) await agent.ok('send_message', { to: 'Alex', text: `Hello ${n}` });
    await helper.ok('send_message', { to: 'Alex', text: 'From another connection' });
    server.advance(HOUR);
    await agent.ok('send_message', { to: 'Alex', text: 'An hour later' });
    expect(pushed()).toEqual([...first30Of(32), true, true]);
  });

  test('requests for approval', async () => {
    const { sam, agent } = await scene(server, { autonomy: 'confirm' });
    const pushed = watchInbox(sam);
    for (let n = 0; n < 32; n++) await agent.call('create_entry', { title: `Idea ${n}` });
    expect(pushed()).toEqual(first30Of(32));
  });

  test('reminders that it set', async () => {
    const { sam, agent } = await scene(server);
    const pushed = watchInbox(sam);
    await addMany(agent, 'task', 32, { remindAt: new Date(server.now() + HOUR).toISOString() });
    server.advance(HOUR);
    await sendReminders(server.engine);
    expect(pushed()).toEqual(first30Of(32));
  });
});
