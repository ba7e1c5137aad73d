import Database from 'better-sqlite3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inFolded, inTyped, searchValues } from '../../src/domain/search.ts';
import { fold } from '../../src/lib/text/folding.ts';
import { hasWords } from '../../src/lib/text/search.ts';
import { addFunctions } from '../../src/store/functions.ts';
import { SEED } from '../support/seed.ts';

const db = new Database(':memory:');
addFunctions(db);

/** What a scan finds in the text as typed, which must be what it finds in the folded one. */
function finds(query, text) {
  const [typed, folded] = [inTyped(':text'), inFolded(':folded')].map(({ candidate, test }) =>
    db
      .prepare(`SELECT (${candidate}) AND ${test}`)
      .pluck()
      .get({ ...searchValues(query), text, folded: text === null ? null : fold(text) }),
  );
  expect(typed).toBe(folded);
  return typed === 1;
}

test.each([
  ['grandmas', 'Grandma’s birthday', true],
  ['grandma’s', 'Visit Grandma', true],
  ['obrien', "Call O'Brien", true],
  ['berries buy', 'Buy a berry', true],
  ['berry', 'Berries', true],
  ['baking', 'Bake bread', true],
  ['rawber', 'Strawberries', true],
  ['CAFE', 'Café', true],
  ['100%', '100% cotton', true],
  ['寿司', '東京の寿司屋', true],
  ['running', 'Brunch', false],
  ['caring', 'Car wash', false],
  ['berries cream', 'Berries', false],
  ["'", 'Berries', false],
  ['a.*', 'Apples', false],
  ['berries', null, false],
])('%s finds %s: %s', (query, text, found) => {
  expect(finds(query, text)).toBe(found);
});

test('SQL finds what hasWords does, and every substring', () => {
  const piece = fc.constantFrom(
    'berr',
    'bak',
    'run',
    'n',
    'y',
    'e',
    's',
    'ies',
    'ing',
    "'",
    ' ',
    '(',
    '1',
    '%',
    '_',
    'É',
    'B',
  );
  const texts = (maxLength) => fc.array(piece, { minLength: 1, maxLength }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(
      texts(3).filter((word) => !word.includes(' ')),
      texts(8),
      (word, text) => {
        expect(finds(word, text)).toBe(hasWords(fold(text), word));
        expect(finds(word, text + word + text)).toBe(true);
      },
    ),
    { seed: SEED, numRuns: 1000 },
  );
});
