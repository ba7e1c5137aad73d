import { type Outcome, shortenable } from '../engine/action.ts';

/** One page of `total` rows. However many of them fit in the reply, it says at which offset to go on. */
export function paged<Item, Result extends object>(
  rows: Item[],
  { total, offset = 0 }: { total: number; offset?: number },
  outcome: (rows: Item[]) => { summary: string; result: Result },
): Outcome<Result & { total: number; nextOffset?: number }> {
  return shortenable(rows, (shown) => {
    const { summary, result } = outcome(shown);
    const nextOffset = offset + shown.length < total ? offset + shown.length : undefined;
    return {
      summary: nextOffset ? `${summary} Go on with offset ${nextOffset}.` : summary,
      result: Object.assign(result, { total, nextOffset }),
    };
  });
}
