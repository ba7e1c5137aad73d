// Draws the queued changes over the page, which shows only what the server had when it was made.

import { isUnsent } from './checklist-queue.js';

export const NO_NETWORK = 'No network';

/** What removes the overlay again. */
let cleanups = [];

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function add(parent, where, node) {
  parent?.[where](node);
  cleanups.push(() => node.remove());
  return node;
}

function press(row, done) {
  const button = row.querySelector('.tick');
  const { ariaPressed } = button;
  button.ariaPressed = String(done);
  cleanups.push(() => Object.assign(button, { ariaPressed }));
}

function newRow(text) {
  const tick = Object.assign(element('button', 'tick'), { type: 'button', ariaLabel: text, ariaPressed: 'false' });
  const label = Object.assign(element('span', 'item-text', text), { dir: 'auto' });
  return element('li', 'item', tick, element('div', 'item-body', label));
}

/** How a change names the item in this row: by id, or by text while it has none. */
export function referenceOf(row) {
  return row.id ? row.id.replace('item-', '#') : row.querySelector('.item-text').textContent;
}

function drawItems(checklist, changes, marksUnsent) {
  const rows = new Map();
  for (const row of checklist.querySelectorAll('.item'))
    rows.set(referenceOf(row), row).set(row.querySelector('.item-text').textContent.toLowerCase(), row);
  const added = element('ul', 'rows items');
  const unsent = new Set();
  for (const change of changes) {
    for (const item of change.items.split('\n')) {
      const key = item.toLowerCase();
      if (!rows.has(key) && change.done === undefined) rows.set(key, added.appendChild(newRow(item)));
      const row = rows.get(key);
      if (row) press(row, change.done ?? false);
      if (row && isUnsent(change)) unsent.add(row);
    }
  }
  if (added.children.length > 0) add(checklist, 'prepend', added);
  if (!marksUnsent) return;
  for (const row of unsent) add(row.querySelector('.item-body'), 'append', element('span', 'chip warning', 'Unsent'));
}

function drawRefusal({ position, label, done, refused }) {
  const verb = done === undefined ? 'add' : done ? 'tick' : 'untick';
  const dismiss = Object.assign(element('button', 'button small', 'Dismiss'), { type: 'button', value: position });
  const text = element('div', '', element('strong', '', `Could not ${verb} “${label}”.`), ` ${refused}`);
  const notice = Object.assign(element('div', 'notice problem refused-change', text, dismiss), { role: 'alert' });
  add(document.querySelector('.page-header'), 'after', notice);
}

export function erase() {
  for (const cleanup of cleanups.reverse()) cleanup();
  cleanups = [];
}

/** `syncProblem` says in a few words why nothing is being sent, if that is so. */
export function draw(changes, syncProblem) {
  const focused = document.activeElement?.closest('.item:not([id]) .tick')?.ariaLabel;
  erase();
  for (const change of changes.filter(({ refused }) => refused).reverse()) drawRefusal(change);
  const checklist = document.getElementById('checklist');
  const own = changes.filter(({ list, refused }) => !refused && String(list) === checklist?.dataset.list);
  if (checklist) drawItems(checklist, own, Boolean(syncProblem));
  if (focused) [...document.querySelectorAll('.tick')].find(({ ariaLabel }) => ariaLabel === focused)?.focus();

  const unsent = (checklist ? own : changes).filter(isUnsent).length;
  const words = unsent > 0 ? `${syncProblem} · ${unsent} unsent` : syncProblem;
  const status = document.getElementById('sync-status');
  // Any other page may have come from the tab's memory, and would pass for up to date.
  const place = status ?? (syncProblem === NO_NETWORK ? document.querySelector('.page-title') : undefined);
  if (syncProblem) add(place, 'append', element('span', 'chip warning', words));
}
