// Sends the forms marked `data-smooth` without leaving the page. A tap shows at once, and is taken back if it fails.

import { holdSteady, idOf, morph, parse, unsavedForms, whenSteady } from './morph.js';
import { arrive, ignoreSecondTap, keyOf, markStale } from './navigate.js';
import { addLine, count, press } from './optimistic.js';

const NO_ANSWER = 'No answer from Ourlist. Check your connection, and try again.';
const TIMEOUT_MS = 20_000;
const TYPED = 'textarea, input:not([type=hidden], [type=checkbox], [type=radio])';

/** Taps whose outcome the page does not show yet. */
let unsettled = [];
// One at a time, so that the page which stays is the one that has seen every change.
let queue = Promise.resolve();
/** For each field, the lines that failed and were put back at its start. */
const returnedLines = new WeakMap();
let lastSubmit = { at: 0, leaves: false };

/** Whether a page that was requested at this time may lack what a form has shown, or is about to show. */
export function isOvertaken(askedAt) {
  const isLeaving = lastSubmit.leaves && performance.now() < lastSubmit.at + TIMEOUT_MS;
  return unsettled.length > 0 || isLeaving || lastSubmit.at > askedAt;
}

/** The status line itself stays, since a screen reader announces only changes inside a region it already knows. */
function showStatus(...nodes) {
  document.getElementById('status').replaceChildren(...nodes);
}

export function sayProblem(text, ...links) {
  const toast = Object.assign(document.createElement('div'), { className: 'toast problem', role: 'alert' });
  toast.append(Object.assign(document.createElement('p'), { textContent: text }), ...links);
  toast.addEventListener('click', () => toast.remove());
  showStatus(toast);
}

/** The field of a form that adds one line after another: its only one, which starts empty and must be filled. */
function composerField(form) {
  const [field, other] = form.querySelectorAll(TYPED);
  const seen = field?.required && !other && JSON.parse(form.elements._seen?.value ?? '{}').fields?.[field.name];
  return seen && seen.kind !== 'value' && !seen.values[0] ? field : undefined;
}

const newOnce = () => crypto.getRandomValues(new Uint32Array(4)).join('');

/** Makes way for the next line, which is a new send even if it reads the same. Returns what puts this one back. */
function empty(form, field) {
  const { _once: once = {} } = form.elements;
  const [text, sentAs] = [field.value, once.value];
  field.value = field.defaultValue = '';
  returnedLines.delete(field);
  once.value = newOnce();
  return () => {
    const join = (...lines) => lines.filter(Boolean).join(field.matches('textarea') ? '\n' : ' ');
    const returned = returnedLines.get(field) ?? '';
    const earlier = field.value.startsWith(returned) ? returned : '';
    returnedLines.set(field, join(earlier, text));
    field.value = join(earlier, text, field.value.slice(earlier.length).trimStart());
    once.value = sentAs;
  };
}

function begin(form, button) {
  const action = button?.getAttribute('formaction') ?? form.getAttribute('action');
  const tap = { form, button, action, body: new URLSearchParams(new FormData(form, button)), page: keyOf(location) };
  const field = composerField(form);
  tap.shown = field ? [addLine(form, field.value), empty(form, field)] : [press(form, button), count(form, button)];
  const mayRepeat = field || (!form.elements._once && !button?.ariaPressed);
  if (button?.matches('.stars *')) {
    // Going back to an earlier rating is a new send.
    form.elements._once.value = newOnce();
    for (const star of form.querySelectorAll('button')) star.ariaDisabled = null;
  }
  if (button && !mayRepeat) button.ariaDisabled = 'true';
  form.ariaBusy = 'true';
  for (const problem of form.querySelectorAll('.form-problem, .field-error')) problem.remove();
  document.querySelector('#status .problem')?.remove();
  return tap;
}

async function post({ action, body }) {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(action, { method: 'POST', body, headers: { Accept: 'text/html' }, signal });
    const next = parse(await response.text());
    return next.getElementById('page') ? { response, next } : {};
  } catch {
    return {};
  }
}

/** Forms with something unsaved, now that these taps have been answered. */
function stillUnsaved(next) {
  return unsavedForms().filter((form) => {
    const tap = unsettled.findLast((each) => each.form === form);
    if (!tap || (tap.failed && !tap.shownAgain)) return true;
    const newer = next.getElementById(idOf(form));
    if (tap.typedSince && newer)
      for (const field of form.querySelectorAll('[name=_seen], [name=_base]'))
        field.value = newer.elements[field.name]?.value ?? field.value;
    return tap.typedSince;
  });
}

