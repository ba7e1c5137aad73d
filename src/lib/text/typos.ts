import levenshtein from 'damerau-levenshtein';
import { fold, identifier } from './folding.ts';

const MIN_TYPO_LENGTH = 4;
/** In a shorter word one letter often makes another word: milk and silk. */
const MIN_SURE_TYPO_LENGTH = 6;

const digitsOf = (text: string): string => text.replace(/\D/g, '');

/**
 * Whether two folded texts differ by at most one letter added, dropped, replaced or swapped, and not in a number. Enough
 * to choose among a few names. `distance` takes quadratic time to say so.
 */
export function mayBeTypo(a: string, b: string): boolean {
  if (Math.max(a.length, b.length) < MIN_TYPO_LENGTH || Math.abs(a.length - b.length) > 1) return false;
  let start = 0;
  let endA = a.length;
  let endB = b.length;
  while (start < endA && a[start] === b[start]) start++;
  while (endA > start && endB > start && a[endA - 1] === b[endB - 1]) {
    endA--;
    endB--;
  }
  const differing = Math.max(endA, endB) - start;
  const isSwap = differing === 2 && endA === endB && a[start] === b[start + 1] && a[start + 1] === b[start];
  return (differing <= 1 || isSwap) && digitsOf(a.slice(start, endA)) === digitsOf(b.slice(start, endB));
}

/** `mayBeTypo`, where either could be any word of the language: a short one counts only with two letters swapped. */
export function isSurelyTypo(a: string, b: string): boolean {
  if (!mayBeTypo(a, b)) return false;
  return Math.max(a.length, b.length) >= MIN_SURE_TYPO_LENGTH || [...a].sort().join() === [...b].sort().join();
}

/** How many letters must be added, dropped, replaced or swapped to turn one text into the other. */
export function distance(a: string, b: string): number {
  return levenshtein(a, b).steps;
}

/** The candidates most like `wanted`, best first. One that contains it, or that it contains, comes before a typo. */
export function nearest(wanted: string, candidates: readonly string[], count = 1): string[] {
  const target = identifier(fold(wanted.slice(0, 60)));
  const score = (candidate: string): number => {
    const name = identifier(fold(candidate));
    const overlaps = Math.min(name.length, target.length) > 2 && (name.includes(target) || target.includes(name));
    return distance(target, name) / Math.max(name.length, target.length) - (overlaps ? 1 : 0);
  };
  return candidates
    .map((candidate) => ({ candidate, score: score(candidate) }))
    .sort((a, b) => a.score - b.score)
    .slice(0, count)
    .map(({ candidate }) => candidate);
}
