// Keeps the page up to date. The server only says when to fetch it again: by a stream, or else when asked.

import { isOvertaken, sayProblem } from './forms.js';
import { morph, parse, unsavedForms, whenSteady } from './morph.js';
import { forgetPages } from './navigate.js';

const POLL_MS = 2500;
/** The stream has a heartbeat every 15 seconds, so one that is silent for this long does not get through. */
const SILENCE_MS = 35_000;
/** The least time between refreshes, however fast an agent writes. */
const PAUSE_MS = 250;
const SIGNED_OUT = 'signed out';

const page = () => document.getElementById('page').dataset;
const otherTabs = new BroadcastChannel('ourlist-live');

let shown = page().version;
let latest = shown;
/** A page that came without a version may show a secret, or differ each time, and so stays as it is. */
let isLive = Boolean(shown);
let isStale = false;
let isRefreshing = false;
let stream;
let heardAt = -Infinity;
/** Another tab of this browser holds the stream. */
let isReplaced = false;

const isBehind = () => isLive && (isStale || latest !== shown);

/** Once an AI or another member has signed in, nothing of this member's may stay, not even what they have typed. */
function leaveIfTakenOver({ headers }) {
  const [signedIn] = (headers.get('Ourlist-Signed-In') ?? 'nobody').split('-');
  if (signedIn === 'nobody' || signedIn === page().member) return false;
  forgetPages();
  // A reload would send a form again, or fill its fields in again.
  location.replace(location.pathname + location.search);
  return true;
}

function saySignedOut() {
  const link = { href: '/', target: '_blank', className: 'button small quiet', textContent: 'Sign in' };
  sayProblem('You are signed out. What you typed stays here.', Object.assign(document.createElement('a'), link));
}

async function fetchAndShow() {
  const [askedAt, wanted, url] = [performance.now(), latest, location.href];
  const response = await fetch(url, { headers: { 'X-Refresh': '1' }, redirect: 'manual', signal: timeout() });
  if (leaveIfTakenOver(response)) return;
  if (response.status >= 500) throw new Error('The server is not ready.');
  const next = parse(await response.text());
  await whenSteady(next);
  if (isOvertaken(askedAt) || url !== location.href) return;
  isStale = false;
  shown = wanted;
  if (response.ok) document.querySelector('#status .problem:has([target])')?.remove();
  const isSignedOut = response.type === 'opaqueredirect' && wanted === SIGNED_OUT;
  if (!response.ok && response.status !== 404) forgetPages();
  // The page or the sign-in is gone, and what is being typed must not go with it.
  if (!response.ok && unsavedForms().length > 0) return isSignedOut && saySignedOut();
  if (response.type === 'opaqueredirect') location.reload();
  else if (next.getElementById('page')) await morph(next);
}

async function refresh() {
  if (isRefreshing || document.hidden || !isBehind() || isOvertaken(performance.now())) return;
  isRefreshing = true;
  const pause = await fetchAndShow().then(
    () => PAUSE_MS,
    () => POLL_MS,
  );
  setTimeout(() => {
    isRefreshing = false;
    refresh();
  }, pause);
}

function timeout() {
  return AbortSignal.timeout(SILENCE_MS);
}

function onVersion(version) {
  latest = version;
  refresh();
}

function connect() {
  stream = new EventSource('/live/stream');
  stream.addEventListener('version', ({ data }) => {
    heardAt = performance.now();
    otherTabs.postMessage(JSON.parse(data));
    onVersion(JSON.parse(data));
  });
  stream.addEventListener('replaced', () => {
    isReplaced = true;
    disconnect();
  });
  stream.addEventListener('error', () => {
    heardAt = -Infinity;
  });
}

function disconnect() {
  stream?.close();
  heardAt = -Infinity;
}

async function poll() {
  const response = await fetch('/live/version', { signal: timeout() });
  if (leaveIfTakenOver(response)) return;
  if (response.status === 401) {
    forgetPages();
    return onVersion(SIGNED_OUT);
  }
  onVersion(await response.json());
  // A browser gives up on a stream that is refused, as a proxy does while the server restarts.
  if (!isReplaced && !document.hidden && stream?.readyState === EventSource.CLOSED) connect();
}

async function watch() {
  // Being offline is no reason to stop.
  if (!document.hidden && performance.now() - heardAt > SILENCE_MS) await poll().catch(() => undefined);
  refresh();
  setTimeout(watch, POLL_MS);
}

function wake() {
  disconnect();
  if (document.hidden) return;
  isStale = true;
  isReplaced = false;
  connect();
  if (isLive) refresh();
  else poll().catch(() => undefined);
}

otherTabs.addEventListener('message', ({ data }) => onVersion(data));
document.addEventListener('visibilitychange', wake);
addEventListener('online', wake);
document.addEventListener('ourlist:swap', () => {
  if (!page().version) return;
  shown = page().version;
  // A page can arrive before the stream has announced its version.
  const [[start, count], [latestStart, latestCount]] = [shown.split('.'), String(latest).split('.')];
  if (start !== latestStart || Number(count) > Number(latestCount)) latest = shown;
});
document.addEventListener('ourlist:navigate', () => {
  isLive = Boolean(page().version);
});
document.addEventListener('ourlist:stale', () => {
  isStale = true;
  refresh();
});
document.addEventListener('ourlist:settled', refresh);
if (!document.hidden) connect();
setTimeout(watch, POLL_MS);
