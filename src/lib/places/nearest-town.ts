import { memoize } from '../memoize.ts';
import { STEPS_PER_DEGREE } from './format.ts';
import { placeOf, towns } from './gazetteer.ts';
import type { Place } from './place.ts';

const KM_PER_DEGREE = 111.2;
const MAX_KM = 100;
const PEOPLE_PER_SQUARE_KM = 7000;

/** By whole degree of latitude, the towns that are no district of another. */
const townsAt = memoize((degree: number) =>
  Array.from(towns.lat, (_, town) => town).filter(
    (town) => towns.district[town] === 0 && Math.floor((towns.lat[town] ?? 0) / STEPS_PER_DEGREE) === degree,
  ),
);

/**
 * The town at a point, or none if the point is far from any. Each town is taken as a disc that would hold its
 * people, because the nearest centre to a point in a city is often that of a small neighbour.
 */
export function nearestTown(lat: number, lon: number): Place[] {
  const kmPerDegreeEast = KM_PER_DEGREE * Math.cos((lat * Math.PI) / 180);
  let best: number | undefined;
  let bestScore = MAX_KM;
  // A degree is more than MAX_KM.
  for (const town of townsAt(Math.floor(lat) - 1).concat(townsAt(Math.floor(lat)), townsAt(Math.floor(lat) + 1))) {
    const north = ((towns.lat[town] ?? 0) / STEPS_PER_DEGREE - lat) * KM_PER_DEGREE;
    const degreesEast = Math.abs((towns.lon[town] ?? 0) / STEPS_PER_DEGREE - lon);
    const km = Math.sqrt(north ** 2 + (Math.min(degreesEast, 360 - degreesEast) * kmPerDegreeEast) ** 2);
    if (km > MAX_KM) continue;
    const radius = Math.sqrt((towns.population[town] ?? 0) / PEOPLE_PER_SQUARE_KM / Math.PI);
    // Inside a disc, from -1 at its centre to 0 at its edge; outside, the distance to the edge.
    const score = km < radius ? km / radius - 1 : km - radius;
    if (score < bestScore) [best, bestScore] = [town, score];
  }
  return best === undefined ? [] : [placeOf(best)];
}
