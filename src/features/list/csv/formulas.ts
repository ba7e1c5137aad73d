// Text that already begins with apostrophes gets one more, so that reading gives back exactly what was written.
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;

/** A cell that a spreadsheet shows as text. */
export function defuse(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function undefuse(cell: string): string {
  return cell[0] === "'" && FORMULA.test(cell) ? cell.slice(1) : cell;
}
