import type { ChangeAction } from '../../engine/action.ts';
import { isStillVisible } from '../../engine/changes/audience.ts';
import { write } from '../../engine/changes/change.ts';
import { checkNewerWork, UndoConflict } from '../../engine/changes/conflicts.ts';
import { type Change, describer } from '../../engine/changes/describe.ts';
import { REACHED_SOMEONE, tryChange } from '../../engine/changes/dry-run.ts';
import {
  authorOf,
  changesSeen,
  type StoredChange,
  selectChanges,
  standingChanges,
} from '../../engine/changes/history.ts';
import { HAS_SENT } from '../../engine/changes/undo.ts';
import type { Context } from '../../engine/context.ts';
import { Refusal } from '../../engine/refusal.ts';
import { forEachPaced, mapPaced } from '../../lib/pacing.ts';
import { counted } from '../../lib/text/wording.ts';
import { undoSince } from './actions/undo-since.ts';
import { activitiesOf, CHANGES, type Chunk, chunksOf, type Run, undoChunks, undoChunksAtOnce } from './runs.ts';

/** A whole batch fits in one chunk, so things that depend on each other go back together. */
const THINGS_A_CHUNK = 500;
const THINGS_A_PIECE = 100;
const LATER_CHANGES_SHOWN = 3;

/**
 * Undoes as much of a run as can be undone, a piece in each commit so that other rooms are served in between. Each
 * piece is an activity, and can be undone in turn.
 */
export async function undoRun(person: Context, run: Run): Promise<void> {
  const pass = async (undoPiece: (ctx: Context, piece: Chunk[]) => number): Promise<boolean> => {
    let progress = false;
    for (const piece of piecesOf(chunksOf(person, run, THINGS_A_CHUNK))) {
      const action: ChangeAction = {
        ...undoSince,
        run: (ctx) => ({ summary: `Took back ${counted(undoPiece(ctx, piece), 'change')} of an agent.`, result: {} }),
      };
      const done = await write(person, (ctx) => tryChange(ctx, action, {}, () => ctx.trace.undo !== undefined));
      progress ||= done !== undefined;
    }
    return progress;
  };
  // What one piece could not do, a later one may have cleared the way for.
  for (let progress = true; progress; ) progress = (await pass(undoInTurn)) || (await pass(undoChunksAtOnce));
}

function* piecesOf(chunks: Chunk[]): Generator<Chunk[]> {
  let piece: Chunk[] = [];
  let things = 0;
  for (const chunk of chunks) {
    piece.push(chunk);
    things += chunk.changeIds.length;
    if (things < THINGS_A_PIECE) continue;
    yield piece;
    piece = [];
    things = 0;
  }
  if (piece.length > 0) yield piece;
}

function undoInTurn(ctx: Context, piece: Chunk[]): number {
  let restored = 0;
  undoChunks(ctx, piece, (_activity, outcome) => {
    if (!(outcome instanceof Refusal)) restored += outcome.restored;
  });
  return restored;
}

/** One thing as a run has left it. */
export interface Remaining {
  activityId: number;
  at: number;
  change: Change;
  /** Why it stays. Undefined if nothing is known to be in the way. */
  why?: string;
  /** What others have written to the thing since, newest first. */
  later: (Pick<StoredChange, 'by' | 'viaAi' | 'at'> & { change: Change })[];
}

/** A page of the ids of a run's changes that stand, newest first, but for things that have been deleted since. */
async function standingIn(
  ctx: Context,
  run: Run,
  limit: number,
  offset: number,
): Promise<{ ids: number[]; total: number }> {
  const tables = ctx.registry.tables.filter((table) => 'thing' in table).map(({ name }) => name);
  const exists = tables.map((name) => `WHEN '${name}' THEN EXISTS (SELECT 1 FROM ${name} WHERE id = h.thingId)`);
  const sql = `SELECT h.id FROM ${CHANGES}
    WHERE a.id = :activityId AND h.verb != 'kept' AND (h.stands AND a.undoneAt IS NULL OR ${HAS_SENT})
      AND (h.verb = 'removed' OR CASE h.thing ${exists.join(' ')} ELSE TRUE END)
    ORDER BY h.id DESC`;
  const ids: number[] = [];
  let total = 0;
  await forEachPaced(ctx, activitiesOf(ctx, run), (activityId) => {
    for (const id of ctx.store.values<number>(sql, { activityId, me: ctx.member.id }))
      if (total++ >= offset && ids.length < limit) ids.push(id);
  });
  return { ids, total };
}

/** What stands of a run, newest first. */
export async function remainingOf(
  ctx: Context,
  run: Run,
  limit: number,
  offset: number,
): Promise<{ items: Remaining[]; total: number }> {
  const { ids, total } = await standingIn(ctx, run, limit, offset);
  const page = 'h.id IN (SELECT value FROM json_each(:ids)) ORDER BY h.id DESC';
  const describe = describer(ctx);
  const items = await mapPaced(ctx, selectChanges(ctx, page, { ids: JSON.stringify(ids) }), (change): Remaining => {
    const { activityId, at, thing, thingId, id } = change;
    if (!isStillVisible(ctx, change)) {
      const { thing: kind } = ctx.registry.thingTable(thing);
      const hidden = { thing: kind, id: thingId, title: '', verb: 'changed' as const, fields: [] };
      return { activityId, at, change: hidden, why: `You are no longer in that ${kind}.`, later: [] };
    }
    const since = change.untracked ? [] : changesSeen(ctx, thing, thingId, LATER_CHANGES_SHOWN);
    const later = since
      .filter((other) => other.id > id && other.agentId !== change.agentId && !other.undone && !other.reverses)
      .map((other) => ({ ...authorOf(ctx, other), at: other.at, change: describe(other) }));
    return { activityId, at, change: describe(change), why: whyItStays(ctx, change), later };
  });
  return { items, total };
}

function whyItStays(ctx: Context, change: StoredChange): string | undefined {
  const cannotUndo = ctx.store.value<string>('SELECT cannotUndo FROM activity WHERE id = ?', change.activityId);
  if (cannotUndo || change.untracked) return cannotUndo ?? undefined;
  if (change.rows.some(({ sent }) => sent) && (change.undone || change.verb === 'added')) return REACHED_SOMEONE;
  try {
    checkNewerWork(ctx, change, standingChanges(ctx, change.thing, change.thingId, { after: change.id }));
    return undefined;
  } catch (error) {
    if (error instanceof UndoConflict) return error.why;
    throw error;
  }
}
