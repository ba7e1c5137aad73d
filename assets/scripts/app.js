// Every page works without this file. It only makes some steps smoother.

const CONTROLS = 'button, input:not([type=hidden]), select, textarea';

function prepare() {
  for (const toggle of document.querySelectorAll('[data-reveal]')) toggle.hidden = false;
  for (const button of document.querySelectorAll('[data-copy]')) button.hidden = !navigator.clipboard;
  for (const input of document.querySelectorAll('input[data-browser-zone]')) {
    input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
}

async function copy(button) {
  await navigator.clipboard.writeText(button.closest('.copy').querySelector('code').textContent);
  button.textContent = 'Copied';
  setTimeout(() => {
    button.textContent = 'Copy';
  }, 2000);
}

/** What makes a form the same one in the next version of the page. */
function identity(form) {
  const hidden = [...form.querySelectorAll('input[type=hidden]:not([name^=_])')];
  return JSON.stringify([form.getAttribute('action'), ...hidden.map((input) => input.value)]);
}

/** Notes where a control is, and returns a function that finds it again after a swap. */
function bookmark(control) {
  const form = control.closest('form');
  if (!form) return () => undefined;
  const key = identity(form);
  const index = [...form.querySelectorAll(CONTROLS)].indexOf(control);
  return () => [...document.forms].find((each) => identity(each) === key)?.querySelectorAll(CONTROLS)[index];
}

/** The status line itself stays, since a screen reader announces only changes inside a region it already knows. */
function swap(next, sent) {
  const focused = bookmark(document.activeElement);
  const sentKey = identity(sent);
  const drafts = [...document.querySelectorAll('input:is([type=text], [type=search]), textarea')]
    .filter((field) => field.form && identity(field.form) !== sentKey && field.value !== field.defaultValue)
    .map((field) => ({ find: bookmark(field), value: field.value }));
  const open = [...document.querySelectorAll('details[open] > summary')].map((summary) => summary.textContent);
  const { scrollX, scrollY } = window;

  document.title = next.title;
  document.getElementById('status').replaceChildren(...next.getElementById('status').childNodes);
  document.getElementById('page').replaceWith(next.getElementById('page'));

  const summaries = [...document.querySelectorAll('details > summary')];
  for (const text of open) {
    const alike = summaries.filter((summary) => summary.textContent === text);
    if (alike.length === 1) alike[0].parentElement.open = true;
  }
  for (const { find, value } of drafts) Object.assign(find() ?? {}, { value });
  prepare();
  scrollTo(scrollX, scrollY);
  focused()?.focus({ preventScroll: true });
  document.dispatchEvent(new Event('ourlist:swap'));
}

function sayProblem(text) {
  const toast = Object.assign(document.createElement('div'), { className: 'toast problem' });
  toast.append(Object.assign(document.createElement('p'), { textContent: text }));
  document.getElementById('status').replaceChildren(toast);
}

async function send(form, action, body) {
  try {
    const response = await fetch(action, { method: 'POST', body, headers: { Accept: 'text/html' } });
    const next = new DOMParser().parseFromString(await response.text(), 'text/html');
    if (!next.getElementById('page')) throw new Error('The answer is not a page of the app.');
    swap(next, form);
    if (response.redirected && response.url !== location.href.split('#')[0]) {
      history.pushState(null, '', response.url);
      shown = address();
      scrollTo(0, 0);
    }
  } catch {
    sayProblem('No answer from Ourlist. Reload the page to see whether that was saved.');
  } finally {
    form.removeAttribute('aria-busy');
  }
}

function address() {
  return location.pathname + location.search;
}

let shown = address();
// One at a time, so that the page which stays is the one that has seen every change.
let sending = Promise.resolve();

document.addEventListener('submit', (event) => {
  const { target: form, submitter } = event;
  const method = submitter?.getAttribute('formmethod') ?? form.getAttribute('method');
  if (!form.matches('[data-smooth]:not([enctype])') || method !== 'post') return;
  event.preventDefault();
  if (form.hasAttribute('aria-busy')) return;
  form.setAttribute('aria-busy', 'true');
  const action = submitter?.getAttribute('formaction') ?? form.getAttribute('action');
  const body = new URLSearchParams(new FormData(form, submitter));
  sending = sending.then(() => send(form, action, body));
});

document.addEventListener('click', (event) => {
  const button = event.target.closest('[data-copy]');
  if (button) copy(button);
});

document.addEventListener('change', ({ target }) => {
  const toggle = target.closest('[data-reveal]');
  if (toggle) target.form.elements[toggle.dataset.reveal].type = target.checked ? 'text' : 'password';
});

addEventListener('popstate', () => {
  if (address() !== shown) location.reload();
});

prepare();
