// Showing a notification marks it as read, so a refresh would drop its "New". The mark stays until the page is left.

/** By row id, the marks that were taken off while the page changes. */
let marks = [];

document.addEventListener('ourlist:before-swap', () => {
  marks = [...document.querySelectorAll('.inbox-items .chip.accent')].map((mark) => [mark.closest('.row').id, mark]);
  for (const [, mark] of marks) mark.remove();
});

document.addEventListener('ourlist:swap', () => {
  for (const [id, mark] of marks.splice(0)) document.querySelector(`#${id} .meta:not(:has(.accent))`)?.prepend(mark);
});
