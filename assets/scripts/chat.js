// Keeps an open chat up to date. Without this file, reloading the page does the same.

const PAUSE = 2500;

const log = () => document.querySelector('.plans-log');
const isAtEnd = () => document.getElementById('latest').getBoundingClientRect().top < innerHeight;
const scrollToEnd = () => scrollTo(0, document.documentElement.scrollHeight);

/** Touches only the lines that differ, so that focus stays and a screen reader reads out only what is new. */
function merge(shown, next) {
  const list = shown.querySelector('.plans-lines');
  const lines = [...next.querySelector('.plans-lines').children];
  const kept = (old) => lines.some((line) => line.isEqualNode(old));
  for (const old of [...list.children]) if (!kept(old)) old.remove();
  lines.forEach((line, index) => {
    const there = list.children[index];
    if (!there?.isEqualNode(line)) list.insertBefore(line, there ?? null);
  });
  for (const old of shown.querySelectorAll(':scope > :not(.plans-lines)')) old.remove();
  shown.prepend(...next.querySelectorAll(':scope > :not(.plans-lines)'));
  shown.dataset.version = next.dataset.version;
}

async function refresh() {
  const shown = log();
  if (document.hidden || !shown?.dataset.version || document.querySelector('form[aria-busy]')) return;
  const response = await fetch(location.pathname, { headers: { 'X-Chat-Version': shown.dataset.version } });
  if (response.status !== 200) return;
  const next = new DOMParser().parseFromString(await response.text(), 'text/html').querySelector('.plans-log');
  // A form may have brought a newer page meanwhile.
  if (!next || !shown.isConnected) return;
  const follow = isAtEnd();
  merge(shown, next);
  if (follow) scrollToEnd();
}

async function keepUp() {
  // Being offline is no reason to stop.
  await refresh().catch(() => undefined);
  setTimeout(keepUp, PAUSE);
}

// Enter sends, but not on a touch keyboard, which has no Shift+Enter for a new line.
document.addEventListener('keydown', (event) => {
  const sends = event.key === 'Enter' && !event.shiftKey && !event.isComposing && matchMedia('(pointer: fine)').matches;
  if (!sends || !event.target.matches('.plans-composer textarea')) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

document.addEventListener('ourlist:swap', () => {
  if (document.activeElement.closest('.plans-composer')) scrollToEnd();
});

if (!location.hash) scrollToEnd();
setTimeout(keepUp, PAUSE);
