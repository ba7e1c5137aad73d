import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { limitedJson } from '../limited-json.ts';
import { clip } from '../text/wording.ts';
import { MAX_PLACES, type Place } from './place.ts';

const USER_AGENT = 'Ourlist (self-hosted household list; place search)';
const INTERVAL_MS = 1000;
const MAX_WAITING = 3;
const TIMEOUT_MS = 4000;
const MAX_REPLY_BYTES = 256 * 1024;
const MAX_CACHED = 500;

const label = z
  .string()
  .transform((text) => clip(text.replace(/[\s\p{Cc}]+/gu, ' ').trim(), 120))
  .nullish();

function degrees(limit: number): z.ZodType<number> {
  return z
    .union([z.number(), z.string().regex(z.regexes.number).transform(Number)])
    .pipe(z.number().min(-limit).max(limit));
}

const result = z
  .object({
    name: label,
    display_name: label.nonoptional(),
    lat: degrees(90),
    lon: degrees(180),
    address: z
      .object({
        house_number: label,
        road: label,
        village: label,
        town: label,
        city: label,
        state: label,
        country: label,
      })
      .nullish(),
  })
  .transform(({ name, display_name, lat, lon, address }): Place => {
    const street = address?.road && [address.house_number, address.road].filter(Boolean).join(' ');
    const title = name || street || display_name || '';
    const town = address?.village || address?.town || address?.city;
    const region = [...new Set([town === title ? undefined : town, address?.state])].filter(Boolean).join(', ');
    return { name: title, region: region || undefined, country: address?.country || undefined, lat, lon };
  })
  .refine((place) => place.name !== '');

const searchReply = z.array(result).transform((places) => places.slice(0, MAX_PLACES));
const reverseReply = z.union([
  result.transform((place) => [place]),
  z.object({ error: z.literal('Unable to geocode') }).transform((): Place[] => []),
]);

export function searchServer(server: string, query: string): Promise<Place[]> {
  return cachedRequest(requestUrl(server, 'search', { q: query, limit: String(MAX_PLACES) }), searchReply);
}

export function reverseServer(server: string, lat: number, lon: number): Promise<Place[]> {
  return cachedRequest(requestUrl(server, 'reverse', { lat: lat.toFixed(5), lon: lon.toFixed(5) }), reverseReply);
}

function requestUrl(server: string, path: string, parameters: Record<string, string>): string {
  const url = new URL(server);
  url.pathname = `${url.pathname.replace(/\/$/, '')}/${path}`;
  for (const [name, value] of Object.entries({ ...parameters, format: 'jsonv2', addressdetails: '1' })) {
    url.searchParams.set(name, value);
  }
  return url.href;
}

// Holds promises, so that the same question asked twice at once makes one request. Least recently used first.
const cache = new Map<string, Promise<Place[]>>();

async function cachedRequest(url: string, reply: z.ZodType<Place[]>): Promise<Place[]> {
  const answer = cache.get(url) ?? request(url, reply);
  cache.delete(url);
  cache.set(url, answer);
  try {
    const places = await answer;
    for (const oldest of cache.keys()) {
      if (cache.size <= MAX_CACHED) break;
      cache.delete(oldest);
    }
    return structuredClone(places);
  } catch (error) {
    cache.delete(url);
    throw error;
  }
}

async function request(url: string, reply: z.ZodType<Place[]>): Promise<Place[]> {
  await throttle();
  const response = await fetch(url, {
    headers: { 'user-agent': USER_AGENT, accept: 'application/json' },
    // With 'error', the signal no longer ends a stalled body once the request has been garbage collected.
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok) {
    await response.body?.cancel();
    throw new Error(`The place server answered ${response.status}.`);
  }
  return reply.parse(await limitedJson(response, MAX_REPLY_BYTES));
}

let nextTurn: Promise<void> = Promise.resolve();
let waiting = 0;

async function throttle(): Promise<void> {
  if (waiting >= MAX_WAITING) throw new Error('Too many requests are waiting for the place server.');
  const mine = nextTurn;
  nextTurn = mine.then(() => sleep(INTERVAL_MS));
  waiting++;
  await mine;
  waiting--;
}
