// Turns the open page into a newer version of itself, and leaves alone whatever the person is in the middle of.

import htmx from './htmx.js';

const STEADY_MS = 1000;

let keptForms = new Set();
let steadyUntil = 0;

htmx.config.history = false;
htmx.registerExtension('ourlist', {
  htmx_before_morph_node: (node) => !keptForms.has(node),
  htmx_before_morph_attr: (node, { attrName }) => !(attrName === 'open' && node.matches('details, dialog')),
});

// A field named `id` hides a form's own property.
export const idOf = (form) => form.getAttribute('id');

export const parse = (html) => new DOMParser().parseFromString(html, 'text/html');

export const csrfToken = (root) => root.querySelector('meta[name=csrf-token]')?.content;

function isChanged(field) {
  if (field.type === 'checkbox' || field.type === 'radio') return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue;
  const initial = [...field.options].findIndex((option) => option.defaultSelected);
  return field.selectedIndex !== Math.max(initial, 0);
}

const hasChanges = (form) => [...form.querySelectorAll('input:not([type=hidden]), select, textarea')].some(isChanged);
const postForms = (root) => [...root.querySelectorAll('#page form[method=post]')];

export function unsavedForms(root = document) {
  return postForms(root).filter((form) => hasChanges(form) || form.querySelector('.form-problem'));
}

/** For a moment from now, rows stay where they are. */
export function holdSteady() {
  steadyUntil = performance.now() + STEADY_MS;
}

/** Resolves when showing `next` would move no row under a finger. */
export async function whenSteady(next) {
  // The ticks of a long list share one form.
  const order = (root) => [...root.querySelectorAll('#page :is(form[method=post], form li[id])')].map(idOf).join();
  while (performance.now() < steadyUntil && order(document) !== order(next)) {
    await new Promise((resolve) => setTimeout(resolve, steadyUntil - performance.now()));
  }
}

/** Each request to approve, as it reads and where it is on the screen. */
function decisions() {
  return [...document.querySelectorAll('.decision-yes')].map((form) => {
    const fields = [...new FormData(form)].filter(([name]) => !name.startsWith('_'));
    return { form, look: JSON.stringify([idOf(form), fields, Math.round(form.getBoundingClientRect().top)]) };
  });
}

/** A tap that was aimed at one request must not approve another, or a changed one. */
function guardDecisions(before) {
  for (const { form, look } of decisions()) {
    if (before.some((old) => old.look === look)) continue;
    for (const button of form.querySelectorAll('button')) {
      button.disabled = true;
      setTimeout(() => {
        button.disabled = false;
      }, STEADY_MS);
    }
  }
}

function renameFields(roots, from, to) {
  for (const root of roots) for (const field of root.querySelectorAll(`form [name=${from}]`)) field.name = to;
}

/** Puts another page in this one's place. The old one stays whole, with whatever was typed into it. */
export function replacePage(page) {
  steadyUntil = 0;
  document.dispatchEvent(new Event('ourlist:before-swap'));
  document.getElementById('page').replaceWith(page);
  guardDecisions([]);
  document.dispatchEvent(new Event('ourlist:swap'));
}

/** `keep` are the forms to leave exactly as they are, with the values that they started from. */
export async function morph(next, keep = unsavedForms()) {
  const before = decisions();
  keptForms = new Set(keep);
  // One that the page no longer has goes to its end, so that what was typed is not lost.
  for (const form of keep)
    if (!next.getElementById(idOf(form))) next.querySelector('main').append(form.cloneNode(true));
  for (const field of next.querySelectorAll('[autofocus]')) field.autofocus = false;

  document.dispatchEvent(new Event('ourlist:before-swap'));
  // htmx matches forms by their `id` property, which a field of that name would hide.
  renameFields([document, next], 'id', '_id');
  const target = document.getElementById('page');
  const text = next.getElementById('page').outerHTML;
  const swapped = htmx.swap({ text, target, sourceElement: document.body, swap: 'outerMorph' });
  renameFields([document], '_id', 'id');
  for (const form of postForms(document)) if (!keptForms.has(form) && hasChanges(form)) form.reset();
  await swapped;

  for (const problem of document.querySelectorAll('details .form-problem')) problem.closest('details').open = true;
  const token = csrfToken(next);
  document.querySelector('meta[name=csrf-token]').content = token;
  for (const field of document.getElementsByName('_csrf')) field.value = token;
  document.title = next.title;
  guardDecisions(before);
  document.dispatchEvent(new Event('ourlist:swap'));
}
