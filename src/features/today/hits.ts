import type { Context } from '../../engine/context.ts';
import type { Found } from '../../engine/search.ts';
import { mapPaced } from '../../lib/pacing.ts';
import { fold } from '../../lib/text/folding.ts';
import { queryWords, type Word } from '../../lib/text/search.ts';
import { clip } from '../../lib/text/wording.ts';
import { readableFeatures } from './readable-features.ts';

const SNIPPET_LENGTH = 120;
const LEAD_LENGTH = 30;

export interface Hit extends Omit<Found, 'texts' | 'when'> {
  type: string;
  snippet: string;
}

/** More for each word that the title has, and most for a title that says little else. */
function scoreOf({ title, done }: Found, words: readonly Word[]): number {
  const folded = fold(title);
  const inTitle = words.filter((word) => word.isIn(folded)).map((word) => word.text);
  const coverage = Math.min(1, inTitle.join(' ').length / folded.length || 0);
  return (4 * inTitle.length) / words.length + (done ? 0 : 1) + coverage;
}

/** The text around a word of the query, one that the title lacks if possible. Failing that, how the first text begins. */
function snippetOf({ title, texts = [] }: Found, words: readonly Word[]): string {
  const text = texts.filter(Boolean).join(' · ').replace(/\s+/g, ' ');
  if (text.length < SNIPPET_LENGTH - LEAD_LENGTH) return text;
  const [folded, foldedTitle] = [fold(text), fold(title)];
  const present = words.filter((word) => word.isIn(folded));
  const word = present.find((one) => !one.isIn(foldedTitle)) ?? present[0];
  const at = word ? folded.indexOf(folded.includes(word.text) ? word.text : word.root) : 0;
  if (at < SNIPPET_LENGTH - LEAD_LENGTH) return clip(text, SNIPPET_LENGTH);
  const lead = text.slice(at - LEAD_LENGTH, at).replace(/^\S*\s/, '');
  return clip(`…${lead}${text.slice(at)}`.toWellFormed(), SNIPPET_LENGTH);
}

/** The best matches in all that the actor may see, and whether there are further ones. */
export async function findHits(
  ctx: Context,
  query: string,
  limit: number,
  types?: string[],
): Promise<{ hits: Hit[]; more: boolean }> {
  const words = queryWords(query);
  const all: { type: string; found: Found; score: number }[] = [];
  for (const { type, find } of readableFeatures(ctx).flatMap((feature) => feature.search ?? [])) {
    if (types?.length && !types.includes(type)) continue;
    for (const found of await find(ctx, query, limit + 1)) all.push({ type, found, score: scoreOf(found, words) });
  }
  const best = all.sort((a, b) => b.score - a.score).slice(0, limit);
  const hits = await mapPaced(ctx, best, ({ type, found }): Hit => {
    const { id, title, when, noun, done, fromOutside, path } = found;
    const snippet = [when, snippetOf(found, words)].filter(Boolean).join(' · ');
    return { type, id, title, snippet, noun, done, fromOutside, path };
  });
  return { hits, more: all.length > limit };
}
