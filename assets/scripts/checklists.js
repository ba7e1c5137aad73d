// Ticks and new items go into a queue and show at once, so that a checklist works the same with and without signal.

import { fetchQuietly, updateCopy } from './checklist-copy.js';
import { draw, erase, NO_NETWORK, referenceOf } from './checklist-overlay.js';
import { isUnsent, Queue, storageName } from './checklist-queue.js';
import { holdSteady, morph, parse, whenSteady } from './morph.js';

const RETRY_MS = 5000;
const SLOW_MS = 2000;
const ITEMS_A_CHANGE = 100;

const member = new URL(import.meta.url).searchParams.get('member');
const endpoint = `/checklists/offline/${member}`;
const queue = new Queue(storageName(member));
const otherTabs = new BroadcastChannel(storageName(member));
const shownList = () => Number(document.getElementById('checklist')?.dataset.list);

let changes = [];
/** Made, and not stored yet. */
let storing = [];
let syncProblem;
let isWaiting = false;
let retry;
/** The page came from this tab's memory, and may be older than the copy. */
let isRemembered = false;
/** The state last drawn. Drawing it again would replace a row under a finger, and lose the tap. */
let drawn;

class SignedOut extends Error {}

function redraw() {
  const state = [[...changes, ...storing], navigator.onLine ? syncProblem : NO_NETWORK];
  if (JSON.stringify(state) !== drawn) draw(...state);
  drawn = JSON.stringify(state);
}

async function reload() {
  changes = await queue.all();
  redraw();
}

async function request(options) {
  const response = await fetchQuietly(endpoint, options);
  // Someone else has signed in from another tab, and what they do here must not go into this member's queue.
  if (![null, 'nobody', member].includes(response.headers.get('Ourlist-Signed-In'))) location.reload();
  if (response.status === 401) throw new SignedOut();
  if (response.status === 413) return { refused: 'That is too long.' };
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.json();
}

async function send(change, csrf) {
  const { position, list, items, done } = change;
  const body = JSON.stringify({ queue: await queue.id(), position, list, items, done });
  const headers = { 'Content-Type': 'application/json', 'X-CSRF-Token': csrf };
  const { refused } = await request({ method: 'POST', headers, body });
  await queue.put({ ...change, sent: !refused, refused });
}

async function showSent() {
  const path = location.pathname;
  const next = parse(await (await fetchQuietly(path, { headers: {} })).text());
  if (!next.getElementById('checklist')) return;
  await whenSteady(next);
  if (path !== location.pathname) return;
  document.getElementById('status').replaceChildren(...next.getElementById('status').childNodes);
  await morph(next);
}

async function showCopy() {
  const path = location.pathname;
  const copy = await caches.match(path, { cacheName: storageName(member), ignoreVary: true });
  if (!copy) return;
  const next = parse(await copy.text());
  await whenSteady(next);
  if (path === location.pathname) await morph(next);
}

/** A copy of many checklists takes long, and a tick must not wait for it. */
async function isAnotherSyncWaiting() {
  const { pending } = await navigator.locks.query();
  return pending.some(({ name }) => name === storageName(member));
}

async function syncOnce() {
  // It fails without a network, and the next sync tries again.
  navigator.serviceWorker.register('/service-worker.js').catch(() => undefined);
  let { csrf, pages } = await request();
  const unsent = (await queue.all()).filter(isUnsent);
  for (const change of unsent) await send(change, csrf);
  syncProblem = undefined;
  await reload();
  // A sent change stays drawn until both this page and the copy have it.
  const sent = changes.filter((change) => change.sent);
  if (unsent.length > 0) ({ pages } = await request());
  if (!(await updateCopy(member, pages, isAnotherSyncWaiting))) return;
  if (sent.some(({ list }) => list === shownList())) await showSent();
  for (const change of sent) await queue.delete(change);
  if (sent.length + unsent.length > 0) otherTabs.postMessage('changed');
}

/** One at a time across all tabs, which keeps the order. */
function sync() {
  if (isWaiting) return;
  isWaiting = true;
  navigator.locks.request(storageName(member), async () => {
    const wasRemembered = isRemembered;
    isWaiting = isRemembered = false;
    clearTimeout(retry);
    const slow = setTimeout(() => {
      if (changes.some(isUnsent)) syncProblem ??= 'Sending';
      redraw();
    }, SLOW_MS);
    try {
      await syncOnce();
    } catch (error) {
      syncProblem = error instanceof SignedOut ? 'Signed out' : NO_NETWORK;
      retry = setTimeout(sync, RETRY_MS);
      if (wasRemembered) await showCopy().catch(reportError);
    }
    clearTimeout(slow);
    await reload();
  });
}

async function enqueue(made) {
  const change = { list: shownList(), ...made };
  storing.push(change);
  redraw();
  try {
    await queue.put(change);
    changes = await queue.all();
  } catch {
    alert(`This browser could not store the change to “${change.label}”. Free some space, and try again.`);
  }
  storing = storing.filter((each) => each !== change);
  redraw();
  otherTabs.postMessage('changed');
  sync();
}

function add(text) {
  const lines = text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
  for (let at = 0; at < lines.length; at += ITEMS_A_CHANGE) {
    const some = lines.slice(at, at + ITEMS_A_CHANGE);
    enqueue({ items: some.join('\n'), label: some.join(', ') });
  }
}

const isAddForm = (form) => form?.getAttribute('action') === `/checklists/${shownList()}/add`;

function listen() {
  let lastTapped;
  document.addEventListener('click', async (event) => {
    const tick = event.target.closest('#checklist .tick');
    const dismiss = event.target.closest('.refused-change button');
    if (dismiss) await queue.delete({ position: Number(dismiss.value) }).then(reload);
    if (!tick) return;
    event.preventDefault();
    const items = referenceOf(tick.closest('.item'));
    if (event.detail > 1 && items === lastTapped) return;
    lastTapped = items;
    holdSteady();
    enqueue({ items, label: tick.ariaLabel, done: tick.ariaPressed !== 'true' });
  });

  document.addEventListener('submit', (event) => {
    if (!isAddForm(event.target)) return;
    event.preventDefault();
    const field = event.target.elements.items;
    add(field.value);
    field.value = field.defaultValue = '';
  });

  // A field of one line would join the pasted lines.
  document.addEventListener('paste', (event) => {
    const text = event.clipboardData.getData('text').trim();
    if (!event.target.matches('input') || !isAddForm(event.target.form) || !text.includes('\n')) return;
    event.preventDefault();
    add(text);
  });

  document.addEventListener('ourlist:before-swap', erase);
  document.addEventListener('ourlist:swap', () => {
    drawn = undefined;
    redraw();
    sync();
  });
  document.addEventListener('ourlist:stale', () => {
    isRemembered = true;
  });
  otherTabs.addEventListener('message', reload);
  addEventListener('online', sync);
  addEventListener('offline', redraw);
}

// Without https or storage, the page's own forms do the work.
if ('serviceWorker' in navigator) {
  await reload();
  listen();
  sync();
}
