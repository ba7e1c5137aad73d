import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import { syncBuiltinESMExports } from 'node:module';
import type { AddressInfo } from 'node:net';
import timers from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { searchKey } from '../../../src/lib/places/format.ts';
import { keys, towns } from '../../../src/lib/places/gazetteer.ts';
import { reversePlace, searchPlaces } from '../../../src/lib/places/places.ts';

describe('the gazetteer', () => {
  test.each([
    ['Paris', 'Paris', 'France'],
    ['Paris, Texas', 'Paris', 'United States'],
    ['paris tx', 'Paris', 'United States'],
    ['Porto Portugal', 'Porto', 'Portugal'],
    ['London ON', 'London', 'Canada'],
    ['Canterbury, Kent, UK', 'Canterbury', 'United Kingdom'],
    ['Frankfurt Deutschland', 'Frankfurt am Main', 'Germany'],
    ['sao paulo', 'São Paulo', 'Brazil'],
    ['saint louis', 'St. Louis', 'United States'],
    ['amsterd', 'Amsterdam', 'Netherlands'],
    ['München', 'Munich', 'Germany'],
    ['München, Bayern', 'Munich', 'Germany'],
    ['Lisboa', 'Lisbon', 'Portugal'],
    ['Roma', 'Rome', 'Italy'],
    ['東京', 'Tokyo', 'Japan'],
    ['Москва', 'Moscow', 'Russia'],
    ['Café Central, Vienna', 'Vienna', 'Austria'],
    ['10 Downing St, London SW1A 2AA, UK', 'London', 'United Kingdom'],
  ])('reads "%s" as %s, %s', async (query, name, country) => {
    expect((await searchPlaces(query, undefined)).places[0]).toMatchObject({ name, country });
  });

  test.each(['', ' ,, ', '🍕', '.*', 'Paris, Japan', 'Tinyville, Florida', 'zzq '.repeat(5000)])(
    'finds nothing for a query that names no town (%#)',
    async (query) => {
      expect((await searchPlaces(query, undefined)).places).toEqual([]);
    },
  );

  test("ranks a town's other names below main names", async () => {
    const { places } = await searchPlaces('Porto', undefined);
    expect(places.map((place) => place.name)).toEqual(Array(8).fill(expect.stringMatching(/^Porto/)));
  });

  test('prefers a whole name to a shorter one and an area', async () => {
    const { places } = await searchPlaces('New York, NY', undefined);
    expect(places.map((place) => place.name)).toEqual(['New York City']);
  });

  test('gives at most eight, credits GeoNames and says that only towns were searched', async () => {
    const { places, ...rest } = await searchPlaces('san', undefined);
    expect(places).toHaveLength(8);
    expect(rest).toEqual({ townsOnly: true, attribution: expect.stringMatching(/GeoNames.*CC BY 4\.0/) });
  });

  test('was built with the spelling rules that queries use', () => {
    const names = Array.from(towns.lat, (_, town) => searchKey(towns.names.at(town)));
    expect(names.length).toBeGreaterThan(50_000);
    expect(names.filter((name) => keys.text.at(keys.text.firstFrom(name)) !== name)).toEqual([]);
  });

  test.each([
    [51.5033, -0.1196, ['London']],
    [48.8584, 2.2945, ['Paris']],
    [48.8049, 2.1204, ['Versailles']],
    [40.728, -74.078, ['Jersey City']],
    [-16.5, -179.99, ['Labasa']],
    [0, -30, []],
  ])('names the town at %d, %d', async (lat, lon, names) => {
    expect((await reversePlace(lat, lon, undefined)).places.map((place) => place.name)).toEqual(names);
  });
});

