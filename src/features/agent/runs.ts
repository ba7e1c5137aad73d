import { AGENT_ID } from '../../engine/access/actor.ts';
import { type Activity, findActivity, visibleTo } from '../../engine/changes/activity.ts';
import { MINE_OR_SHARED, type StoredChange, selectChanges, TO_UNDO } from '../../engine/changes/history.ts';
import { authorizeUndo, type Undone, undo, undoAtOnce, withUndoHandlers } from '../../engine/changes/undo.ts';
import type { Context } from '../../engine/context.ts';
import { Refusal } from '../../engine/refusal.ts';
import type { Row } from '../../store/capture.ts';
import { limitTo } from '../../store/sql.ts';

/** All that one agent, or one person by hand, changed from one activity to another. */
export interface Run {
  memberId: number;
  /** Null for a person. A member's AI sessions count as one agent. */
  connectionId: number | null;
  from: number;
  until: number;
}

export const TO_THE_END = Number.MAX_SAFE_INTEGER;
const ACTIVITIES_A_BATCH = 500;

/** Some changes of one activity. */
export interface Chunk {
  activityId: number;
  changeIds: number[];
}

/** The condition, on the activity `a`, for what the actor may see of a run. */
export function inRun(ctx: Context, { memberId, connectionId, from, until }: Run): { sql: string; values: Row } {
  // The test for NULL is spelled as in `activity_by_room`, so that the index can seek to the first id.
  const whose =
    connectionId === null
      ? '(a.connectionId IS NULL) = 1 AND a.memberId = :memberId'
      : `a.connectionId IN (SELECT id FROM connections c WHERE memberId = :memberId
           AND ${AGENT_ID} = (SELECT ${AGENT_ID} FROM connections c WHERE id = :connectionId))`;
  const visible = visibleTo(ctx);
  return {
    sql: `${whose} AND a.isRead = 0 AND a.id BETWEEN :from AND :until AND ${connectionId === null ? '' : '+'}(${visible.sql})`,
    values: { memberId, connectionId, from, until, me: ctx.member.id, ...visible.values },
  };
}

/** The ids of a run's latest activities, newest first. */
export function latestOf(ctx: Context, run: Run, limit: number): number[] {
  const { sql, values } = inRun(ctx, run);
  const latest = `SELECT a.id FROM activity a WHERE ${sql} ORDER BY a.id DESC ${limitTo(':limit')}`;
  return ctx.store.values<number>(latest, { limit, ...values });
}

/** The ids of all its activities, newest first, read a batch at a time. */
export function* activitiesOf(ctx: Context, run: Run): Generator<number> {
  for (let { until } = run; ; ) {
    const ids = latestOf(ctx, { ...run, until }, ACTIVITIES_A_BATCH);
    yield* ids;
    if (ids.length < ACTIVITIES_A_BATCH) return;
    until = Number(ids.at(-1)) - 1;
  }
}

/** The activities `a` with those of their changes `h` that are the actor's to undo. */
export const CHANGES = `activity a CROSS JOIN changes h ON h.activityId = a.id AND ${MINE_OR_SHARED}`;

/**
 * What a run has left to undo, newest first. Its own undos cancel out what they undid, but one that reversed an
 * earlier change than the run's first is part of the run. With `irreversible`, it also has what cannot be undone.
 */
export function chunksOf(ctx: Context, run: Run, size: number, irreversible = false): Chunk[] {
  const { sql, values } = inRun(ctx, run);
  const rows = ctx.store.all<{ id: number; activityId: number }>(
    `SELECT h.id, h.activityId FROM ${CHANGES} WHERE ${sql} AND h.stands
       AND ${irreversible ? "h.verb != 'kept' AND (h.reversible OR NOT a.reversible)" : 'a.reversible AND h.reversible'}
     UNION ALL
     SELECT h.id, h.activityId FROM changes h WHERE ${TO_UNDO} AND h.id IN (
       SELECT max(h.id) FROM ${CHANGES} WHERE ${sql} AND a.reversible
         AND (SELECT activityId FROM changes WHERE id = h.reverses ->> 0) < :from
       GROUP BY h.thing, h.thingId, h.reverses HAVING count(*) % 2)
     ORDER BY 1 DESC`,
    values,
  );
  const chunks: Chunk[] = [];
  for (const { id, activityId } of rows) {
    const last = chunks.at(-1);
    if (last?.activityId === activityId && last.changeIds.length < size) last.changeIds.push(id);
    else chunks.push({ activityId, changeIds: [id] });
  }
  return chunks;
}

/** Within an action: undoes each chunk as far as it can, and tells `report` how that went. */
export function undoChunks(
  ctx: Context,
  chunks: Chunk[],
  report: (activity: Activity, outcome: Undone | Refusal) => void,
): void {
  withUndoHandlers(ctx, activityIdsOf(chunks), () => {
    for (const chunk of chunks) {
      const activity = findActivity(ctx, chunk.activityId);
      report(
        activity,
        orRefusal(() => undo(ctx, activity, true, changesIn(ctx, chunk))),
      );
    }
  });
}

/** Within an action: undoes the chunks' edits in one step for each thing. Gives how many it undid. */
export function undoChunksAtOnce(ctx: Context, chunks: Chunk[]): number {
  const permitted = chunks.filter(
    ({ activityId }) => !orRefusal(() => authorizeUndo(ctx, findActivity(ctx, activityId))),
  );
  let undone = 0;
  withUndoHandlers(ctx, activityIdsOf(permitted), () => {
    undone = undoAtOnce(
      ctx,
      permitted.flatMap((chunk) => changesIn(ctx, chunk)),
    );
  });
  return undone;
}

function activityIdsOf(chunks: Chunk[]): number[] {
  return chunks.map(({ activityId }) => activityId);
}

function changesIn(ctx: Context, { changeIds }: Chunk): StoredChange[] {
  const rest = `h.id IN (SELECT value FROM json_each(:ids)) AND ${TO_UNDO} ORDER BY h.id`;
  return selectChanges(ctx, rest, { ids: JSON.stringify(changeIds) });
}

function orRefusal<T>(work: () => T): T | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
