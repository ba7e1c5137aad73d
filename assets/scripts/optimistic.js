// What a tap shows before the server has answered. Each function returns what takes it back.

const nothing = () => undefined;

/** The pressed star takes the rating away. */
function setStarValues(form) {
  for (const [index, star] of form.querySelectorAll('.stars button').entries())
    star.value = star.ariaPressed ? 0 : index + 1;
}

/** A tick or a rating as it will be. */
export function press(form, button) {
  const group = button?.matches('.stars *') ? [...form.querySelectorAll('button')] : [];
  if (button?.hasAttribute('aria-pressed')) group.push(button);
  const before = group.map((each) => each.ariaPressed);
  const wasPressed = button?.ariaPressed === 'true';
  for (const each of group) each.ariaPressed = null;
  if (group.length > 0) button.ariaPressed = wasPressed ? (button.matches('.stars *') ? null : 'false') : 'true';
  setStarValues(form);
  return () => {
    for (const [index, each] of group.entries()) each.ariaPressed = before[index];
    setStarValues(form);
  };
}

/** Adds the value of a button such as "+1" to its form's `data-total`. */
export function count(form, button) {
  const total = form.querySelector('[data-total]');
  if (!total || !Number(button?.value)) return nothing;
  const step = Math.max(Number(button.value), -Number(total.textContent));
  const add = (amount) => {
    total.textContent = Number((Number(total.textContent) + amount).toFixed(2));
  };
  add(step);
  return () => add(-step);
}

const element = (tag, className) => Object.assign(document.createElement(tag), { className });

function newRow(form) {
  const row = element('li', 'row pending');
  row.append(Object.assign(element('span', 'row-title'), { dir: 'auto' }));
  const isBelow = (list) => form.compareDocumentPosition(list) & Node.DOCUMENT_POSITION_FOLLOWING;
  let list = [...document.querySelectorAll('main > .rows, main > form > .rows')].find(isBelow);
  if (!list) {
    list = element('ul', 'rows');
    form.after(list);
  }
  list.prepend(row);
  return row;
}

/** A line sent from a composer: where the page has a template for it, or else at the top of the list below. */
export function addLine(form, text) {
  if (!form.matches('.composer')) return nothing;
  const template = document.querySelector('template[data-pending]');
  const line = template ? template.content.firstElementChild.cloneNode(true) : newRow(form);
  line.querySelector('[dir]').textContent = text;
  template?.before(line);
  form.dispatchEvent(new Event('ourlist:line', { bubbles: true }));
  return () => line.remove();
}
