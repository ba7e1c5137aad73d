import Database from 'better-sqlite3';
import type { Row, RowChange } from '../../store/capture.ts';
import type { Context } from '../context.ts';
import type { Table } from '../table.ts';
import { checkDependent, checkNewerWork, conflictIn, missingParent, UndoConflict } from './conflicts.ts';
import { type StoredChange, standingChanges } from './history.ts';
import {
  columnsOfField,
  imageOf,
  isDelete,
  isInsert,
  isReversible,
  keyOf,
  knownOf,
  pick,
  type RowDiff,
  rowId,
  thingOf,
  writtenFields,
} from './rows.ts';

/** The changes that could not be undone, each with the reason. */
export type Conflicts = Map<StoredChange, UndoConflict>;

interface Plan {
  change: StoredChange;
  later: StoredChange[];
}

interface Step extends Plan {
  diff: RowDiff;
  table: Table;
}

/**
 * Puts back what these changes, each to another thing, wrote. A thing with a conflict is left whole as it is.
 * `hasLaterEdits` says whether any that was put back has later changes, which stay. `mergedIds` are the ids of later
 * changes that these include.
 */
export function restore(
  ctx: Context,
  changes: StoredChange[],
  mergedIds = new Set<number>(),
): { conflicts: Conflicts; hasLaterEdits: boolean } {
  const conflicts: Conflicts = new Map();
  let plans = changes.map((change) => ({
    change,
    later: standingChanges(ctx, change.thing, change.thingId, { after: change.id }).filter(
      ({ id }) => !mergedIds.has(id),
    ),
  }));
  for (const { change, later } of plans) attempt(conflicts, change, () => checkNewerWork(ctx, change, later));
  // Leaving one thing can put another in conflict, as an entry does that keeps its new category.
  for (let known = -1; known < conflicts.size; ) {
    known = conflicts.size;
    plans = plans.filter(({ change }) => !conflicts.has(change));
    ctx.store.savepoint(
      () => apply(ctx, plans, conflicts),
      () => conflicts.size === known,
    );
  }
  return { conflicts, hasLaterEdits: plans.some(({ later }) => later.some(({ verb }) => verb !== 'kept')) };
}

function attempt<T>(conflicts: Conflicts, change: StoredChange, work: () => T): T | undefined {
  try {
    return conflicts.has(change) ? undefined : work();
  } catch (error) {
    if (!(error instanceof UndoConflict)) throw error;
    conflicts.set(change, error);
    return undefined;
  }
}

function apply(ctx: Context, plans: Plan[], conflicts: Conflicts): void {
  const { registry } = ctx;
  const afterUndo = plans.map(({ change, later }) =>
    attempt(conflicts, change, () => registry.thingTable(change.thing).beforeUndo?.(ctx, change, later)),
  );
  const steps = inWorkableOrder(ctx, plans);
  if (plans.length > 1) for (const step of steps) freeUniqueColumns(ctx, step);
  const made = inRuns(steps).flatMap(
    (run) => deleteAtOnce(ctx, run) ?? run.map((step) => attempt(conflicts, step.change, () => reverse(ctx, step))),
  );

  for (const [index, { change, table }] of steps.entries()) {
    const written = made[index];
    if (written) attempt(conflicts, change, () => table.checkUndo?.(ctx, written));
  }
  for (const [index, { change }] of plans.entries()) {
    attempt(conflicts, change, () => {
      if (change.verb !== 'added') deriveAgain(ctx, change);
      afterUndo[index]?.();
    });
  }
}

/** Rows that nothing refers to go first, to free their keys. Rows that others refer to come back first and go last. */
function inWorkableOrder({ registry, store }: Context, plans: Plan[]): Step[] {
  const { tables } = registry;
  const referred = new Set(tables.flatMap(({ name }) => store.capture.shape(name).parents.map(({ table }) => table)));
  const rank = ({ diff, table }: Step): number => {
    const place = tables.indexOf(table) / tables.length;
    if (isInsert(diff)) return referred.has(table.name) ? 4 - place : place;
    return isDelete(diff) ? 1 + place : 2;
  };
  return plans
    .flatMap((plan) =>
      plan.change.rows.filter(isReversible).map((diff) => ({ diff, table: registry.table(diff.table), ...plan })),
    )
    .sort((a, b) => rank(a) - rank(b));
}

/** Each step by itself, but for neighbours that delete from one table. */
function inRuns(steps: Step[]): Step[][] {
  const runs: Step[][] = [];
  for (const step of steps) {
    const run = runs.at(-1);
    if (run?.[0]?.table === step.table && isInsert(run[0].diff) && isInsert(step.diff)) run.push(step);
    else runs.push([step]);
  }
  return runs;
}

