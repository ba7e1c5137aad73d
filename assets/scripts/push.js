// Turns on Web Push for this browser. Without script, or without support, the form stays hidden.

function show(state) {
  for (const part of document.querySelectorAll('[data-push]')) part.hidden = part.dataset.push !== state;
}

function prepare() {
  if (!('serviceWorker' in navigator && 'PushManager' in window)) show('unsupported');
  else show(Notification.permission === 'denied' ? 'denied' : 'ready');
}

async function subscribe() {
  await navigator.serviceWorker.register('/service-worker.js');
  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = await (await fetch('/inbox/push-key')).text();
  // One from before may be gone at its service, or have been made for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  return (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON();
}

async function turnOn(form) {
  // Safari asks only if this comes straight from the tap.
  if ((await Notification.requestPermission()) !== 'granted') return prepare();
  try {
    const { endpoint, keys } = await subscribe();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
    form.submit();
  } catch {
    document.getElementById('push-failed').hidden = false;
  }
}

document.addEventListener('submit', (event) => {
  if (event.target.id !== 'push') return;
  event.preventDefault();
  turnOn(event.target);
});
document.addEventListener('ourlist:swap', prepare);

prepare();
