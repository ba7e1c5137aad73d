import type { RowChange } from '../../store/capture.ts';
import type { Context } from '../context.ts';
import type { Audience } from '../table.ts';
import { othersReached, readersOf } from './audience.ts';
import type { Change } from './describe.ts';
import type { Touched, Verb } from './effect.ts';
import { contextOf, diffOf, type RowDiff } from './rows.ts';
import { takesFrom } from './takes.ts';

/** What a call did to one thing, as history keeps it. */
export interface ThingChange {
  /** The thing's table. */
  thing: string;
  thingId: number;
  verb: Verb | 'kept';
  /** Who could see the thing then, but for those who lost sight of it by this. */
  audience: Audience;
  /** The thing's own row first, changed or not. */
  rows: RowDiff[];
  /** In place of `rows`, for what leaves no image: a PIN, an erasure. */
  untracked?: Change;
}

/** Access to the room comes before all else. */
const GOVERNING = ['rooms', 'members'];

function risk(ctx: Context, { table, verb, rows }: Touched): number {
  if (GOVERNING.includes(table.name)) return 0;
  if (verb === 'removed') return 1;
  if (verb === 'added') return 4;
  return rows.some((row) => takesFrom(ctx, row)) ? 2 : 3;
}

/** The changes to these things, the riskiest first: members and PINs, removals, overwrites, and then additions. */
export function changeSetOf(ctx: Context, things: Touched[], untracked: Change[] = []): ThingChange[] {
  const ranked = things
    .filter((thing) => thing.verb !== 'kept' || thing.kept.length > 0)
    .map((thing) => ({ risk: risk(ctx, thing), change: thingChange(ctx, thing) }));
  for (const change of untracked) {
    const { thing, id: thingId, verb } = change;
    ranked.push({ risk: 0, change: { thing, thingId, verb, audience: 'room', rows: [], untracked: change } });
  }
  return ranked.sort((a, b) => a.risk - b.risk).map(({ change }) => change);
}

function thingChange(ctx: Context, thing: Touched): ThingChange {
  const { table, id, verb, row, kept } = thing;
  const rows = thing.rows.map((change): RowDiff => {
    const diff = diffOf(ctx, change);
    if (isSent(ctx, thing, change)) diff.sent = true;
    return diff;
  });
  if (rows[0]?.table !== table.name) rows.unshift({ table: table.name, same: contextOf(ctx, table, row) });
  return {
    thing: table.name,
    thingId: id,
    verb,
    audience: readersOf(ctx, thing),
    rows: rows.concat(kept),
  };
}

export function sendsSomething(ctx: Context, things: Touched[]): boolean {
  return things.some((thing) => thing.rows.some((change) => isSent(ctx, thing, change)));
}

/** What an undo brings back was sent before, so it can be taken away again. */
function isSent(ctx: Context, thing: Touched, { table, before, after }: RowChange): boolean {
  if (before || thing.audience.after === 'room' || ctx.trace.undo) return false;
  if (thing.verb === 'added') return !thing.table.isContinuation?.(thing.row) && othersReached(ctx, [thing]).length > 0;
  return 'isSent' in ctx.registry.table(table) && after?.memberId !== ctx.member.id;
}