describe('a Nominatim server', () => {
  const cafe = {
    name: 'Café Central',
    display_name: 'Café Central, 14, Herrengasse, Wien, Österreich',
    lat: '48.2104',
    lon: '16.3654',
    address: { house_number: '14', road: 'Herrengasse', city: 'Wien', state: 'Wien', country: 'Österreich' },
  };
  const place = { name: 'Café Central', region: 'Wien', country: 'Österreich', lat: 48.2104, lon: 16.3654 };
  const json = (body: unknown) => (response: ServerResponse) => response.end(JSON.stringify(body));
  let mock: Server;
  let server: string;
  let respond: (response: ServerResponse) => unknown;
  let requests: { url: URL; agent?: string }[];
  let pause;

  beforeAll(async () => {
    // The pause between two requests ends at once, unless a test holds it.
    pause = vi.spyOn(timers, 'setTimeout').mockResolvedValue(undefined);
    syncBuiltinESMExports();
    mock = createServer((request, response) => {
      requests.push({
        url: new URL(request.url ?? '', server),
        agent: request.headers['user-agent'],
      });
      respond(response);
    }).listen(0, '127.0.0.1');
    await once(mock, 'listening');
    server = `http://127.0.0.1:${(mock.address() as AddressInfo).port}/geo/`;
  });
  beforeEach(() => {
    requests = [];
    respond = json([cafe]);
  });
  afterAll(() => {
    pause.mockRestore();
    syncBuiltinESMExports();
    mock.closeAllConnections();
    mock.close();
  });

  test('is asked once for the same question, by a client that names itself', async () => {
    const query = 'café & bar #1';
    const answers = await Promise.all([searchPlaces(query, server), searchPlaces(query, server)]);
    for (const answer of [...answers, await searchPlaces(query, server)]) {
      expect(answer).toEqual({
        places: [place],
        townsOnly: false,
        attribution: expect.stringContaining('OpenStreetMap'),
      });
    }
    expect(requests).toHaveLength(1);
    expect(requests[0]?.url.pathname).toBe('/geo/search');
    expect(requests[0]?.url.searchParams.get('q')).toBe(query);
    expect(requests[0]?.agent).toMatch(/^Ourlist/);
  });

  test('names a point by its street, and may know of nothing there', async () => {
    respond = json({ ...cafe, name: '' });
    expect((await reversePlace(48.2104, 16.3654, server)).places).toEqual([{ ...place, name: '14 Herrengasse' }]);
    respond = json({ error: 'Unable to geocode' });
    expect(await reversePlace(0, -30, server)).toMatchObject({ places: [], townsOnly: false });
  });

  test.each<[string, typeof respond]>([
    ['hangs', () => {}],
    [
      'stops halfway, while garbage is collected',
      (response) => {
        response.write('[');
        const collecting = setInterval(globalThis.gc, 1000);
        response.on('close', () => clearInterval(collecting));
      },
    ],
    ['drops the connection', (response) => response.destroy()],
    ['errs', (response) => response.writeHead(429).end('[]')],
    ['redirects', (response) => response.writeHead(302, { location: '/elsewhere' }).end()],
    ['sends a page', (response) => response.end('<html>')],
    ['sends an impossible point', json([{ ...cafe, lat: '91' }])],
    ['sends too much', json([{ ...cafe, padding: 'x'.repeat(300_000) }])],
  ])('gives way to the gazetteer when it %s', async (_, failure) => {
    respond = failure;
    const answer = await searchPlaces('Vienna', server);
    expect(answer).toMatchObject({ townsOnly: true, warning: expect.stringContaining('only towns') });
    expect(answer.places[0]).toMatchObject({ name: 'Vienna', country: 'Austria' });
    expect(requests).toHaveLength(1);
  });

  test('is asked again after a failure', async () => {
    respond = (response) => response.writeHead(500).end();
    expect((await searchPlaces('Graz', server)).townsOnly).toBe(true);
    respond = json([cafe]);
    expect((await searchPlaces('Graz', server)).places).toEqual([place]);
  });

  test('gets a burst spaced out, while the gazetteer answers the overflow', async () => {
    const held = [];
    for (const _ of [1, 2, 3]) pause.mockImplementationOnce((ms) => new Promise((end) => held.push({ ms, end })));
    const burst = Promise.all(Array.from({ length: 20 }, (_, n) => searchPlaces(`bar ${n}`, server)));
    for (const turn of [1, 2, 3]) {
      await expect.poll(() => [requests.length, held.length]).toEqual([turn, turn]);
      expect(held[turn - 1].ms).toBeGreaterThanOrEqual(1000);
      held[turn - 1].end();
    }
    const answers = await burst;
    expect(requests.length).toBeGreaterThanOrEqual(3);
    expect(requests.length).toBeLessThanOrEqual(4);
    expect(answers.filter((answer) => answer.warning)).toHaveLength(20 - requests.length);
  });
});
