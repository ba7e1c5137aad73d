// Unicode decomposition leaves these letters whole.
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
  ħ: 'h',
  ς: 'σ',
  '’': "'",
  '‘': "'",
};
const UNDECOMPOSED = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');
const PLAIN_ALREADY = /^[a-z\d]+(?: [a-z\d]+)*$/;
const NOT_ASCII = /[^ -~\t\n]/;
// Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, and what is invisible. Other scripts' marks
// spell different words.
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\p{Default_Ignorable_Code_Point}/gu;
// Normalising takes quadratic time on a long run of combining marks.
const STACKED_MARKS = /(\p{M}{30})\p{M}+/gu;

/** Text without case or accents, for searching and for comparing names. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .replace(STACKED_MARKS, '$1')
    .normalize('NFKD')
    .toLowerCase()
    .replace(ACCENTS, '')
    .replace(UNDECOMPOSED, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize('NFC');
}

/** The spelling under which `dry_run`, `dry-run` and `dryRun` are one identifier. */
export function identifier(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** A name without case, accents, punctuation or emoji. One made of nothing else stays as it is. */
export function plainName(name: string): string {
  const folded = fold(name);
  if (PLAIN_ALREADY.test(folded)) return folded;
  return folded.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ').trim() || folded;
}

/** What `plainName` drops although it tells names apart: the emoji of "Sizes 👧", the signs of "C++". */
export function symbolsOf(name: string): string[] {
  return fold(name).match(/[\p{S}#%*]/gu) ?? [];
}

export function withoutApostrophes(folded: string): string {
  return folded.replaceAll("'", '');
}
