import { expect, test } from 'vitest';
import { importFile, workbook } from '../../support/imports.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const error = (at, value) => ({ xml: `<c r="${at}" t="e" s="0"><f>1/0</f><v>${value}</v></c>` });
const file = workbook({
  Ideas: [
    ['Title', 'Budget', 'Notes', 'Scratch'],
    ['Zoo', error('B2', '#DIV/0!'), error('C2', '#N/A')],
    [error('A3', '#REF!'), 5],
    ['Café', 12, '=#N/A t="e"', error('D4', '#NAME?')],
  ],
});

test("a workbook's error cells are named, unless their column is not read", async () => {
  const { admin } = await server.room();
  const reply = await importFile(server, admin, 'ideas.xlsx', file);
  expect(reply.error.message.split(' Correct its formula, or empty the cell.').map((line) => line.trim())).toEqual([
    'Line 2: Budget “#DIV/0!” is an error.',
    'Line 2: Notes “#N/A” is an error.',
    'Line 3: Title “#REF!” is an error.',
    '',
  ]);
});

test('a person can go on without them', async () => {
  const { admin } = await server.room();
  const { warnings } = await importFile(server, admin, 'ideas.xlsx', file, { skipUnreadable: true });
  expect(warnings.map(({ message }) => message)).toContain('Left out 3 cells or rows that could not be read.');
  const { entries } = await (await admin.agent()).ok('list_entries', { full: true, sort: 'oldest' });
  expect(entries.map(({ title, budget, details }) => [title, budget, details])).toEqual([
    ['Zoo', undefined, undefined],
    ['Café', 12, '=#N/A t="e"'],
  ]);
});
