import { fold, withoutApostrophes } from '../../lib/text/folding.ts';
import { differInNumber, singular, stem } from '../../lib/text/stems.ts';

const NUMBER = String.raw`(?:\d+(?:[.,/]\d+)?[½¼¾]?|[½¼¾])`;
const UNIT =
  '(?:x|×|k?g|[mcd]?l|lbs?|oz|dozen|(?:kilo|gram|litre|liter|pound|pint|gallon|cup|pack|packet|bag|bottle|can|tin|jar|carton|pair|roll)s?|(?:box|bunch)(?:es)?|loa(?:f|ves))';
const LEADING = new RegExp(String.raw`^(${NUMBER})(?:\s?(${UNIT})(\s+of)?)?\s+(\S.*)$`, 'iu');
const TRAILING = /(?<=\S)\s+(?:[x×]\s?\d{1,3}|\(\d{1,3}\))$/iu;
/** After a number, these say which kind: "13 A fuses", "60 W bulbs", "5 spice". */
const SIZE =
  /^(?:%|(?:[akmvw]|[cm]m|in|inch|ft|foot|met(?:re|er)|watt|kw|volt|amp|mah|ohm|[gt]b|mg|tog|ply|denier|grit|gauge|piece|pin|way|stroke|spice|speed|seater|person|hour|day|week|month|year|up)s?(?![\p{L}-]))/iu;
const MEASURE = /^(?:k?g|kilo|gram|lbs?|pound|oz|[mcd]?l|litre|liter|pint|gallon|cup)$/i;
/** Goods that come in sizes, so that a measure before them is no amount: "50 l bin bags". */
const SIZED_GOODS =
  /\b(?:bag|liner|sack|bin|bucket|pot|pan|jar|jug|tub|tin|bottle|box|container|tank|flask|mug|cup|weight|dumbbell|kettlebell)(?:e?s)?$/i;
export const YEAR = /^(?:19|20)\d\d$/;
const MAX_COUNT_OF_A_SINGULAR = 24;
const WORD = /[\p{L}\p{M}\p{N}]+|[\p{S}#%]/gu;
const LIST_MARKER = /^\s*(?:[-*•–]\s+|\d+[.)]\s+)?(?:(?:\[[ x]?\]|[☐☑])\s+)?/i;

/** Whether a leading number says how much, and not which kind. In doubt it does not: two rows lose nothing. */
function isAmount(number: string, unit: string | undefined, rest: string): boolean {
  if (unit) return !(MEASURE.test(unit) && SIZED_GOODS.test(rest)) && !(/^[x×]$/i.test(unit) && /^\d+ /.test(rest));
  if (/^0\d*$/.test(number) || YEAR.test(number) || SIZE.test(rest) || /^[x×]\s?\d/i.test(rest)) return false;
  return Number.parseFloat(number) > MAX_COUNT_OF_A_SINGULAR ? /s$/i.test(rest) : true;
}

/** "eggs" for "6 eggs", "2 boxes of eggs" and "eggs x6". */
export function withoutAmount(text: string): string {
  const [, number, unit, of, rest = ''] = LEADING.exec(text) ?? [];
  return number && (of || isAmount(number, unit, rest)) ? rest : text.replace(TRAILING, '');
}

function wordsOf(text: string): string[] {
  const folded = withoutApostrophes(fold(withoutAmount(text)));
  return folded.match(WORD) ?? [folded];
}

/**
 * What all the texts of one item have in common. Texts with the same key may still be different items. It is stored,
 * so a change to it needs a migration.
 */
export function itemKey(text: string): string {
  return wordsOf(text).map(singular).map(stem).join(' ');
}

/** Whether two texts differ only in case, accents, punctuation, plurals and amount. */
export function isSameItem(text: string, otherText: string): boolean {
  const [words, others] = [wordsOf(text), wordsOf(otherText)];
  return (
    words.length === others.length &&
    words.every((word, index) => word === others[index] || differInNumber(word, others[index] ?? ''))
  );
}

/** The items in pasted text: one a line, without bullets, numbering or boxes. */
export function itemsIn(pasted: string): string[] {
  return pasted
    .split(/[\r\n]+/)
    .map((line) => line.replace(LIST_MARKER, '').trim())
    .filter(Boolean);
}
