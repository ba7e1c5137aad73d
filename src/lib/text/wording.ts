import { memoize } from '../memoize.ts';

// Made on first use, since the first Intl object of a process loads its locale data.
const pluralRules = memoize((type) => new Intl.PluralRules('en', { type: type as Intl.PluralRuleType }));
const listFormat = memoize(
  (word) => new Intl.ListFormat('en-GB', { type: word === 'or' ? 'disjunction' : 'conjunction' }),
);
const isSingular = memoize((count: number) => pluralRules('cardinal').select(count) === 'one');
const ORDINAL_ENDINGS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };

/** Text cut to `length` characters, with an ellipsis where it was cut. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function quote(text: string): string {
  return `“${text}”`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Of a regular noun: "tasks", "entries". */
export function pluralOf(noun: string): string {
  return `${noun.replace(/([^aeiou])y$/, '$1ie')}s`;
}

/** The form that goes with a count: "entry" or "entries", "has" or "have". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return isSingular(count) ? one : many;
}

/** "1 entry", "3 entries". */
export function counted(count: number, one: string, many?: string): string {
  return `${count} ${plural(count, one, many)}`;
}

/** "1st", "22nd". */
export function ordinal(number: number): string {
  return `${number}${ORDINAL_ENDINGS[pluralRules('ordinal').select(number)] ?? 'th'}`;
}

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  return listFormat(conjunction).format(items);
}
