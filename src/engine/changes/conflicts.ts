import { listed, quote } from '../../lib/text/wording.ts';
import { formatDate } from '../../lib/time/formatting.ts';
import { localParts } from '../../lib/time/zones.ts';
import type { Row } from '../../store/capture.ts';
import { hasScope } from '../access/permissions.ts';
import { type Context, requireApproval, today } from '../context.ts';
import { Refusal } from '../refusal.ts';
import { audienceNow, canSeeNow, hasGuest, includes, isIn } from './audience.ts';
import { describer } from './describe.ts';
import { authorOf, latestChanges, type StoredChange, sameAuthor, standingChanges } from './history.ts';
import {
  columnsOfField,
  isDelete,
  isInsert,
  isReversible,
  keyOf,
  knownOf,
  type RowDiff,
  rowId,
  thingOf,
  writtenFields,
} from './rows.ts';

const CHANGED_SINCE = 'Something that it touched has changed since.';

/** Stops the undo of one thing. */
export class UndoConflict extends Refusal {
  readonly why: string;

  constructor(why: string) {
    super(
      'undo_conflict',
      `Not undone. ${why}`,
      'Undo the later change first, or make the change that you want directly.',
    );
    this.why = why;
  }
}

/** Refuses if undoing `change` would overwrite or remove what has been written since. */
export function checkNewerWork(ctx: Context, change: StoredChange, later: StoredChange[]): void {
  const table = ctx.registry.thingTable(change.thing);
  // One's own leaving can be undone, but not once the thing has changed without one.
  const leftByIt =
    later.length === 0 && change.rows.some((diff) => isDelete(diff) && diff.before?.memberId === ctx.member.id);
  if (table.audience !== 'room' && !leftByIt && !canSeeNow(ctx, table, change.thingId)) {
    throw new UndoConflict(`You are no longer in that ${table.thing}.`);
  }
  for (const diff of change.rows.filter(isReversible)) {
    const blocker = later.find((other) => standsInTheWay(ctx, change, diff, other));
    if (blocker) throw conflictWith(ctx, change, blocker);
    // An erasure, and an undo of something else, write without a change that stands.
    if (!isAsLeft(ctx, change, diff)) throw conflictIn(ctx, change, change.thing, change.thingId);
  }
  if (!showsOldValuesToNewReaders(ctx, change)) return;
  if (ctx.connection) requireApproval(ctx, 'outside');
  else if (!ctx.trace.isOneUndo)
    throw new UndoConflict('People who were added since would see what it said before. It can be undone by itself.');
}

function showsOldValuesToNewReaders(ctx: Context, { thing, thingId, audience, rows: [own] }: StoredChange): boolean {
  const table = ctx.registry.thingTable(thing);
  if (audience === 'room' || table.sharesItsPast || !own?.before || !own.after) return false;
  const restored = writtenFields(ctx, own).flatMap((key) => columnsOfField(table, key));
  const row =
    restored.some((column) => typeof own.before?.[column] === 'string') && ctx.store.find(thing, { id: thingId });
  return row ? !includes(audience, audienceNow(ctx, table, row)) : false;
}

function standsInTheWay(ctx: Context, change: StoredChange, diff: RowDiff, other: StoredChange): boolean {
  const row = knownOf(diff);
  const id = rowId(ctx, diff.table, row);
  const writes = other.rows.filter(
    (one) => (one.before ?? one.after ?? one.kept) && rowId(ctx, one.table, knownOf(one)) === id,
  );
  if (writes.some((one) => isInsert(one) || isDelete(one))) return true;
  if (isInsert(diff)) {
    if (sameAuthor(change, other) && other.rows.every((one) => !one.sent)) {
      const needsIt = writes.length > 0 || other.rows.some((one) => !isInsert(one) && belongsTo(ctx, one, diff));
      // Without the part, the later change could not be undone, and whatever else it wrote would stay for good.
      return needsIt && change.verb !== 'added' && writesBeyond(ctx, other, change.rows.filter(isInsert));
    }
    return diff.table === change.thing || writes.length > 0 || other.rows.some((one) => belongsTo(ctx, one, diff));
  }
  const fields = writtenFields(ctx, diff);
  return writes.some((one) => writtenFields(ctx, one).some((key) => fields.includes(key)));
}

/** Whether a change wrote anything but these rows and what belongs to them. */
function writesBeyond(ctx: Context, { rows }: StoredChange, parts: RowDiff[]): boolean {
  const ids = new Set(parts.map((part) => rowId(ctx, part.table, knownOf(part))));
  return rows.some(
    (one) =>
      isReversible(one) &&
      (isInsert(one) || isDelete(one) || writtenFields(ctx, one).length > 0) &&
      !ids.has(rowId(ctx, one.table, knownOf(one))) &&
      !parts.some((part) => belongsTo(ctx, one, part)),
  );
}

