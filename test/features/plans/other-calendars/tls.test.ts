import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { RequestFilteringHttpsAgent } from 'request-filtering-agent';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { plans } from '../../../../src/features/plans/index.ts';
import { refreshSubscriptions } from '../../../../src/features/plans/subscriptions/refresh.ts';
import { folderWithCertificate, need } from '../../../journeys/hosting/programs.ts';
import { useServer } from '../../../support/server.ts';
import { agendaOf, NOW } from '../scene.ts';
import { calendar, event, lines } from './samples.ts';

vi.spyOn(plans, 'start').mockReturnValue(() => {});

const server = useServer({ now: NOW });
const NOT_REACHED = expect.stringContaining('with a valid certificate');
let host;

beforeEach(async (context) => {
  need(context, 'openssl');
  const folder = folderWithCertificate();
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(folder, name)));
  const https = createServer({ key, cert }, (req, res) => {
    host.requests.push(`${req.socket.servername} ${req.url}`);
    if (req.url === '/moved') res.writeHead(301, { Location: '/school.ics' }).end();
    else if (req.url === '/other-name') res.writeHead(301, { Location: `https://127.0.0.1:${host.port}/` }).end();
    else {
      const body = gzipSync(calendar(event('Play', 'DTSTART:20270111')));
      res.writeHead(200, { 'Content-Encoding': 'gzip' }).end(body);
    }
  }).on('connection', () => host.connections++);
  await once(https.listen(0, '127.0.0.1'), 'listening');
  host = { cert, port: https.address().port, requests: [], connections: 0 };
  onTestFinished(() => https.close().closeAllConnections());
});

/** The server's own kind of agent, which may also reach this test's host. */
const agentFor = (options) =>
  new RequestFilteringHttpsAgent({ allowIPAddressList: ['127.0.0.1'], family: 4, ...options });

async function subscribe(path, agent) {
  const sam = await (await server.room()).admin.trusted();
  await sam.ok('subscribe_calendar', { name: 'School', address: `webcal://localhost:${host.port}${path}` });
  await refreshSubscriptions(server.engine, { agent, timeoutMs: 20_000 });
  const { subscriptions } = await sam.ok('get_subscriptions');
  return { problem: subscriptions[0].problem, events: lines(await agendaOf(sam)) };
}

test('a calendar is fetched over TLS, by its name and through a redirect', async () => {
  expect(await subscribe('/moved', agentFor({ ca: host.cert }))).toEqual({ events: ['2027-01-11 Play'] });
  expect(host.requests).toEqual(['localhost /moved', 'localhost /school.ics']);
});

test('a server with an untrusted certificate is not told the address', async () => {
  expect(await subscribe('/school.ics', agentFor({}))).toEqual({ problem: NOT_REACHED, events: [] });
  expect([host.connections, host.requests]).toEqual([1, []]);
});

test('a redirect to a name that the certificate lacks is not followed', async () => {
  expect(await subscribe('/other-name', agentFor({ ca: host.cert }))).toEqual({ problem: NOT_REACHED, events: [] });
  expect([host.connections, host.requests]).toEqual([2, ['localhost /other-name']]);
});
