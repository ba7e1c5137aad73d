import { packageFile } from '../paths.ts';
import { fold } from '../text/folding.ts';

export const GAZETTEER_FILE = packageFile('assets', 'places', 'towns.jsonl.gz');

/** Coordinates are stored as whole thousandths of a degree, about 100 metres. */
export const STEPS_PER_DEGREE = 1000;

export interface Area {
  region?: string;
  country: string;
  /** The search key of every name and code that a query may use for this area. */
  words: string;
}

/**
 * The gazetteer's file: columns, which compress better and take less memory than an object per town. Each is an object
 * on a line of its own, so that loading can pause between them.
 */
export interface GazetteerFile {
  areas: Area[];
  /** One town a line. The next five columns are in the same order. */
  names: string;
  lat: number[];
  lon: number[];
  population: number[];
  area: number[];
  /** 1 for a district of a larger town. */
  district: number[];
  /** One search key a line, sorted. The next two columns are in the same order. */
  keys: string;
  keyTown: number[];
  /** 1 where the key comes from one of the town's other names. */
  keyIsAlias: number[];
}

const LONG_FORMS: Record<string, string> = { st: 'saint', sankt: 'saint', ste: 'sainte', mt: 'mount', ft: 'fort' };

/** The spelling under which "St. John's" and "saint johns" are one name. Rebuild the file after changing it. */
export function searchKey(text: string): string {
  return fold(text)
    .replace(/['ʻʼ`]/g, '')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim()
    .replace(/(?<=^| )(st|sankt|ste|mt|ft)(?= )/g, (word) => LONG_FORMS[word] ?? word);
}
