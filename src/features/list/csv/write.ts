import { stringify } from 'csv-stringify/sync';
import { escapeFormula } from '../../../domain/sheets/formulas.ts';
import { isAmbiguousAmount, isPlaceholder } from '../../../domain/sheets/parse-values.ts';
import type { Context } from '../../../engine/context.ts';
import { allEntries } from '../records.ts';
import type { Entry, SubEvent } from '../results.ts';
import { OWN_COLUMNS, type OwnColumn } from './columns.ts';
import { NAME_SEPARATOR } from './imported.ts';

const FORMAT = { record_delimiter: 'windows', quoted_match: /[;\t\n]/ } as const;
const PIECE_LENGTH = 16_000;
const PIECES = new RegExp(`.{1,${PIECE_LENGTH}}`, 'gsu');

type Cell = string | number | boolean | undefined;

/** One name a line, or a JSON list if a name could be taken for several, for a list or for no value. */
function namesCell(names: string[]): string {
  const isPlain = (name: string): boolean => !NAME_SEPARATOR.test(name) && name[0] !== '[' && !isPlaceholder(name);
  return names.every(isPlain) ? names.join('\n') : JSON.stringify(names);
}

function subEventsCell(subEvents: SubEvent[]): string {
  return JSON.stringify(
    subEvents.map(({ title, date, endDate, startTime, endTime, days, doneDates }) => ({
      title,
      date,
      endDate,
      startTime,
      endTime,
      days,
      doneDates,
    })),
  );
}

function cellsOf(entry: Entry, memberId: number): Partial<Record<OwnColumn, Cell>> {
  const { categories, timeRule, subEvents, ratings, budget, ...plain } = entry;
  return {
    ...plain,
    ...timeRule,
    days: timeRule?.days?.join(' '),
    budget: isAmbiguousAmount(String(budget)) ? `${budget}0` : budget,
    categories: categories && namesCell(categories.toSorted()),
    stars: ratings?.find((rating) => rating.memberId === memberId)?.stars,
    subEvents: subEvents && subEventsCell(subEvents),
  };
}

function formatCell(cell: Cell): string {
  if (typeof cell === 'boolean') return cell ? 'yes' : 'no';
  return escapeFormula(String(cell ?? ''));
}

/** Doubling the quotes of a very long cell takes long, so a row with one is written in pieces, with every cell quoted. */
function* line(cells: string[]): Generator<string> {
  if (cells.every(({ length }) => length <= PIECE_LENGTH)) return yield stringify([cells], FORMAT);
  for (const [index, cell] of cells.entries()) {
    yield index === 0 ? '"' : ',"';
    for (const [piece] of cell.matchAll(PIECES)) yield stringify([[piece]], { quoted: true, eof: false }).slice(1, -1);
    yield '"';
  }
  yield '\r\n';
}

/** The whole list, oldest first, with the acting member's own stars. */
export function* listAsCsv(ctx: Context): Generator<string> {
  const columns = Object.keys(OWN_COLUMNS) as OwnColumn[];
  // The byte order mark makes Excel read UTF-8.
  yield stringify([columns.map((column) => OWN_COLUMNS[column][0])], { ...FORMAT, bom: true });
  for (const entry of allEntries(ctx)) {
    const cells = entry && cellsOf(entry, ctx.member.id);
    const row = cells && columns.map((column) => formatCell(cells[column]));
    // Allows a pause, since each step takes long for an entry with many ticks.
    yield '';
    if (row) yield* line(row);
  }
}
