import type { z } from 'zod';
import type { Warning } from '../../engine/action.ts';
import { fieldOf } from '../../engine/input/field-schema.ts';
import type { ZonedNow } from '../../engine/input/formats.ts';
import { readInput } from '../../engine/input/read.ts';
import { expected, readScalar } from '../../engine/input/scalars.ts';
import { Refusal } from '../../engine/refusal.ts';
import { clip, listed, quote } from '../../lib/text/wording.ts';
import { errorIn, unescapeFormula } from './formulas.ts';
import { type DateOrder, inferDateOrder, isPlaceholder, readDay, readFlag, Unreadable } from './parse-values.ts';
import type { Problems } from './problems.ts';
import type { Sheet, SheetRow } from './sheet.ts';

const TOTALS = /^(grand )?totals?:?$/i;

interface Options<Column> {
  moment: ZonedNow;
  problems: Problems;
  /** The columns that hold days, which share one order of day and month. */
  dated?: Column[];
  dateOrder?: DateOrder;
}

/** Reads a sheet's cells a row at a time, and reports what is wrong with them. */
export class Cells<Column extends string> {
  row: SheetRow = { line: 0, cells: [] };
  /** The columns that have been asked for. */
  readonly #used = new Set<number>();
  readonly #sheet: Sheet<Column>;
  readonly #moment: ZonedNow;
  readonly #problems: Problems;
  readonly #order: DateOrder | undefined;

  constructor(sheet: Sheet<Column>, { moment, problems, dated = [], dateOrder }: Options<Column>) {
    this.#sheet = sheet;
    this.#moment = moment;
    this.#problems = problems;
    const indexes = dated.flatMap((column) => sheet.columns.get(column) ?? []);
    this.#order = dateOrder ?? inferDateOrder(sheet.rows.flatMap(({ cells }) => indexes.map((at) => cells[at] ?? '')));
  }

  /** Moves to each row that has a title and fits the header. The others are reported. */
  *rows(): Generator<SheetRow> {
    for (const row of this.#sheet.rows) {
      if (this.#problems.isFull) return;
      this.row = row;
      const failed = this.#reportErrorValues();
      if (failed.includes('title' as Column)) continue;
      if (row.cells.findLastIndex(Boolean) >= this.#sheet.headings.length) {
        this.report('it has more cells than the header. Put quotation marks around a cell that holds the separator.');
      } else if (this.text('title' as Column)) yield row;
      else this.report('it has no title. Give it one, or remove the row.');
    }
  }

  /** Takes a closing row of totals off the sheet. Only in someone's own sheet can "Total" stand among the titles. */
  dropTotals(isCustom: boolean): Warning[] {
    const { rows, columns } = this.#sheet;
    const last = rows.at(-1);
    if (!last || rows.length < 2 || !TOTALS.test(last.cells.find(Boolean) ?? '')) return [];
    if (!isCustom && last.cells[columns.get('title' as Column) ?? 0]) return [];
    rows.pop();
    return [{ code: 'row_left_out', message: `Line ${last.line} holds totals, and is left out.` }];
  }

  /** Names the columns that hold something and were never asked for, unless the caller chose to skip them. */
  unusedColumns(): Warning[] {
    const { headings, rows, isMapped } = this.#sheet;
    const filled = new Set<number>();
    for (const { cells } of rows) for (const [index, cell] of cells.entries()) if (cell) filled.add(index);
    const names = [...filled]
      .filter((index) => index < headings.length && !this.#used.has(index))
      .slice(0, 20)
      .map((index) => (headings[index] ? quote(clip(headings[index], 40)) : `column ${index + 1}`));
    if (names.length === 0 || isMapped) return [];
    const message = `Left out: ${listed(names)}. To keep a column, say what it is.`;
    return [{ code: 'columns_left_out', message, hint: 'columns takes a heading such as Notes, or skip, for each.' }];
  }

  report(message: string, hint?: string): void {
    this.#problems.add(this.row.line, message, hint);
  }

  /** As it is written, with any unit. */
  heading(column: Column): string {
    return this.#sheet.headings[this.#sheet.columns.get(column) ?? -1] ?? column;
  }

  text(column: Column): string | undefined {
    const index = this.#sheet.columns.get(column);
    if (index === undefined) return undefined;
    this.#used.add(index);
    const cell = this.row.cells[index] ?? '';
    return errorIn(cell) ? undefined : unescapeFormula(cell) || undefined;
  }

  /** What `read` makes of a cell. A dash or "n/a" is no value. */
  value<T>(column: Column, read: (text: string) => T): T | undefined {
    const text = this.text(column);
    return text === undefined || isPlaceholder(text) ? undefined : this.#attempt(column, text, read);
  }

  /** A cell that is wrapped onto several lines is still one line. */
  line(column: Column, schema: z.ZodType): string | undefined {
    return this.freeText(column, schema, this.text(column)?.replace(/ ?\n+ ?/g, ' '));
  }

  /** Free text, in which a dash is a dash. */
  freeText(column: Column, schema: z.ZodType, text: string | undefined): string | undefined {
    return text && this.#attempt(column, text, () => this.checked<string>(schema, text));
  }

  /** A cell as the action's own field would accept it, after `normalize`. */
  field<Schema extends z.ZodType>(
    column: Column,
    schema: Schema,
    normalize: (text: string) => unknown = String,
  ): z.output<Schema> | undefined {
    return this.value(column, (text) => this.checked<z.output<Schema>>(schema, normalize(text)));
  }

  checked<T>(schema: z.ZodType, given: unknown): T {
    const field = fieldOf(schema);
    const value = readScalar(field, given, this.#moment);
    if (value === undefined) throw new Unreadable(`must be ${expected(field)}`);
    return value as T;
  }

  /** Nested input, such as a list, by its schema. */
  nested<Schema extends z.ZodObject>(schema: Schema, input: object): z.output<Schema> {
    try {
      return readInput(this.#moment, schema, input);
    } catch (error) {
      throw error instanceof Refusal
        ? new Unreadable(`cannot be read: ${clip(error.message.slice(0, -1), 300)}`)
        : error;
    }
  }

  flag(column: Column): boolean | undefined {
    return this.value(column, (text) => {
      const flag = readFlag(text);
      if (flag === undefined) throw new Unreadable('must be yes or no');
      return flag;
    });
  }

  day(column: Column): { date: string; time?: string } | undefined {
    return this.value(column, (text) => readDay(text, this.#order, this.#moment));
  }

  /** Reports the row's cells in which a formula has failed, and gives their columns. */
  #reportErrorValues(): Column[] {
    const failed: Column[] = [];
    for (const [column, index] of this.#sheet.columns) {
      const error = errorIn(this.row.cells[index] ?? '');
      if (!error) continue;
      failed.push(column);
      this.report(
        `${clip(this.heading(column), 40)} ${quote(error)} is an error. Correct its formula, or empty the cell.`,
      );
    }
    return failed;
  }

  #attempt<T>(column: Column, text: string, read: (text: string) => T): T | undefined {
    try {
      return read(text);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.report(`${clip(this.heading(column), 40)} ${quote(clip(text, 40))} ${error.message}.`, error.hint);
      return undefined;
    }
  }
}
