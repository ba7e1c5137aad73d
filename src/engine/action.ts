import type { z } from 'zod';
import type { ApprovalKind, Role } from './access/actor.ts';
import type { Change } from './changes/describe.ts';
import type { Touched } from './changes/effect.ts';
import type { Context } from './context.ts';

export interface Warning {
  code: string;
  /** Fit for a person as written. */
  message: string;
  /** What only an agent needs. */
  hint?: string;
}

export interface Outcome<Result = object> {
  /** Fit for a person as written: no id, field name, action name or ISO date. */
  summary: string;
  /** What only an agent needs: an id, a field to give, what to call next. */
  hint?: string;
  result: Result;
  warnings?: Warning[];
  /** The same answer with fewer rows, for when it is too long for an agent. See `shortenable`. */
  shorter?(): Outcome<Result> | undefined;
}

export interface ChangeOutcome<Result = object> extends Outcome<Result> {
  /** What would happen, where the engine's own wording ("Would add 3 entries.") leaves something out. */
  preview?: string;
  /** Why this particular result cannot be undone, and what to do instead. */
  cannotUndo?: string;
  /**
   * The part that is neither in a dry run nor captured: setting a secret, or erasing. It runs only when the change
   * is for real, and `changes` stands for it in previews.
   */
  finish?: { changes: Change[]; run(): void };
}

interface Declaration<Schema extends z.ZodObject, Prepared, Result> {
  name: string;
  title: string;
  description: string;
  /** Words that people use for it, by which clients and `find_actions` find it. Its title stands in for them. */
  keywords?: string;
  input: Schema;
  /** What it answers with. `ResultMeta` lists what its parts can be marked as. */
  result: z.ZodType<Result>;
  /** Valid input for the demo room, shown in the reference and run by the tests. Id fields can hold any id. */
  example: z.input<Schema>;
  scope: string;
  /** The least role that can ever call it. `run` asks for more with `requireRole`. */
  role: Role;
  /** A lower role that is enough for a person, though not for their agent. */
  personRole?: Role;
  /** Overrides what MCP clients are told, where the rest of the declaration implies otherwise. */
  hints?: { destructive?: boolean; idempotent?: boolean; openWorld?: boolean; consequential?: boolean };
  /** Does what is slow or depends on the moment of asking. Runs once, writes nothing, and returns plain JSON. */
  prepare?(ctx: Context, input: z.output<Schema>): Prepared | Promise<Prepared>;
}

interface ReadDeclaration<Schema extends z.ZodObject, Prepared, Result> extends Declaration<Schema, Prepared, Result> {
  run(ctx: Context, input: NoInfer<Prepared>): Outcome<Result>;
}

interface ChangeDeclaration<Schema extends z.ZodObject, Prepared, Result>
  extends Declaration<Schema, Prepared, Result> {
  /** The kinds as which an agent's call waits whatever its effect. `never` is exempt even from the connection's autonomy. */
  approval: ApprovalKind[] | 'always' | 'never';
  undo: Undo;
  /** Calling it twice would make two, so an identical call within a minute counts as a retry. */
  creates?: true;
  /** False keeps it out of a batch, although it can be undone. */
  batchable?: false;
  run(ctx: Context, input: NoInfer<Prepared>): ChangeOutcome<Result>;
}

export type ReadAction<Result = object> = ReadDeclaration<z.ZodObject, unknown, Result> & { readOnly: true };
export type ChangeAction<Result = object> = ChangeDeclaration<z.ZodObject, unknown, Result> & { readOnly: false };
export type Action<Result = object> = ReadAction<Result> | ChangeAction<Result>;

/** Undoes an action's changes. `restore` puts the records back, and gives the things that it has touched. */
export type UndoHandler = (ctx: Context, restore: () => Touched[]) => void;

export type Undo = UndoHandler | { whyNot: string };

export const restoreRecords: UndoHandler = (_ctx, restore) => void restore();

export function cannotUndo(whyNot: string): Undo {
  return { whyNot };
}

export function defineRead<Schema extends z.ZodObject, Result extends object, Prepared = z.output<Schema>>(
  declaration: ReadDeclaration<Schema, Prepared, Result>,
): ReadAction<Result> {
  return { ...declaration, readOnly: true } as ReadAction<Result>;
}

export function defineAction<Schema extends z.ZodObject, Result extends object, Prepared = z.output<Schema>>(
  declaration: ChangeDeclaration<Schema, Prepared, Result>,
): ChangeAction<Result> {
  return { ...declaration, readOnly: false } as ChangeAction<Result>;
}

/** An outcome made from rows, which the engine makes again from fewer if an agent's reply would be too long. */
export function shortenable<Item, Result>(rows: Item[], outcome: (rows: Item[]) => Outcome<Result>): Outcome<Result> {
  const whole = outcome(rows);
  const shorter = (): Outcome<Result> => shortenable(rows.slice(0, Math.floor(rows.length * 0.8)), outcome);
  // V8 puts a function that is written into a property in the old generation, from where it would keep the rows alive.
  if (rows.length > 1) whole.shorter = shorter;
  return whole;
}