async function showOutcome(tap, { response, next }) {
  await whenSteady(next);
  if (tap !== unsettled.at(-1)) return;
  if (!unsettled.some(({ failed }) => failed)) showStatus(...next.getElementById('status').childNodes);
  // The person has gone on to another page.
  if (tap.page !== keyOf(location)) return markStale();
  const url = new URL(response.redirected ? response.url : location);
  await morph(next, url.pathname === location.pathname ? stillUnsaved(next) : []);
  if (keyOf(url) !== tap.page) {
    arrive(url.href);
    scrollTo(0, 0);
    document.dispatchEvent(new Event('ourlist:navigate'));
  } else if (url.search !== location.search) markStale();
}

async function showFailure(tap, { response, next }) {
  tap.failed = true;
  for (const takeBack of tap.shown) takeBack();
  const inForm = next?.querySelector('.form-problem');
  const toast = next?.getElementById('failure');
  tap.shownAgain = (inForm || toast) && !tap.typedSince && tap === unsettled.at(-1) && tap.page === keyOf(location);
  const message = (inForm ?? toast?.querySelector('p') ?? next?.querySelector('.empty-title'))?.textContent;
  if (!inForm || !tap.shownAgain) sayProblem(message ?? NO_ANSWER);
  toast?.parentElement.remove();
  if (!tap.shownAgain) return;
  // It is still the same page, which is kept with its typing when the person goes elsewhere.
  const { version } = document.getElementById('page').dataset;
  if (version) next.getElementById('page').dataset.version = version;
  await showOutcome(tap, { response, next });
}

async function send(tap) {
  tap.isSent = true;
  const answer = await post(tap);
  try {
    if (!answer.response?.ok) await showFailure(tap, answer);
    else if (answer.next.body.matches('.signed-out')) location.assign(answer.response.url);
    else await showOutcome(tap, answer);
  } finally {
    if (tap === unsettled.at(-1)) settle();
  }
}

function settle() {
  for (const { form, button } of unsettled) {
    form.ariaBusy = null;
    if (button) button.ariaDisabled = null;
  }
  unsettled = [];
  document.dispatchEvent(new Event('ourlist:settled'));
}

// On the window, so that a page's own script can prevent it first.
addEventListener('submit', (event) => {
  const { target: form, submitter: button } = event;
  if (event.defaultPrevented || (button?.getAttribute('formmethod') ?? form.getAttribute('method')) !== 'post') return;
  const isSmooth = form.matches('[data-smooth]:not([enctype])');
  if (!isSmooth && !navigator.onLine) {
    event.preventDefault();
    return sayProblem('You are offline, so this was not sent. What you typed is still here.');
  }
  lastSubmit = { at: performance.now(), leaves: !isSmooth };
  if (!isSmooth) return form.setAttribute('aria-busy', 'true');

  event.preventDefault();
  if (button?.ariaDisabled) return;
  if (form.closest('#page') && !form.querySelector(TYPED)) holdSteady();
  const tap = begin(form, button);
  unsettled.push(tap);
  queue = queue.then(() => send(tap)).catch(reportError);
});

addEventListener('input', ({ target }) => {
  for (const tap of unsettled) if (tap.form === target.form) tap.typedSince = true;
});

// A phone puts its keyboard away when a button takes the focus.
addEventListener('mousedown', (event) => {
  if (event.target.closest('.composer button')?.form.contains(document.activeElement)) event.preventDefault();
});

// The second half of a double tap finds the field empty, which is nothing to complain of.
addEventListener(
  'invalid',
  (event) => {
    if (!event.target.closest('.composer') || !event.target.validity.valueMissing) return;
    event.preventDefault();
    event.target.focus();
  },
  { capture: true },
);

addEventListener('click', (event) => {
  const toast = event.target.closest('.toast');
  if (!toast) return;
  ignoreSecondTap();
  if (!event.target.closest('a[href^="#"]')) return;
  // Following the link would add a step to the browser's history.
  event.preventDefault();
  toast.remove();
});

// Taps that wait for their turn would go with the document.
addEventListener('beforeunload', (event) => {
  if (unsettled.some(({ isSent }) => !isSent)) event.preventDefault();
});
