import { stringify } from 'csv-stringify/sync';
import { zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { errorCell, escapeFormula } from '../../../domain/sheets/formulas.ts';
import { MAX_BYTES } from '../../../domain/sheets/input.ts';
import { isAmbiguousAmount } from '../../../domain/sheets/parse-values.ts';
import type { ImportFile } from '../../../engine/importer.ts';
import { invalidField, Refusal } from '../../../engine/refusal.ts';
import { MINUTE } from '../../../lib/time/durations.ts';

const MAX_CELLS = 4_000_000;
const MAX_SHEETS = 200;
const ERROR_TYPE = /(?<=\st=["'])e(?=["'][^<>]{0,200}>)/g;
const SHEET = /<(?:\w+:)?sheet[\s>/]/;
const ROW_CELL_OR_ADDRESS = /<(?:\w+:)?(row|c)(?=[\s>/])|\sr\s*=\s*["']([A-Z]*)([^"']*)/g;

/** The library fills in every cell up to the furthest one, however few the file holds. */
function cellsSpanned(xml: string): number {
  let [rows, columns, column] = [0, 1, 0];
  for (const [, tag, letters = '', row] of xml.matchAll(ROW_CELL_OR_ADDRESS)) {
    if (tag === 'row') [rows, column] = [rows + 1, 0];
    else if (tag) column++;
    else {
      rows = Math.max(rows, Number(row));
      column = Math.max(
        column,
        [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
      );
    }
    columns = Math.max(columns, column);
  }
  return rows * columns;
}

function cellText(value: unknown): string {
  if (value instanceof Date) {
    const [day = '', time = ''] = new Date(Math.round(+value / MINUTE) * MINUTE).toISOString().slice(0, 16).split('T');
    // A time alone is stored as a fraction of the day on which the count starts.
    return day < '1904-01-02' ? time : `${day} ${time}`.replace(' 00:00', '');
  }
  if (typeof value !== 'number') return errorCell(String(value)) ?? escapeFormula(String(value ?? ''));
  const number = String(Number(value.toPrecision(15)));
  return isAmbiguousAmount(number) ? `${number}0` : number;
}

/** The library reads a cell with a formula's error as empty. So it is given a workbook in which such cells are text. */
function withErrorsAsText(parts: Map<string, Buffer>): ArrayBuffer {
  const files = [...parts].map(([path, content]) => [
    path,
    content.includes('sheetData')
      ? Buffer.from(content.toString('latin1').replace(ERROR_TYPE, 'str'), 'latin1')
      : content,
  ]);
  return zipSync(Object.fromEntries(files), { level: 0 }).buffer;
}

async function readTabs(parts: Map<string, Buffer>): ReturnType<typeof readWorkbook<number>> {
  try {
    return await readWorkbook(withErrorsAsText(parts));
  } catch {
    throw invalidField('file', 'This workbook cannot be read. Save it again as .xlsx, or as “CSV UTF-8”.');
  }
}

/** Each sheet of an .xlsx that holds anything, as CSV. `parts` are the files in it. */
export async function readSheets(parts: Map<string, Buffer>): Promise<ImportFile[]> {
  const texts = [...parts.values()].map(String);
  if (texts.some((xml) => xml.split(SHEET, MAX_SHEETS + 2).length > MAX_SHEETS + 1)) throw tooLarge();
  const sheetParts = texts.filter((xml) => xml.includes('sheetData'));
  if (!(sheetParts.reduce((sum, xml) => sum + cellsSpanned(xml), 0) <= MAX_CELLS)) throw tooLarge();
  const tabs = await readTabs(parts);
  // A chart's tab has no data, and many tabs can refer to one sheet.
  const sheets = tabs.filter(
    ({ data }, index) => data?.length > 0 && tabs.findIndex((tab) => tab.data === data) === index,
  );
  // Every cell can refer to one long text, so the texts can be far longer than the file.
  let length = 0;
  for (const { data } of sheets) for (const row of data) for (const cell of row) length += String(cell ?? '').length;
  if (length > MAX_BYTES) throw tooLarge();
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    text: stringify(
      data.map((row) => row.map(cellText)),
      { delimiter: '\t', quoted_match: /[,;]/ },
    ),
  }));
}

function tooLarge(): Refusal {
  return new Refusal('too_large', 'This workbook is too large. Copy the rows that you want into a new one.');
}
