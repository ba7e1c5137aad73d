import type { Scan } from '../../domain/scan.ts';
import { inFolded, longestWord, searchValues } from '../../domain/search.ts';
import type { Context } from '../../engine/context.ts';
import { queryWords, type Word } from '../../lib/text/search.ts';
import { allCategories, inCategories } from './categories.ts';

const IN_TITLE = inFolded('e.foldedTitle');
const IN_OWN_TEXTS = inFolded('e.foldedTitle', 'e.foldedText');
const SUB_EVENTS = 'FROM subEvents WHERE entryId = e.id';
const ANYWHERE = inFolded(
  'e.foldedTitle',
  'e.foldedText',
  `(SELECT group_concat(foldedTitle, ' ') ${SUB_EVENTS})`,
  `(SELECT group_concat(foldedName, ' ') FROM json_each(:withAnyWord) named
    CROSS JOIN entryCategories ON entryId = e.id AND categoryId = named.value CROSS JOIN categories c ON c.id = categoryId)`,
);

/** For entries with every word in their texts, sub events and categories. Those with all in the title go first. */
export function wordScan(ctx: Context, query: string): Pick<Scan, 'candidate' | 'test' | 'first' | 'values'> {
  const categories = allCategories(ctx);
  const having = (words: readonly Word[]): number[] =>
    categories.filter(({ foldedName }) => words.some((word) => word.isIn(foldedName))).map(({ id }) => id);
  const withLongest = having([longestWord(query)]);
  const byCategory = withLongest.length > 0 ? `OR EXISTS (SELECT 1 ${inCategories('withLongest')})` : '';
  return {
    candidate: `${IN_OWN_TEXTS.candidate} OR EXISTS (SELECT 1 ${SUB_EVENTS}) ${byCategory}`,
    test: `(${IN_TITLE.test} OR ${ANYWHERE.test})`,
    first: IN_TITLE.test,
    values: {
      ...searchValues(query),
      withLongest: JSON.stringify(withLongest),
      withAnyWord: JSON.stringify(having(queryWords(query))),
    },
  };
}
