import type { Context } from '../engine/context.ts';
import { Pacer } from '../lib/pacing.ts';
import type { Row } from '../store/capture.ts';
import type { Store } from '../store/store.ts';

const BATCH_SIZE = 500;
const SCAN_BATCH_SIZE = 1000;

/** The condition that `column` is in the JSON list that is bound as `parameter`. */
export const inList = (column: string, parameter: string): string =>
  `${column} IN (SELECT value FROM json_each(:${parameter}))`;

/** A condition on `column` for `inBatches`. */
export const inBatch = (column: string): string => inList(column, 'batch');

/** Runs a query for a few of these ids at a time, as its rows are asked for. */
export function* inBatches<Found>(
  store: Store,
  ids: number[],
  sql: string,
  values: Row = {},
  size = BATCH_SIZE,
): Generator<Found> {
  for (let start = 0; start < ids.length; start += size) {
    yield* store.all<Found>(sql, { ...values, batch: JSON.stringify(ids.slice(start, start + size)) });
  }
}

/** The ids that a query gives. One JSON value crosses from SQLite faster than a row for each. */
export function idsFrom(store: Store, sql: string, values: Row): number[] {
  return JSON.parse(String(store.value(`SELECT json_group_array(id) FROM (${sql})`, values)));
}

/** The same, highest first. */
export function newestIds(store: Store, sql: string, values: Row): number[] {
  return Array.from(
    Float64Array.from(idsFrom(store, sql, values))
      .sort()
      .reverse(),
  );
}

/** A way through many rows of a table, which its conditions know as `e`. */
export interface Scan {
  table: string;
  /** Their ids, highest first. Or, several times faster, a condition that an index answers in the order of ids. */
  rows: number[] | { index: string; where: string };
  /** A cheap condition that holds for every row that passes, and for few others. */
  candidate?: string;
  /** What a row must pass. It may be costly, since the scan can pause after each candidate. */
  test: string;
  /** Which of the rows that pass go before the rest. By default, all. */
  first?: string;
  /** The most that either group needs. The scan ends once so many go first. */
  limit?: number;
  values: Row;
}

interface Batch {
  /** What follows FROM in a query for its candidates, highest id first. */
  from: string;
  values: Row;
  /** Its lowest id, or 0 if it is the last batch. */
  end: number;
}

function batchBelow(store: Store, { table, rows, candidate = 'TRUE', values }: Scan, before: number): Batch {
  if (Array.isArray(rows)) {
    const start = rows.findIndex((id) => id < before);
    const ids = start < 0 ? [] : rows.slice(start, start + SCAN_BATCH_SIZE);
    return {
      from: `json_each(:batch) batch CROSS JOIN ${table} e ON e.id = batch.value WHERE ${candidate}`,
      values: { ...values, batch: JSON.stringify(ids) },
      end: ids[SCAN_BATCH_SIZE - 1] ?? 0,
    };
  }
  const below = `${table} e INDEXED BY ${rows.index} WHERE ${rows.where} AND e.id < :before`;
  const last = `SELECT e.id FROM ${below} ORDER BY e.id DESC LIMIT 1 OFFSET ${SCAN_BATCH_SIZE - 1}`;
  const end = store.value<number>(last, { ...values, before }) ?? 0;
  return {
    from: `${below} AND e.id >= :end AND (${candidate}) ORDER BY e.id DESC`,
    values: { ...values, before, end },
    end,
  };
}

/** The ids of the rows that pass, in two groups and highest first in each, found with pauses. */
export async function scanIds(ctx: Context, scan: Scan): Promise<[first: number[], rest: number[]]> {
  const { test, first: goesFirst = 'TRUE', limit = Infinity } = scan;
  const pacer = new Pacer(ctx);
  const [first, rest]: [number[], number[]] = [[], []];
  // SQLite can be paused only where it returns a row, so it returns every candidate: its id and group as one number.
  const inEither = `e.id * 3 + iif(${test}, iif(${goesFirst}, 2, 1), 0)`;
  const inFirst = `e.id * 3 + iif((${goesFirst}) AND (${test}), 2, 0)`;
  /** Returns the id below which to go on, or 0. */
  const scanBatch = ({ from, values, end }: Batch): number => {
    for (const row of ctx.store.iterate<number>(
      `SELECT ${rest.length < limit ? inEither : inFirst} FROM ${from}`,
      values,
    )) {
      const id = Math.floor(row / 3);
      if (row % 3 === 1 && rest.push(id) === limit) return id;
      if (row % 3 === 2 && first.push(id) >= limit) return 0;
      if (pacer.due) return id;
    }
    return end;
  };
  for (let before = Number.MAX_SAFE_INTEGER; before > 0; ) {
    before = scanBatch(batchBelow(ctx.store, scan, before));
    if (pacer.due) await pacer.pause();
  }
  return [first, rest];
}
