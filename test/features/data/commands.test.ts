import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ourlist, scratchFolder } from '../../support/cli.ts';
import { workbook } from '../../support/imports.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

function fileOf(name, content) {
  const file = join(scratchFolder(), name);
  writeFileSync(file, content);
  return file;
}

test('import previews, imports and can be undone, beside a running server', async () => {
  const room = await server.room();
  const agent = await room.admin.agent();
  const total = async () => (await agent.ok('list_entries', { status: 'visited' })).total;
  const file = fileOf('watched.csv', 'Date,Name,Year,Letterboxd URI\n2026-03-14,Up,2009,https://boxd.it/aaa1\n');
  const run = (...args) => ourlist(server.folder, [...args, '--room', room.code, '--member', 'sam']);

  expect((await run('import', file, '--dry-run')).stdout).toContain('Would import 1 movie.\n  Up');
  expect(await total()).toBe(0);
  const { result, activityId } = JSON.parse((await run('import', file, '--json')).stdout);
  expect([result.added, await total()]).toEqual([1, 1]);
  await run('undo', String(activityId));
  expect(await total()).toBe(0);

  const book = fileOf(
    'book.xlsx',
    workbook({
      Old: [['Title'], ['Spa']],
      New: [
        ['Activity', 'Cost'],
        ['Zoo', '10-20'],
      ],
    }),
  );
  expect((await run('import', book)).stderr).toContain('--sheet with “Old” or “New”');
  const mapped = await run('import', book, '--sheet', 'New', '--columns', 'Title,Cost', '--skip-unreadable');
  expect(mapped.stdout).toContain('Imported 1 idea.\nLeft out 1 cell');

  const latin = await run('import', fileOf('latin.csv', Buffer.from('Title\nCafé', 'latin1')), '--json');
  expect(JSON.parse(latin.stdout)).toMatchObject({ ok: false, error: { code: 'invalid_input' } });
  expect(latin).toMatchObject({ code: 1, stderr: expect.stringContaining('UTF-8') });
});

test('feedback is listed as text that cannot act on the terminal', async () => {
  const { admin } = await server.room();
  const text = 'Too slow\u009b2J\u202e\nSecond line';
  await (await admin.agent()).ok('submit_feedback', { category: 'bug', text });
  const { stdout } = await ourlist(server.folder, ['feedback']);
  expect(stdout).toContain('bug  Sam (via Test agent) in Home\n  Too slow\\u009b2J\\u202e\n  Second line');
  expect(JSON.parse((await ourlist(server.folder, ['feedback', '--json'])).stdout).feedback[0].text).toBe(text);
});
