import type { Row, RowChange, Value } from '../store/capture.ts';
import type { ApprovalKind } from './access/actor.ts';
import type { StoredChange } from './changes/history.ts';
import type { Context } from './context.ts';

/** Who can see a thing: the room's admins and members, or exactly these members. */
export type Audience = 'room' | number[];

type Column<R> = keyof R & string;

/** What a row is put into words with. `ctx` is the reader's. */
export interface View {
  ctx: Context;
  audience: Audience;
  /** A day in the reader's style: ISO 8601 for an agent, which may have to send it back. */
  day(date: string): string;
  /** A row by table and id, even one that has been deleted. Undefined if it has been erased. */
  find<R>(table: string, id: number): R | undefined;
}

/** A value as people read it. Anything empty means "not set". */
export type Shown = string | number | null | undefined | false;

/** Columns that are written, shown and undone as one. */
export interface Field<R = Row> {
  label: string | ((row: R, view: View) => string);
  /** By default, the one column that the field's key names. */
  columns?: Column<R>[];
  /** By default, the value of the first column. It may read the field's columns, the key and the table's `context`. */
  show?(row: R, view: View): Shown;
  /** What people call setting it to this, if they have a better word than "changed": "ticked". */
  verb?(after: R): string | undefined;
  /** It is not worth showing for a row that is added or removed. */
  onlyChanges?: true;
  /** Whether an update loses something. By default it does if it replaces or empties any value. */
  takes?(before: R, after: R, ctx: Context): boolean;
}

/** A column that is declared nowhere here counts as a field of its own, without a label. */
interface Tracked<R> {
  name: string;
  fields: Record<string, Field<R>>;
  /** The columns that its title and labels need, which history keeps beside those that changed. */
  context?: Column<R>[];
  /** Columns that follow from others. History leaves them out, and an undo computes them again. */
  derived?: Record<string, (row: R, ctx: Context) => Value>;
  /** Columns that are about the edits themselves. They take nothing, and never stand in the way of an undo. */
  bookkeeping?: Column<R>[];
  /** The column for "via AI". Without one, a part marks its thing, unless this is false. */
  mark?: Column<R> | false;
  /** As what an agent's change to such a row waits. By default, removing a thing waits as `delete`. */
  waitsAs?(change: RowChange<R>): ApprovalKind[];
  /** Whether a person must give their PIN to approve this. */
  needsPin?(change: RowChange<R>): boolean;
  /** Why such a change could not be taken back, if it could not. */
  cannotUndo?(change: RowChange<R>): string | undefined;
  /** Refuses, once an undo has made this change, if that breaks one of the room's rules. */
  checkUndo?(ctx: Context, change: RowChange<R>): void;
}

/** A table whose rows are things that people know by name. It has an `id` column. */
export interface ThingTable<R = Row> extends Tracked<R> {
  /** What people call one: "entry". */
  thing: string;
  /** What people call one and several, where that depends on the row's `context`: "idea" or "movie". */
  nouns?: { one(row: R): string; many: string };
  /** What people call adding one, if not "added": "sent". */
  addedAs?: string;
  title(row: R, view: View): string;
  /** Its page in the app. */
  path?(row: R): string;
  /** Whether lists of changes show it to this reader, who is in its audience. By default they do. */
  listedFor?(ctx: Context, row: R): boolean;
  /** Whether this update shows the household a thing that was private. To them, that adds it. */
  isSharedBy?(before: Partial<R>, after: Partial<R>): boolean;
  /** What a headline must not leave out: " as an admin". */
  emphasis?(change: RowChange<R>): string | undefined;
  /**
   * `owner` means private to the row's `memberId`, and erased with that member. `membersIn` names the part table
   * whose `memberId`s can see it, unless the flag `roomIf` makes it the room's.
   */
  audience: 'room' | 'owner' | { membersIn: string; roomIf?: Column<R> } | ((row: R, ctx: Context) => Audience);
  /** Whether a new row only carries on an older thing, as a repeat's next one does. It is then no agent's own. */
  isContinuation?(row: R): boolean;
  /** The column that names the thing of which a new row takes over a part. A change of readers counts from that one's. */
  splitFrom?: Column<R>;
  /** Whether its texts came from outside the household, whoever brought them in. */
  isFromOutside?(row: R): boolean;
  /** For small things: how many of them count as one towards an agent's limits. */
  countPer?: number;
  /** Whether it has served its purpose, so that removing it counts towards no limit. */
  isFinished?(row: R): boolean;
  /** An agent that has lately read flagged text may still change it, although other people see it. */
  exemptFromFlagHold?: true;
  /** A new reader gets all that it holds from before, so an agent that adds one waits as `outside`. */
  sharesItsPast?: true;
  /** The scope that reading it takes, where that is not its feature's. */
  readScope?: string;
  /** A second column for "via AI", for who added it. `mark` then speaks only of later changes. */
  addedMark?: Column<R>;
  /** Runs before `change` is undone, with the thing's `later` changes. It may refuse, or return what to run afterwards. */
  beforeUndo?(ctx: Context, change: StoredChange, later: StoredChange[]): (() => void) | undefined;
}

/** A table whose rows are parts of another table's thing, as a rating is of its entry. */
export interface PartTable<R = Row> extends Tracked<R> {
  partOf: { table: string; column: Column<R> };
  /** Adding one, for another member, sends them something. An undo leaves it. */
  isSent?: true;
  /** Adding one to an older thing overrides something of it. */
  addingTakes?: true;
}

export type Table = ThingTable | PartTable;

export function defineThing<R>(table: ThingTable<R>): ThingTable {
  return table as unknown as ThingTable;
}

export function definePart<R>(table: PartTable<R>): PartTable {
  return table as unknown as PartTable;
}

export const takesNothing = (): boolean => false;

/** A column of 0 or 1, shown as "Yes". Only clearing it takes something. */
export function flagField<R>(label: string, column: Column<R>): Field<R> {
  return { label, columns: [column], show: (row) => row[column] === 1 && 'Yes', takes: (row) => row[column] === 1 };
}

/** A flag that puts a thing aside, so that setting it takes something too. */
export function asideField<R>(label: string, column: Column<R>): Field<R> {
  return { ...flagField(label, column), takes: () => true };
}

/** Long text, to which one can append without taking anything. */
export function textField<R>(label: string, column: Column<R>): Field<R> {
  const takes = (before: R, after: R): boolean => !String(after[column] ?? '').startsWith(String(before[column] ?? ''));
  return { label, columns: [column], takes };
}
