import { CsvError, parse } from 'csv-parse/sync';
import { invalidField, Refusal } from '../../engine/refusal.ts';
import { quote } from '../../lib/text/wording.ts';
import type { Columns } from './columns.ts';
import { findHeader, guessHeader, type Header, plainText } from './header.ts';
import { MAX_COLUMNS, type SheetInput, SKIP } from './input.ts';

const MAX_ROWS = 20_000;
const MAX_BLANK_ROWS = 40_000;

export interface SheetRow {
  line: number;
  cells: string[];
}

export interface Table {
  headings: string[];
  /** The line of the headings. */
  line: number;
  /** Whether one of them names the titles. */
  isRecognised: boolean;
  rows: SheetRow[];
}

export interface Sheet<Column extends string = string> extends Table {
  /** Where each known column is. */
  columns: Map<Column, number>;
  /** Whether the caller said what each column is. */
  isMapped: boolean;
}

type Source = Pick<SheetInput, 'csv' | 'columns' | 'headerless'>;

/** The table in a CSV text, without whatever stands above its header and without blank rows. */
export function readTable({ csv, headerless }: Source, known: Columns): Table {
  const text = plainText(csv);
  const found = headerless ? undefined : findHeader(text, known);
  const header = found ?? guessHeader(text);
  const all = header ? parseRows(tableAt(text, header), header.separator, header.line) : [];
  const [first, ...rows] = all;
  if (!first) throw invalidField('csv', 'The file has no rows.');
  if (headerless) {
    const length = Math.min(MAX_COLUMNS, Math.max(...all.map(({ cells }) => cells.length)));
    const headings = Array.from({ length }, (_, index) => `Column ${index + 1}`);
    return { headings, line: first.line, isRecognised: false, rows: all };
  }
  const headings = first.cells;
  const isHeader = ({ cells }: SheetRow): boolean =>
    headings.length > 1 && headings.every((heading, index) => heading === cells[index]);
  return { headings, line: first.line, isRecognised: Boolean(found), rows: rows.filter((row) => !isHeader(row)) };
}

/** That table with its columns located, by their headings or as the caller has mapped them. */
export function readSheet<Column extends string>(source: Source, known: Columns<Column>): Sheet<Column> {
  const table = readTable(source, known);
  const mapped = source.columns;
  const unknown = mapped?.find((name) => name !== SKIP && !known.named(name));
  if (unknown) throw invalidField('columns', `No column can be read as ${quote(unknown)}.`);
  const columns = mapped || table.isRecognised ? locateColumns(mapped ?? table.headings, table.line, known) : new Map();
  if (columns.has('title')) return { ...table, columns, isMapped: Boolean(mapped) };
  if (mapped) throw invalidField('columns', 'One of the columns must be the Title.');
  throw invalidField(
    'csv',
    'No header row names a Title column. Say which column is which, or put a header row above the others.',
    'Give columns, such as ["Title", "skip", "Notes"]. Commas, semicolons and tabs all separate.',
  );
}

/** A table copied from a chat stands in a code fence, and ends with it. */
function tableAt(text: string, { offset }: Header): string {
  const end = /^```/m.test(text.slice(0, offset)) ? text.indexOf('\n```', offset) : -1;
  return text.slice(offset, end < 0 ? undefined : end);
}

function parseRows(text: string, delimiter = ',', firstLine = 1): SheetRow[] {
  const rows: SheetRow[] = [];
  let blanks = 0;
  let lastLine = firstLine - 1;
  let emptyLines = 0;
  try {
    parse(text, {
      delimiter,
      record_delimiter: '\n',
      raw: true,
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      trim: true,
      on_record(parsed: unknown, info) {
        const { record: cells, raw } = parsed as { record: string[]; raw: string };
        const line = lastLine + 1 + info.empty_lines - emptyLines;
        if (cells.some((cell) => hasSwallowedLines(cell, raw))) throw misquoted(line);
        lastLine = firstLine - 1 + info.lines;
        emptyLines = info.empty_lines;
        if (cells.some((cell) => cell.trim() !== '')) rows.push({ line, cells: cells.map((cell) => cell.trim()) });
        else blanks++;
        if (rows.length > MAX_ROWS + 1 || blanks > MAX_BLANK_ROWS) throw tooManyRows();
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw misquoted(lastLine + 1 + Number(error.empty_lines) - emptyLines);
  }
  return rows;
}

function tooManyRows(): Refusal {
  const message = `A file can have ${MAX_ROWS.toLocaleString('en')} rows at most. Split it, and import the parts one by one.`;
  return new Refusal('too_large', message);
}

/** A quotation mark that is left open takes the following lines into its cell, up to some later mark. */
function hasSwallowedLines(cell: string, raw: string): boolean {
  return cell.startsWith('"') && cell.includes('\n') && !raw.includes(`"${cell.replaceAll('"', '""')}"`);
}

function misquoted(line: number): Refusal {
  return invalidField(
    'csv',
    `Line ${line}: a quotation mark is out of place or never closed. Put the whole cell in quotation marks, and double each one inside it.`,
  );
}

function locateColumns<Column extends string>(
  headings: string[],
  line: number,
  known: Columns<Column>,
): Map<Column, number> {
  const columns = new Map<Column, number>();
  const ranks = new Map<Column, number>();
  for (const [index, heading] of headings.entries()) {
    const named = known.named(heading);
    if (!named) continue;
    const rank = ranks.get(named.column) ?? Infinity;
    if (rank === named.rank)
      throw invalidField('csv', `Line ${line}: two columns are named ${quote(heading)}. Rename or remove one.`);
    if (rank < named.rank) continue;
    columns.set(named.column, index);
    ranks.set(named.column, named.rank);
  }
  return columns;
}
