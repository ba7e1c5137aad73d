import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { freePort, need, startCaddy } from '../journeys/hosting/programs.ts';
import { signIn, useBrowser } from '../support/browser.ts';
import { ownServer } from '../support/server.ts';

const browser = useBrowser({});

async function directly() {
  const server = await ownServer();
  return { server, origin: server.url, streams: true };
}

async function behindCaddy(context) {
  need(context, 'caddy');
  const port = await freePort();
  const server = await ownServer({ env: { OURLIST_URL: `https://localhost:${port}` } });
  await startCaddy(port, server.running.port);
  return { server, origin: `https://localhost:${port}`, streams: true };
}

async function behindBufferingProxy() {
  const server = await ownServer();
  const proxy = createServer((req, res) => {
    const forwarded = request(server.url + req.url, { method: req.method, headers: req.headers }, async (answer) => {
      const body = await buffer(answer).catch(() => '');
      res.writeHead(answer.statusCode, answer.headers).end(body);
    });
    req.pipe(forwarded.on('error', () => res.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return { server, origin: `http://127.0.0.1:${proxy.address().port}`, streams: false };
}

test.for([
  ['directly', directly],
  ['behind Caddy', behindCaddy],
  ['through a proxy that passes no streams', behindBufferingProxy],
])('%s, changes and requests appear while one types, also after a restart', async ([, connect], context) => {
  const { server, origin, streams } = await connect(context);
  const room = await server.room();
  const [agent, asker] = [await room.admin.trusted(), await room.admin.agent({ autonomy: 'confirm' })];
  async function open(member) {
    const page = await browser.open({ baseURL: origin, ignoreHTTPSErrors: true });
    // Where streams pass, polling must not be what delivers: it may only find the server again.
    if (streams) await page.route('/live/version', (route) => route.fulfill({ json: 'unchanged.0' }));
    await page.goto('/?next=/ideas&mode=human');
    await signIn(page, member);
    await page.waitForURL('/ideas');
    return page;
  }
  const [sam, ben] = [await open(room.admin), await open(await room.add('Ben'))];
  const composer = sam.locator('.composer [name=title]');
  await composer.pressSequentially('[]');
  await composer.press('ArrowLeft');

  for (const [index, [bens, agents]] of [
    ['Sailing', 'Museum'],
    ['Picnic', 'Concert'],
  ].entries()) {
    if (index > 0) await server.restart();
    await ben.locator('.composer [name=title]').pressSequentially(`${bens}\n`);
    await sam.getByRole('link', { name: bens }).waitFor();
    await sam.keyboard.type('a');
    await agent.ok('create_entry', { title: agents });
    await asker.call('create_entry', { title: `Asked ${index}` });
    await sam.keyboard.type('b');
    await sam.getByRole('link', { name: agents }).waitFor();
    await sam.locator('.waiting .count', { hasText: String(index + 1) }).waitFor();
    await sam.keyboard.type('c');
  }
  expect(await composer.inputValue()).toBe('[abcabc]');
});
