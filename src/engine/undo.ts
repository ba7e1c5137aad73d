import Database from 'better-sqlite3';
import type { ChangeSet, Row, RowChange } from '../store/capture.ts';
import { type Activity, findActivity, historyOf, type Needs } from './activity.ts';
import { type Context, holdAs } from './context.ts';
import { imageOf, netChanges, sameRow, thingOf } from './effect.ts';
import { authorize, mayRead, requireRole } from './permissions.ts';
import { Refusal } from './refusal.ts';
import type { ThingTable } from './table.ts';
import { listed, quote } from './text.ts';
import { localTime } from './time.ts';

export const NOT_UNDOABLE_AGAIN = 'An undo cannot itself be undone. Make the change again instead.';

function stored(ctx: Context, activityId: number): { changeSet: ChangeSet; needs: Needs } {
  const sql = 'SELECT changeSet, needs FROM activity WHERE id = ?';
  const row = ctx.store.get<{ changeSet: string | null; needs: string }>(sql, activityId);
  return { changeSet: JSON.parse(row?.changeSet ?? '[]'), needs: JSON.parse(row?.needs ?? 'null') };
}

function keyOf(ctx: Context, change: RowChange): Row {
  const row = imageOf(change);
  return Object.fromEntries(ctx.store.capture.shape(change.table).key.map((column) => [column, row[column] ?? null]));
}

function isAsLeft(ctx: Context, change: RowChange): boolean {
  return sameRow(change.after, ctx.store.find(change.table, keyOf(ctx, change)) ?? null);
}

/** Whether an activity wrote something, and all of that is still as it left it. */
export function isUnchanged(ctx: Context, activityId: number): boolean {
  const { changeSet } = stored(ctx, activityId);
  return changeSet.length > 0 && [...netChanges(ctx, changeSet).values()].every((change) => isAsLeft(ctx, change));
}

/** Within an action: puts back exactly what an activity changed, or refuses. */
export function undo(ctx: Context, activityId: number): Activity {
  const activity = findActivity(ctx, activityId);
  if (!activity.undoable) throw notUndoable(activity);

  const { changeSet, needs } = stored(ctx, activityId);
  requireRole(ctx, needs.role, 'undo this');
  for (const name of needs.actions) {
    const action = ctx.registry.action(name);
    authorize(ctx, action);
    ctx.trace.steps.push(action);
    if (!action.readOnly && action.approval.includes('security')) holdAs(ctx, 'security');
  }
  for (const change of changeSet.toReversed()) reverse(ctx, change, activityId);
  ctx.store.update('activity', activityId, { undoneAt: ctx.now });
  return activity;
}

function notUndoable({ id, undoneAt, cannotUndo }: Activity): Refusal {
  const why = undoneAt ? 'It was undone already.' : (cannotUndo ?? 'It changed nothing.');
  return new Refusal(
    'cannot_undo',
    `Activity ${id} cannot be undone. ${why}`,
    'Make the change that you want directly.',
  );
}

function reverse(ctx: Context, change: RowChange, activityId: number): void {
  const { store, trace } = ctx;
  const { table, before, after } = change;
  if (!isAsLeft(ctx, change)) throw conflict(ctx, table, imageOf(change), activityId);
  ctx.registry.table(table).checkUndo?.(ctx, change);
  const written = trace.changeSet.length;
  try {
    if (!before) store.delete(table, keyOf(ctx, change));
    else if (!after) store.insert(table, before);
    else store.update(table, keyOf(ctx, change), before);
  } catch (error) {
    if (!(error instanceof Database.SqliteError && error.code.startsWith('SQLITE_CONSTRAINT'))) throw error;
    throw brokenConstraint(ctx, change, activityId);
  }
  // A cascade is captured before its cause. Anything that it took along was added since.
  const cascaded = trace.changeSet.length > written + 1 && trace.changeSet[written];
  if (cascaded) throw conflict(ctx, cascaded.table, imageOf(cascaded), activityId);
}

function brokenConstraint(ctx: Context, { table, before }: RowChange, activityId: number): Refusal {
  for (const parent of ctx.store.capture.shape(table).parents) {
    const id = before?.[parent.column];
    if (id && !ctx.store.find(parent.table, { id })) return conflict(ctx, parent.table, { id }, activityId);
  }
  const { thing } = ctx.registry.thingTable(table);
  return undoConflict(
    before ? `Another ${thing} has taken its name or place since.` : `Something added since needs this ${thing}.`,
  );
}

function conflict(ctx: Context, tableName: string, row: Row, activityId: number): Refusal {
  const { table, id } = thingOf(ctx, tableName, row);
  const later = historyOf(ctx, table.thing, id, 10).filter((item) => item.activityId > activityId);
  const culprit = later.find((item) => !item.undoneAt && !isUndo(ctx, item.activityId)) ?? later[0];
  if (!culprit || !mayName(ctx, table, activityId, culprit.activityId))
    return undoConflict('Something that it touched has changed since.');
  const { by, viaAi, verb, fields, title, at } = culprit;
  const what =
    verb === 'changed' ? `changed ${listed([...new Set(fields.map((field) => field.label))].slice(0, 5))} of` : verb;
  return undoConflict(
    `${by}${viaAi ? ` (via ${viaAi})` : ''} ${what} ${quote(title)} since, on ${localTime(at, ctx.zone)}.`,
  );
}

function isUndo(ctx: Context, activityId: number): boolean {
  return ctx.store.value('SELECT cannotUndo FROM activity WHERE id = ?', activityId) === NOT_UNDOABLE_AGAIN;
}

/** Someone else's private thing is never named, nor is one's own in the undo of a shared change, which admins see. */
function mayName(ctx: Context, table: ThingTable, undoneId: number, culpritId: number): boolean {
  const feature = ctx.registry.features.find(({ tables }) => tables.includes(table));
  if (!feature || !mayRead(ctx, feature)) return false;
  if (table.audience === 'room') return ctx.member.role !== 'guest';
  const sql = 'SELECT count(*) FROM activity WHERE id IN (?, ?) AND memberId = ? AND NOT shared';
  return ctx.store.count(sql, undoneId, culpritId, ctx.member.id) === 2;
}

export function undoConflict(why: string): Refusal {
  return new Refusal(
    'undo_conflict',
    `Not undone. ${why}`,
    'Undo the later change first, or make the change that you want directly.',
  );
}
