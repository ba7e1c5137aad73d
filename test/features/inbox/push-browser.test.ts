import { expect, onTestFinished, test, vi } from 'vitest';
import { inbox } from '../../../src/features/inbox/index.ts';
import { Outbox } from '../../../src/features/inbox/outbox.ts';
import { postWith } from '../../../src/features/inbox/transport.ts';
import { expectSound, useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';
import { PushDevice, PushService } from './push-service.ts';

// The server's own outbox would look up real hosts. This test steps one that can reach only the mock.
vi.spyOn(inbox, 'start').mockReturnValue(() => {});

const server = useServer();
// The headless shell shows no notifications.
const browser = useBrowser(server, { shell: false });

async function subscribe(page, device) {
  const { endpoint, ...keys } = device.fields;
  // A real subscription would go to the browser maker's service.
  await page.addInitScript(
    (subscription) => {
      PushManager.prototype.getSubscription = async () => null;
      PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        sessionStorage.serverKey = applicationServerKey;
        return { toJSON: () => subscription };
      };
    },
    { endpoint, keys },
  );
  await page.goto('/inbox');
  await page.getByRole('button', { name: 'Notify me on this device' }).click();
  await page.getByText('This device', { exact: true }).waitFor();
}

/** Hands the worker a message, as the browser does once it has decrypted one. */
async function handOver(page, message) {
  const devTools = await page.context().newCDPSession(page);
  const registered = new Promise((resolve) =>
    devTools.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [first] }) => first && resolve(first)),
  );
  await devTools.send('ServiceWorker.enable');
  const { registrationId } = await registered;
  const data = JSON.stringify(message);
  await devTools.send('ServiceWorker.deliverPushMessage', { origin: server.url, registrationId, data });
}

/** Runs in the worker. Chromium drops a notification if the list is read while it is still being put on the screen. */
function noteShowing() {
  const show = self.registration.showNotification.bind(self.registration);
  self.showing = new Promise((resolve) => {
    self.registration.showNotification = (...args) => show(...args).then(resolve);
  });
}

/** Runs in the worker. A browser opens a window only for a real tap, so this gives the address that was asked for. */
async function tap() {
  const [notification] = await self.registration.getNotifications();
  const opened = new Promise((resolve) => {
    self.clients.openWindow = async (address) => resolve(address);
  });
  self.dispatchEvent(Object.assign(new NotificationEvent('notificationclick', { notification }), { waitUntil() {} }));
  return opened;
}

test('a person subscribes, is shown a waiting request, and a tap opens it', async () => {
  const service = await new PushService().start();
  onTestFinished(() => service.stop());
  const { admin: sam } = await server.room();
  const device = new PushDevice();
  const page = await browser.as(sam, { permissions: ['notifications'] });
  await subscribe(page, device);
  await expectSound(page);
  expect(await page.evaluate(async () => (await navigator.serviceWorker.ready).scope)).toBe(`${server.url}/`);
  // An open inbox would mark the request as read, and then nothing is sent.
  await page.goto('/tasks');

  const agent = await sam.agent({ name: 'Claude' });
  const { task } = await agent.ok('create_task', { title: 'Call the vet' });
  const { approvalId } = await agent.call('delete_task', { id: task.id });
  const outbox = new Outbox(server.engine, postWith(service.agent));
  await outbox.step();
  await outbox.idle();
  const serverKey = await page.evaluate(() => sessionStorage.serverKey);
  expect(service.received[0].headers.authorization).toContain(`k=${serverKey}`);

  const [worker] = page.context().serviceWorkers();
  await worker.evaluate(noteShowing);
  await handOver(page, service.messagesFor(device)[0]);
  await worker.evaluate(() => self.showing);
  const shown = () =>
    worker.evaluate(async () => (await self.registration.getNotifications()).map(({ title, body }) => [title, body]));
  expect(await shown()).toEqual([['Home', 'Claude asks for approval. Would remove the task “Call the vet”.']]);

  const address = await worker.evaluate(tap);
  expect(address).toBe(`${server.url}/approvals/${approvalId}`);
  await expect.poll(shown).toEqual([]);
  await page.goto(address);
  await page.getByRole('button', { name: 'Approve' }).waitFor();
});
