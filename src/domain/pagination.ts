import { z } from 'zod';
import { type Outcome, shortenable } from '../engine/action.ts';
import { MAX_REPLY_LENGTH } from '../engine/safety/deliver.ts';
import { capitalised } from '../lib/text/wording.ts';

interface Cursors {
  offset: number;
  before: number;
  from: string;
  start: string;
}

type Next<Name extends keyof Cursors> = { [Key in `next${Capitalize<Name>}`]?: Cursors[Name] };

/** For a result's schema: the field that says where to go on, and the input field that takes it. */
export const nextPage = {
  offset: { total: z.int(), nextOffset: z.int().optional().meta({ continues: 'offset' }) },
  before: { nextBefore: z.int().optional().meta({ continues: 'before' }) },
  from: { nextFrom: z.string().optional().meta({ continues: 'from' }) },
  start: { nextStart: z.string().optional().meta({ continues: 'start' }) },
};

/**
 * A page of rows, which the engine makes again from fewer if a reply would be too long. However many are shown, `next`
 * gives the value of the input field `cursor` with which to go on, if there is more.
 */
export function paginate<Name extends keyof Cursors, Item, Result extends object>(
  cursor: Name,
  rows: Item[],
  next: (shown: Item[]) => Cursors[Name] | undefined,
  outcome: (shown: Item[]) => Outcome<Result>,
): Outcome<Result & Next<Name>> {
  const key = `next${capitalised(cursor)}`;
  return shortenable(rows, (shown) => {
    const page = outcome(shown) as Outcome<Result & Next<Name>>;
    const value = next(shown);
    if (value === undefined) return page;
    Object.assign(page.result, { [key]: value });
    page.hint = [page.hint, `Go on with ${cursor} ${value}.`].filter(Boolean).join(' ');
    return page;
  });
}

/** `paginate`, for rows that start at `offset` among `total`. */
export function paged<Item, Result extends object>(
  rows: Item[],
  { total, offset = 0 }: { total: number; offset?: number },
  outcome: (rows: Item[]) => Outcome<Result>,
): Outcome<Result & { total: number; nextOffset?: number }> {
  const next = ({ length }: Item[]): number | undefined => (offset + length < total ? offset + length : undefined);
  return paginate('offset', rows, next, (shown) => {
    const { summary, hint, warnings, result } = outcome(shown);
    return { summary, hint, warnings, result: Object.assign(result, { total }) };
  });
}

/** Takes rows from a lazy source until their JSON is longer than `max`, by default more than a reply can hold. `next` is the first that was not taken. */
export function fillReply<Item>(
  source: Iterable<Item>,
  shown: (row: Item) => unknown = (row) => row,
  max = MAX_REPLY_LENGTH,
): { rows: Item[]; next?: Item } {
  const rows: Item[] = [];
  let length = 0;
  for (const row of source) {
    if (length > max) return { rows, next: row };
    rows.push(row);
    length += JSON.stringify(shown(row)).length;
  }
  return { rows };
}
