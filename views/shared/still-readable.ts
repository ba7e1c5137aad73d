import type { Feature } from '../../src/engine/feature.ts';
import { listed, quote } from '../../src/lib/text/wording.ts';

/** For a choice of features to keep from an agent: a sentence on those that every agent may read, if there are any. */
export function stillReadable(features: Pick<Feature, 'title' | 'readScope'>[]): string {
  const titles = features.filter(({ readScope }) => readScope === 'read').map(({ title }) => quote(title));
  return titles.length > 0 ? `Whatever you choose, it can read ${listed(titles)}.` : '';
}
