import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startChild, startOurlist } from '../../scripts/support/child.ts';
import { CookieClient } from '../../scripts/support/cookie-client.ts';
import { ourlist, scratchFolder } from '../support/cli.ts';
import { TestAgent } from '../support/room.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

test('a room, a key and a new PIN are made beside a running server', async () => {
  const created = await ourlist(
    server.folder,
    ['room', 'create', '--name', 'Home', '--admin', 'Sam', '--timezone', 'Asia/Tokyo', '--json'],
    { input: 'typed-pin\n' },
  );
  const { code } = JSON.parse(created.stdout);
  const who = ['--room', code.toLowerCase(), '--member', 'sam'];
  const browser = await new CookieClient(server.url).signIn(code, 'typed-pin');

  const options = [
    '--preset',
    'standard',
    '--auto-approve',
    'delete,bulk',
    '--autonomy',
    'suggest',
    '--rate',
    '90',
    '--json',
  ];
  const { key } = JSON.parse((await ourlist(server.folder, ['key', 'create', ...who, ...options])).stdout);
  expect(await new TestAgent(server, key).ok('whoami')).toMatchObject({
    scopes: expect.arrayContaining(['entries:write']),
    autoApprove: ['delete', 'bulk'],
    autonomy: 'suggest',
    limits: { callsPerMinute: 90 },
    timezone: 'Asia/Tokyo',
  });

  expect((await ourlist(server.folder, ['pin', 'reset', ...who], { input: 'a-new-pin\n' })).code).toBe(0);
  expect((await browser.get('/choose')).path).toBe('/');
  await new CookieClient(server.url).signIn(code, 'a-new-pin');
});

test.for([
  [['room', 'create', '--name', 'Home', '--admin', 'Sam', '--pin', 'short'], {}, '6 to 64'],
  [['key', 'create', '--room', 'ZZZZZZZZ', '--member', 'Sam'], {}, 'no room ZZZZZZZZ'],
  [
    ['key', 'create', '--room', 'ZZZZZZZZ', '--member', 'Sam', '--preset', 'all'],
    {},
    'read-only, standard, no-delete or full',
  ],
  [['serve'], { OURLIST_URL: 'https://example.com/ourlist' }, 'OURLIST_URL: must have no path'],
  [['backup', 'unwritten.db'], { OURLIST_DATA: '/nonexistent' }, 'Set OURLIST_DATA'],
])('%j with %j fails, saying why', async ([args, env, words]) => {
  expect(await ourlist(server.folder, args, { env })).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(words),
  });
});

test('SIGTERM lets a request that is under way finish', async () => {
  const folder = join(scratchFolder(), 'data');
  const { code } = JSON.parse(
    (await ourlist(folder, ['room', 'create', '--name', 'Home', '--admin', 'Sam', '--pin', 'sam-secret', '--json']))
      .stdout,
  );
  const key = (
    await ourlist(folder, ['key', 'create', '--room', code, '--member', 'Sam', '--preset', 'full'])
  ).stdout.trim();
  const child = await startOurlist(folder);
  const agent = new TestAgent(child, key);
  const { approvalId } = await agent.call('delete_room', { confirmCode: code });

  const waiting = agent.call('get_approval', { id: approvalId, waitSeconds: 50 });
  // The rate limit counts a call as it starts.
  const used = async () => 60 - Number((await agent.post({ action: 'whoami' })).headers.get('ratelimit-remaining'));
  for (let asked = 2; (await used()) === asked; asked++);
  await child.stop();
  expect((await waiting).result.approval.status).toBe('pending');
  expect(child.process.exitCode).toBe(0);
});

test('the demo prints a code, a PIN and a key that work', async () => {
  const child = await startChild('src/cli.js', ['demo']);
  onTestFinished(() => child.stop());
  let printed = '';
  while (!printed.includes('Key:')) printed += await once(child.process.stdout, 'data');
  const [, code, pin, key] = /Room code: (\S+)\nPIN: (\S+).*\nKey: (\S+)/.exec(printed);

  expect(
    (await new TestAgent(child, key).ok('list_approvals', { status: 'pending' })).approvals.length,
  ).toBeGreaterThan(0);
  expect((await (await new CookieClient(child.url).signIn(code, pin)).get('/settings/agents')).text).toContain(
    'Approve',
  );
});
