import { once } from 'node:events';
import { Agent, get } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { useServer } from '../support/server.ts';

const server = useServer();

test('a page that cannot remove its flash message from the session keeps its connection', async () => {
  const { admin } = await server.room();
  const { cookieHeader } = await admin.signIn();
  const flash = JSON.stringify({ text: 'Ticked the milk.', tone: 'done' });
  await server.store.write(() =>
    server.store.run("UPDATE sessions SET data = json_set(data, '$.flash', json(?))", flash),
  );
  server.store.db.pragma('query_only = ON');
  onTestFinished(() => server.store.db.pragma('query_only = OFF'));

  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  const ports = new Set();
  for (let pages = 0; pages < 3; pages++) {
    const [response] = await once(get(`${server.url}/notes`, { agent, headers: { Cookie: cookieHeader } }), 'response');
    ports.add(response.socket.localPort);
    expect(await text(response)).toContain('Ticked the milk.');
  }
  expect(ports.size).toBe(1);
  await expect(admin.signIn()).rejects.toThrow('503');
});
