import { authorize, denialReason, requireRole } from '../access/permissions.ts';
import type { Action, UndoHandler } from '../action.ts';
import type { Context } from '../context.ts';
import { Refusal } from '../refusal.ts';
import { type Activity, actionsOf, needsOf } from './activity.ts';
import { effectOf, type Touched } from './effect.ts';
import { MINE_OR_SHARED, type StoredChange, selectChanges, TO_UNDO } from './history.ts';
import { type Conflicts, restore } from './restore.ts';
import { isReversible } from './rows.ts';
import { squash } from './squash.ts';

export interface Undone {
  /** How many things were put back. */
  restored: number;
  conflicts: Conflicts;
  /** Whether any of them has later changes, which stay. */
  hasLaterEdits: boolean;
  /** Whether it also sent something, which stays. */
  sent: boolean;
}

/** The condition, on `h`, for a change that has sent something. */
export const HAS_SENT = "h.audience IS NOT NULL AND EXISTS (SELECT 1 FROM json_each(h.rows) WHERE value ->> 'sent')";

function changesToUndo(ctx: Context, activityId: number): StoredChange[] {
  return selectChanges(ctx, `h.activityId = :activityId AND ${TO_UNDO} AND ${MINE_OR_SHARED} ORDER BY h.id`, {
    activityId,
    me: ctx.member.id,
  });
}

/** Runs `work`, which undoes these activities, within the undo handlers of the actions that made them. */
export function withUndoHandlers(ctx: Context, activityIds: number[], work: () => void): void {
  const actions = activityIds.flatMap((id) => actionsOf(ctx, id));
  const handlers = new Set(actions.flatMap((action) => handlerOf(action) ?? []));
  let run = (): Touched[] => {
    work();
    return effectOf(ctx);
  };
  for (const handler of handlers) {
    const inner = run;
    run = () => {
      handler(ctx, inner);
      return effectOf(ctx);
    };
  }
  run();
}

function handlerOf(action: Action): UndoHandler | undefined {
  return !action.readOnly && typeof action.undo === 'function' ? action.undo : undefined;
}

/**
 * Within an action: puts back what an activity changed, or only `some` of that. With `skipConflicts` it leaves the
 * things that are in conflict, and otherwise refuses.
 */
export function undo(ctx: Context, activity: Activity, skipConflicts: boolean, some?: StoredChange[]): Undone {
  authorizeUndo(ctx, activity);
  if (!some) ctx.trace.isOneUndo = true;
  const changes = some ?? changesToUndo(ctx, activity.id);
  const { conflicts, hasLaterEdits } = restore(ctx, changes);
  const [conflict] = conflicts.values();
  if (conflict && !skipConflicts) throw conflict;
  const restored = changes.filter((change) => !conflicts.has(change));
  if (restored.length > 0) markUndone(ctx, activity.id, restored);
  const sent =
    activity.memberId === ctx.member.id &&
    ctx.store.value(`SELECT 1 FROM changes h WHERE h.activityId = ? AND ${HAS_SENT}`, activity.id);
  return { restored: restored.length, conflicts, hasLaterEdits, sent: sent === 1 };
}

/**
 * Within an action: undoes each thing's edits among these in one step, and gives how many that was. A way back that
 * goes edit by edit can lead through a name that another thing has.
 */
export function undoAtOnce(ctx: Context, changes: StoredChange[]): number {
  const squashed = squash(ctx, changes);
  const { conflicts } = restore(ctx, [...squashed.keys()], new Set([...squashed.values()].flat().map(({ id }) => id)));
  const undone = [...squashed].flatMap(([change, edits]) => (conflicts.has(change) ? [] : edits));
  const byActivity = new Map(undone.map(({ activityId }): [number, StoredChange[]] => [activityId, []]));
  for (const change of undone) byActivity.get(change.activityId)?.push(change);
  for (const [activityId, some] of byActivity) markUndone(ctx, activityId, some);
  return undone.length;
}

/** Refuses unless the actor may undo the activity. */
export function authorizeUndo(ctx: Context, activity: Activity): void {
  if (!activity.undoable) throw notUndoable(activity);
  const actions = actionsOf(ctx, activity.id);
  requireRole(ctx, needsOf(ctx, activity.id).role, 'undo this');
  // A person may mend what is in a feature that is switched off.
  for (const action of actions)
    if (ctx.connection || denialReason(ctx.registry, ctx, action) !== 'featureOff') authorize(ctx, action);
  ctx.trace.steps.push(...actions);
}

/** Whether a person would be asked for their PIN to do by hand what undoing this does. */
export function needsPinToUndo(ctx: Context, { id, undoable }: Activity): boolean {
  if (!undoable) return false;
  const guarded = ctx.registry.tables.filter((table) => table.needsPin).map(({ name }) => name);
  const rest = `h.activityId = :id AND ${TO_UNDO} AND h.thing IN (SELECT value FROM json_each(:guarded))`;
  return selectChanges(ctx, rest, { id, guarded: JSON.stringify(guarded) })
    .flatMap(({ rows }) => rows.filter(isReversible))
    .some(({ table, before = null, after = null }) =>
      ctx.registry.table(table).needsPin?.({ table, before: after, after: before }),
    );
}

/** Undoing an undo makes the changes that it undid stand again, and so on in turn. */
function markUndone(ctx: Context, activityId: number, changes: StoredChange[]): void {
  const { store, trace } = ctx;
  trace.undo ??= { activities: [], reverses: new Map() };
  if (!trace.undo.activities.includes(activityId)) trace.undo.activities.push(activityId);
  const listed = 'id IN (SELECT value FROM json_each(?))';
  store.run(`UPDATE changes SET undone = 1 WHERE ${listed}`, JSON.stringify(changes.map(({ id }) => id)));
  const originals = changes.flatMap(({ reverses }) => reverses ?? []);
  const toggle = `UPDATE changes SET undone = NOT undone WHERE ${listed} RETURNING activityId`;
  const activities = new Set([
    activityId,
    ...(originals.length > 0 ? store.values<number>(toggle, JSON.stringify(originals)) : []),
  ]);
  for (const { id, thing, thingId, reverses } of changes) {
    const key = `${thing} ${thingId}`;
    const reversed = trace.undo.reverses.get(key) ?? new Set();
    for (const original of reverses ?? [id]) if (!reversed.delete(original)) reversed.add(original);
    trace.undo.reverses.set(key, reversed);
  }
  for (const id of activities) {
    store.run(
      `UPDATE activity SET undoneAt = iif(EXISTS (SELECT 1 FROM changes h WHERE h.activityId = :id AND ${TO_UNDO}), NULL, :now)
       WHERE id = :id`,
      { id, now: ctx.now },
    );
  }
}

function notUndoable({ undoneAt, cannotUndo }: Activity): Refusal {
  const why = undoneAt ? 'It was undone already.' : (cannotUndo ?? 'It changed nothing.');
  return new Refusal('cannot_undo', `That cannot be undone. ${why}`, 'Make the change that you want directly.');
}
