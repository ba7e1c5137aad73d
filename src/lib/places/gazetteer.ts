import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { createGunzip } from 'node:zlib';
import { type Area, GAZETTEER_FILE, type GazetteerFile, STEPS_PER_DEGREE } from './format.ts';
import { Lines } from './lines.ts';
import type { Place } from './place.ts';

interface Gazetteer {
  areas: readonly Area[];
  towns: { names: Lines } & Record<'lat' | 'lon' | 'population' | 'area' | 'district', ArrayLike<number>>;
  keys: { text: Lines } & Record<'town' | 'isAlias', ArrayLike<number>>;
}

async function load(): Promise<Gazetteer> {
  const input = createGunzip().end(await readFile(GAZETTEER_FILE));
  const file = {} as GazetteerFile;
  for await (const line of createInterface({ input })) Object.assign(file, JSON.parse(line));
  return {
    areas: file.areas,
    towns: {
      names: new Lines(file.names),
      lat: new Int32Array(file.lat),
      lon: new Int32Array(file.lon),
      population: new Int32Array(file.population),
      area: new Uint16Array(file.area),
      district: new Uint8Array(file.district),
    },
    keys: { text: new Lines(file.keys), town: new Int32Array(file.keyTown), isAlias: new Uint8Array(file.keyIsAlias) },
  };
}

export const { areas, towns, keys } = await load();

export function areaOf(town: number): Area | undefined {
  return areas[towns.area[town] ?? 0];
}

export function placeOf(town: number): Place {
  const area = areaOf(town);
  return {
    name: towns.names.at(town),
    region: area?.region,
    country: area?.country,
    lat: (towns.lat[town] ?? 0) / STEPS_PER_DEGREE,
    lon: (towns.lon[town] ?? 0) / STEPS_PER_DEGREE,
  };
}
