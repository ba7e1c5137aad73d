import { memoize } from '../memoize.ts';
import { fold, withoutApostrophes } from './folding.ts';
import { stem } from './stems.ts';

const MIN_ROOT_LENGTH = 2;
const MAX_QUERIES_KEPT = 100;
const LETTERS = /^[a-z]+$/;

/** One word of a query. */
export interface Word {
  /** Folded. */
  text: string;
  /** The letters that each of its forms starts with. A text that has the word has these, or else an apostrophe. */
  root: string;
  /** Whether a folded text holds it anywhere, or a whole word of the same stem. Apostrophes are ignored. */
  isIn(folded: string): boolean;
}

function rootOf(word: string, stemmed: string): string {
  let length = 0;
  while (length < stemmed.length && stemmed[length] === word[length]) length++;
  // An ending can change the last letter: berry and berries, bake and baking.
  const root = word.slice(0, length).replace(/[eiy]$/, '');
  return root.length >= MIN_ROOT_LENGTH ? root : word;
}

function readWord(text: string): Word {
  const bare = withoutApostrophes(text) || text;
  const stemmed = LETTERS.test(bare) ? stem(bare) : undefined;
  const root = stemmed ? rootOf(bare, stemmed) : bare;
  const forms = stemmed && new RegExp(`\\b${root}[a-z]*`, 'g');
  return {
    text,
    root,
    isIn(folded) {
      if (folded.includes(text)) return true;
      const plain = withoutApostrophes(folded);
      if (plain.includes(bare)) return true;
      const found = forms && plain.match(forms);
      return found ? [...new Set(found)].some((form) => stem(form) === stemmed) : false;
    },
  };
}

/** A query's words, each once. */
export const queryWords = memoize(
  (query): readonly Word[] => [...new Set(fold(query).trim().split(/\s+/))].map(readWord),
  MAX_QUERIES_KEPT,
);

/** Whether a folded text has every word of a query. */
export function hasWords(folded: string, query: string): boolean {
  return queryWords(query).every((word) => word.isIn(folded));
}