/**
 * Deletes a run's rows in one statement, since SQLite journals pages anew for each. Gives what each step wrote. It does
 * nothing if another row depends on any of them: only single steps can tell which.
 */
function deleteAtOnce(ctx: Context, run: Step[]): (RowChange | undefined)[] | undefined {
  const { store, trace } = ctx;
  const table = run[1]?.table.name;
  if (!table) return undefined;
  const keys = run.map(({ diff }) => keyOf(ctx, table, knownOf(diff)));
  const remove = (): (RowChange | undefined)[] | undefined => {
    const start = trace.changeSet.length;
    store.deleteAll(table, keys);
    const written = trace.changeSet.slice(start);
    const byRow = new Map(written.map((change) => [rowId(ctx, change.table, imageOf(change)), change]));
    const made = keys.map((key) => byRow.get(rowId(ctx, table, key)));
    return made.filter(Boolean).length === written.length ? made : undefined;
  };
  try {
    return store.savepoint(remove, Boolean);
  } catch (error) {
    if (!breaksConstraint(error)) throw error;
    return undefined;
  }
}

function breaksConstraint(error: unknown): boolean {
  return error instanceof Database.SqliteError && error.code.startsWith('SQLITE_CONSTRAINT');
}

/** Two things may have swapped names, or one may have taken the name of another that was deleted. */
function freeUniqueColumns(ctx: Context, { diff, table }: Step): void {
  const unique = ctx.store.capture.shape(table.name).unique.filter((column) => table.derived?.[column]);
  if (unique.length === 0 || isDelete(diff)) return;
  const key = keyOf(ctx, table.name, knownOf(diff));
  ctx.store.update(table.name, key, Object.fromEntries(unique.map((column) => [column, `\n${key.id}`])));
}

function derivedColumns(ctx: Context, { derived = {} }: Table, row: Row): Row {
  return Object.fromEntries(Object.entries(derived).map(([column, derive]) => [column, derive(row, ctx)]));
}

/** Again once its parts are back, since it may be derived from them too. */
function deriveAgain(ctx: Context, { thing, thingId, rows }: StoredChange): void {
  const table = ctx.registry.table(thing);
  const row = table.derived && rows.length > 1 && ctx.store.find(thing, { id: thingId });
  if (row) ctx.store.update(thing, thingId, derivedColumns(ctx, table, row));
}

function reverse(ctx: Context, step: Step): RowChange | undefined {
  const { store, trace } = ctx;
  const { change, diff, table } = step;
  const key = keyOf(ctx, table.name, knownOf(diff));
  const start = trace.changeSet.length;
  try {
    if (isInsert(diff)) store.delete(table.name, key);
    else write(ctx, step, key);
  } catch (error) {
    if (!breaksConstraint(error)) throw error;
    const { thing } = ctx.registry.thingTable(table.name);
    throw new UndoConflict(
      isInsert(diff)
        ? `Something added since needs this ${thing}.`
        : `Another ${thing} has taken its name or place since.`,
    );
  }
  // A cascade is captured before its cause.
  const written = trace.changeSet.slice(start);
  for (const taken of written.slice(0, -1)) checkDependent(ctx, change, taken.table, imageOf(taken));
  return written.at(-1);
}

function write(ctx: Context, { change, later, diff, table }: Step, key: Row): void {
  const { store } = ctx;
  const before = diff.before as Row;
  const present = diff.after && store.find(table.name, key);
  const columns = present
    ? restoredColumns(ctx, diff, later.length > 0)
    : pick(before, store.capture.shape(table.name).columns);
  const gone = missingParent(ctx, table.name, columns);
  if (gone) {
    const isThing = ctx.registry.tables.some((one) => one.name === gone.table && 'thing' in one);
    const { table: holder, id } = isThing ? thingOf(ctx, gone.table, gone) : thingOf(ctx, table.name, knownOf(diff));
    throw conflictIn(ctx, change, holder.name, id);
  }
  const derived = derivedColumns(ctx, table, { ...present, ...columns });
  if (present) store.update(table.name, key, { ...columns, ...derived });
  else store.insert(table.name, { ...columns, ...derived });
}

/** Bookkeeping speaks of the latest edit, so it goes back only if this change was that. */
function restoredColumns(ctx: Context, diff: RowDiff, hasLater: boolean): Row {
  const before = diff.before as Row;
  if (!hasLater) return before;
  const table = ctx.registry.table(diff.table);
  const columns = writtenFields(ctx, diff).flatMap((key) => columnsOfField(table, key));
  return pick(
    before,
    columns.filter((column) => column in before),
  );
}
