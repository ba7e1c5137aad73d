import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { scene } from './scene.ts';

const server = useServer();

test('without a place server, both actions answer from the towns and say so', async () => {
  const { agent } = await scene(server);
  const { summary, result } = await agent.call('search_places', { query: 'porto' });
  expect(summary).toContain('Only towns');
  const [{ lat, lon, ...porto }] = result.places;
  expect(porto).toMatchObject({ name: 'Porto', country: 'Portugal' });
  expect((await agent.ok('reverse_place', { lat, lon })).places).toMatchObject([porto]);
});
