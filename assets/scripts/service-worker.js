// Shows push messages. It caches nothing and sees no request.

self.addEventListener('install', () => self.skipWaiting());

self.addEventListener('push', (event) => {
  const { id, title, text, url } = event.data.json();
  // With a tag, a message that was sent twice is shown once.
  const options = { body: text, tag: String(id), icon: '/assets/icons/icon-192.png', data: { url } };
  event.waitUntil(self.registration.showNotification(title, options));
});

async function open(path) {
  const { href } = new URL(path, self.location.origin);
  const windows = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  // Only a window that shows this page is reused: another may hold something half typed.
  const showing = windows.find((client) => client.url === href);
  await (showing ? showing.focus() : self.clients.openWindow(href));
}

self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.url));
});