export function belongsTo({ store }: Context, child: RowDiff, parent: RowDiff): boolean {
  return store.capture
    .shape(child.table)
    .parents.some(({ table, column }) => table === parent.table && knownOf(child)[column] === knownOf(parent).id);
}

function isAsLeft(ctx: Context, change: StoredChange, diff: RowDiff): boolean {
  // A part that has gone with something else that was undone needs no more undoing.
  if (isInsert(diff)) return diff.table !== change.thing || ctx.store.has(diff.table, { id: change.thingId });
  const left = knownOf(diff);
  const present = ctx.store.find(diff.table, keyOf(ctx, diff.table, left));
  if (isDelete(diff)) return !present;
  if (!present) return false;
  const table = ctx.registry.table(diff.table);
  // A change from before a column was added does not name it.
  const holds = (row: Row, column: string): boolean =>
    present[column] === (row[column] ?? null) ||
    (present[column] === null && missingParent(ctx, diff.table, { [column]: row[column] ?? null }) !== undefined);
  // A field that follows from others may be back as it was already. Undoing an undo allows no such match, since a change
  // would then stand again on top of a value that it never replaced.
  const accepted = change.reverses ? [left] : [left, { ...left, ...diff.before }];
  return writtenFields(ctx, diff).every((key) =>
    accepted.some((row) => columnsOfField(table, key).every((column) => holds(row, column))),
  );
}

/** The first row that this one refers to and that is gone. */
export function missingParent({ store }: Context, table: string, row: Row): { table: string; id: number } | undefined {
  for (const parent of store.capture.shape(table).parents) {
    const id = row[parent.column];
    if (typeof id !== 'number') continue;
    // A member who has left stays as a stub.
    if (!store.has(parent.table, parent.table === 'members' ? { id, removed: 0 } : { id }))
      return { table: parent.table, id };
  }
  return undefined;
}

/** Refuses if a row that an undo takes along, from another thing, is not the author's own to take. */
export function checkDependent(ctx: Context, change: StoredChange, tableName: string, row: Row): void {
  const { table, id } = thingOf(ctx, tableName, row);
  if (table.name === change.thing && id === change.thingId) return;
  const later = standingChanges(ctx, table.name, id, { after: change.id });
  // A whole thing that is older, such as an item moved to a new checklist, would be lost.
  const isOlder = tableName === table.name && !later.some(({ verb }) => verb === 'added');
  const blocker = later.find((other) => isOlder || !sameAuthor(change, other) || other.rows.some((one) => one.sent));
  if (blocker) throw conflictWith(ctx, change, blocker);
}

/** The conflict with whatever was last done to a thing. */
export function conflictIn(ctx: Context, change: StoredChange, thing: string, thingId: number): UndoConflict {
  const [last] = latestChanges(ctx, thing, thingId, 1);
  return last && last.id > change.id ? conflictWith(ctx, change, last) : new UndoConflict(CHANGED_SINCE);
}

function conflictWith(ctx: Context, change: StoredChange, blocker: StoredChange): UndoConflict {
  if (!mayName(ctx, change, blocker)) return new UndoConflict(CHANGED_SINCE);
  const { title, fields } = describer(ctx)(blocker);
  const { verb, at } = blocker;
  const { by, viaAi } = authorOf(ctx, blocker);
  const { date, time } = localParts(at, ctx.zone);
  const labels = listed([...new Set(fields.map((field) => field.label))].slice(0, 5));
  const did = verb === 'kept' ? 'asked for the same in' : verb === 'changed' ? `changed ${labels} of` : verb;
  const who = viaAi ? `${by} (via ${viaAi})` : by;
  return new UndoConflict(`${who} ${did} ${quote(title)} since, on ${formatDate(date, today(ctx))} at ${time}.`);
}

/** Someone else's private thing is never named, nor is one's own in the undo of a shared change, which admins see. */
function mayName(ctx: Context, change: StoredChange, { thing, thingId, audience }: StoredChange): boolean {
  const table = ctx.registry.thingTable(thing);
  if (!hasScope(ctx, ctx.registry.readScopeOf(table)) || !isIn(audience, ctx.member) || !canSeeNow(ctx, table, thingId))
    return false;
  // A guest may have written it, and a refusal cannot be marked as from outside.
  if (ctx.connection && hasGuest(ctx, audience)) return false;
  return audience === 'room' || change.audience !== 'room';
}
