import type { Row, RowChange } from '../store/capture.ts';
import type { Context } from './context.ts';

/** Who can see a thing: the room's admins and members, or exactly these members. */
export type Audience = 'room' | number[];

/** A row by table and id, even one that the change being described has deleted. */
export type Find = <R>(table: string, id: number) => R;

/** Labels with values as people read them. A label without a value is left out. */
export type Fields = Record<string, string | number | null | undefined | false>;

interface Tracked<R> {
  name: string;
  /** Everything about the row that a person would want to see change. No timestamps, and no ids. */
  fields(row: R, find: Find, ctx: Context): Fields;
  /** Refuses an undo that is about to reverse `change`, if that would break one of the room's rules. */
  checkUndo?(ctx: Context, change: RowChange<R>): void;
}

/** A table whose rows are things that people know by name. It has an `id` column. */
export interface ThingTable<R = Row> extends Tracked<R> {
  /** What people call one: "entry". */
  thing: string;
  title(row: R, find: Find): string;
  /** `owner` means private to the row's `memberId`, and erased with that member. */
  audience: 'room' | 'owner' | ((row: R, ctx: Context) => Audience);
}

/** A table whose rows are parts of another table's thing, as a rating is of its entry. */
export interface PartTable<R = Row> extends Tracked<R> {
  partOf: { table: string; column: keyof R & string };
}

export type Table = ThingTable | PartTable;

export function defineThing<R>(table: ThingTable<R>): ThingTable {
  return table as unknown as ThingTable;
}

export function definePart<R>(table: PartTable<R>): PartTable {
  return table as unknown as PartTable;
}
