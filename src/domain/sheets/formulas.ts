// A spreadsheet that expects semicolons or tabs starts a cell after each, and after each line break, quoted or not.
const CELL_START = String.raw`(?<=^|[;\t\n])`;
// Apostrophes count too, so that text which already has one comes back with it.
const FORMULA = `(?='*"*[=+\\-@＝＋－＠])`;
const ERROR_VALUE = /^#(N\/A|GETTING_DATA|[A-Z]+[!?]|DIV\/0!)$/;
const UNESCAPED = new RegExp(CELL_START + FORMULA, 'g');
const ESCAPED = new RegExp(`${CELL_START}'${FORMULA}`, 'g');

/** Text that no spreadsheet runs as a formula. csv-stringify's own escaping cannot be told apart on the way back. */
export function escapeFormula(text: string): string {
  return text.replace(UNESCAPED, "'");
}

export function unescapeFormula(cell: string): string {
  return cell.replace(ESCAPED, '');
}

/** A workbook's error value, such as #DIV/0!, as a CSV cell. It is written as a formula, which escaped text never is. */
export function errorCell(value: string): string | undefined {
  return ERROR_VALUE.test(value) ? `=${value}` : undefined;
}

/** The error value that `errorCell` wrote in this cell, if it did. */
export function errorIn(cell: string): string | undefined {
  return cell.startsWith('=') && ERROR_VALUE.test(cell.slice(1)) ? cell.slice(1) : undefined;
}
