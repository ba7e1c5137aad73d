import { fold, plainName, symbolsOf } from './folding.ts';
import { singular, stem } from './stems.ts';
import { mayBeTypo } from './typos.ts';

const words = (name: string): string[] => name.split(' ');
const stems = (name: string): string[] => words(name).map(singular).map(stem);

const unspaced = (name: string): string => name.replaceAll(' ', '');
const hasAll = (some: string[], all: string[]): boolean => some.every((word) => all.includes(word));

/** Ways in which a name can fit, from the surest to the loosest. Each takes a plain name, and gives a test of others. */
const FITS: Record<'plain' | 'word' | 'stem' | 'typo', (wanted: string) => (name: string) => boolean> = {
  plain(wanted) {
    const letters = unspaced(wanted);
    return (name) => unspaced(name) === letters;
  },
  word(wanted) {
    const some = words(wanted);
    return (name) => some.every((word) => name.includes(word)) && hasAll(some, words(name));
  },
  stem(wanted) {
    const some = stems(wanted);
    return (name) => hasAll(some, stems(name));
  },
  typo(wanted) {
    const some = [...new Set(words(wanted))];
    return (name) => {
      const others = words(name);
      return (
        mayBeTypo(wanted, name) ||
        some.every((word) => others.some((other) => word === other || mayBeTypo(word, other)))
      );
    };
  },
};

export type Fit = 'exact' | keyof typeof FITS;

/**
 * The items whose names fit `wanted` in the surest way that any does: exactly (but for case and accents), then by
 * each of `fits` in turn. More than one is for the caller to refuse: nothing here chooses.
 */
export function matchNames<Item>(
  wanted: string,
  items: Item[],
  namesOf: (item: Item) => string[],
  fits: (keyof typeof FITS)[] = ['plain', 'word', 'stem', 'typo'],
): { matches: Item[]; fit?: Fit } {
  const folded = fold(wanted);
  const exact = items.filter((item) => namesOf(item).some((name) => fold(name) === folded));
  if (exact.length > 0) return { matches: exact, fit: 'exact' };
  const plain = plainName(wanted);
  const symbols = symbolsOf(wanted);
  // A loose fit may leave symbols out, as it may words, but never has others.
  const symbolsFit = (fit: Fit, others: string[]): boolean =>
    fit === 'plain' ? symbols.join() === others.join() : symbols.every((symbol) => others.includes(symbol));
  const candidates = items.map((item) => ({
    item,
    names: namesOf(item).map((name) => [name, plainName(name)] as const),
  }));
  for (const fit of fits) {
    const isFit = FITS[fit](plain);
    const matches = candidates
      .filter(({ names }) => names.some(([name, other]) => isFit(other) && symbolsFit(fit, symbolsOf(name))))
      .map(({ item }) => item);
    if (matches.length > 0) return { matches, fit };
  }
  return { matches: [] };
}
