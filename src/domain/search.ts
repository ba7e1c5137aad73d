import { queryWords, type Word } from '../lib/text/search.ts';
import type { Row } from '../store/capture.ts';
import { limitTo } from '../store/sql.ts';
import type { Store } from '../store/store.ts';

// Together they bound what LIKE can cost on one row.
const LONG_TEXT_BYTES = 1000;
const MAX_PATTERN_LENGTH = 8;

/** The conditions of a `Scan` for the rows that have every word of a query. They need `searchValues`. */
interface TextSearch {
  candidate: string;
  test: string;
}

/** The word whose root rules out the most rows. */
export function longestWord(query: string): Word {
  return queryWords(query).reduce((longest, word) => (word.root.length > longest.root.length ? word : longest));
}

export function searchValues(query: string): Row {
  // A % or _ among the letters only lets more candidates through.
  return { query, pattern: [...longestWord(query).root].slice(0, MAX_PATTERN_LENGTH).join('') };
}

// A bare parameter after LIKE would make SQLite plan the statement anew on every run.
const mayHaveWords = (column: string): string =>
  `octet_length(${column}) > ${LONG_TEXT_BYTES} OR ${column} LIKE '%' || :pattern || '%' OR ${column} LIKE '%''%'`;

const joined = (columns: string[]): string => `concat_ws(' ', '', ${columns.join()})`;

/** For columns of folded text. Each word may be in any of them. */
export function inFolded(...columns: string[]): TextSearch {
  return { candidate: columns.map(mayHaveWords).join(' OR '), test: `has_words(${joined(columns)}, :query)` };
}

/** For columns of text as it was typed. LIKE folds only ASCII, so any other text is a candidate. */
export function inTyped(...columns: string[]): TextSearch {
  return {
    candidate: columns
      .map((column) => `${mayHaveWords(column)} OR length(${column}) < octet_length(${column})`)
      .join(' OR '),
    test: `has_words(fold(${joined(columns)}), :query)`,
  };
}

/** The first `limit` of these rows, once those with every word in their `title` have been moved to the front. */
export function titlesFirst(store: Store, table: string, ids: number[], query: string, limit: number): number[] {
  if (ids.length < 2) return ids;
  const sql = `SELECT e.id FROM json_each(:ids) found CROSS JOIN ${table} e ON e.id = found.value
    WHERE ${inTyped('e.title').test} ${limitTo(':limit')}`;
  const titled = store.values<number>(sql, { ids: JSON.stringify(ids), query, limit });
  return [...new Set([...titled, ...ids])].slice(0, limit);
}
