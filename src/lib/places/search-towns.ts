import { searchKey } from './format.ts';
import { areaOf, areas, keys, placeOf, towns } from './gazetteer.ts';
import { MAX_PLACES, type Place } from './place.ts';

// Added to the logarithm of the population: an exact name counts as much as a hundred times the people.
const BONUS = { exact: { name: 2, alias: 1 }, prefix: { name: 0, alias: -2 } };
// No town's name is longer, and the number of ways to read a query grows with its words.
const MAX_WORDS = 16;
const CITY_POPULATION = 200_000;

const areaNames = new Set(
  [...new Set(areas.flatMap(({ region, country }) => [region ?? country, country]))].map(searchKey),
);

interface Match {
  town: number;
  score: number;
  isAlias: boolean;
  exact: boolean;
}

/** Towns by name, best first. The name may be followed by its region or country, and may follow a venue and a comma. */
export function searchTowns(query: string): Place[] {
  const parts = query
    .split(/[,，、]/, MAX_WORDS)
    .map(searchKey)
    .filter(Boolean);
  const found = new Set(ranked(matchParts(parts)).map((match) => match.town));
  return [...found].slice(0, MAX_PLACES).map(placeOf);
}

/** A town's other name follows all main names, unless it beats each town that is called just that, as Rome does for "Roma". */
function ranked(matches: Match[]): Match[] {
  const hasExact = matches.some((match) => match.exact);
  // The mere start of another name matches mostly by chance.
  const kept = matches.filter(({ exact, isAlias }) => exact || !isAlias || !hasExact).sort((a, b) => b.score - a.score);
  const bestExactScore = kept.find(({ exact, isAlias }) => exact && !isAlias)?.score ?? -Infinity;
  const follows = ({ isAlias, score }: Match): boolean => isAlias && score <= bestExactScore;
  return [...kept.filter((match) => !follows(match)), ...kept.filter(follows)];
}

function matchParts(parts: string[]): Match[] {
  const [first, ...rest] = parts;
  if (first === undefined) return [];
  const matches = matchWords(parts.join(' ').split(' ', MAX_WORDS));
  if (matches.length > 0 || rest.length === 0) return matches;

  const named = matchName(first, [], 'exact');
  if (named.length === 0) return matchAfterVenue(rest);
  // "München, Bayern" names a region in a way that the data lacks; "Paris, Japan" names one that has no such town.
  const known = rest.filter((part) => areas.some((area) => describes(part.split(' '), area.words)));
  return known.length === 0 ? named : matchName(first, known.join(' ').split(' '), 'exact');
}

/** The town in "Café Central, Vienna". In "Tinyville, Florida" the state is meant, and no town of that name. */
function matchAfterVenue(parts: string[]): Match[] {
  const [name = ''] = parts;
  const isAreasCity = (town: number): boolean =>
    (towns.population[town] ?? 0) >= CITY_POPULATION && describes(name.split(' '), areaOf(town)?.words ?? '');
  return matchParts(parts).filter(({ town, exact }) => exact && (!areaNames.has(name) || isAreasCity(town)));
}

/** The words read as a name and, unless that fits exactly, as the longest name that is followed by its area. */
function matchWords(words: string[]): Match[] {
  const whole = matchName(words.join(' '), [], 'prefix');
  if (whole.some((match) => match.exact)) return whole;
  for (let length = words.length - 1; length > 0; length--) {
    const inArea = matchName(words.slice(0, length).join(' '), words.slice(length), 'word');
    if (inArea.length > 0) return [...whole, ...inArea];
  }
  return whole;
}

function matchName(name: string, area: string[], reach: 'exact' | 'word' | 'prefix'): Match[] {
  // A space sorts before every letter, and "!" right after it.
  const end = keys.text.firstFrom(name + { exact: ' ', word: '!', prefix: '\uffff' }[reach]);
  const exactEnd = keys.text.firstFrom(`${name} `);
  const matches: Match[] = [];
  for (let key = keys.text.firstFrom(name); key < end; key++) {
    const town = keys.town[key] ?? 0;
    if (!describes(area, areaOf(town)?.words ?? '')) continue;
    const exact = key < exactEnd;
    const isAlias = keys.isAlias[key] === 1;
    const bonus = BONUS[exact ? 'exact' : 'prefix'][isAlias ? 'alias' : 'name'];
    const score = Math.log10(towns.population[town] ?? 1) + bonus;
    matches.push({ town, score, exact, isAlias });
  }
  return matches;
}

/** Two letters are a code and must match whole; a longer word may be the start of one. Postcodes are passed over. */
function describes(words: string[], areaWords: string): boolean {
  return words.every(
    (word) => /\d/.test(word) || ` ${areaWords} `.includes(word.length > 2 ? ` ${word}` : ` ${word} `),
  );
}
