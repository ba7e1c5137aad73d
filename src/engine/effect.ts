import type { ChangeSet, Row, RowChange } from '../store/capture.ts';
import type { Context } from './context.ts';
import type { Audience, Fields, Find, ThingTable } from './table.ts';

export interface FieldChange {
  label: string;
  from: string | null;
  to: string | null;
}

/** What happened to one thing, in people's words. */
export interface Change {
  thing: string;
  id: number;
  title: string;
  verb: 'added' | 'changed' | 'removed';
  fields: FieldChange[];
}

export interface Effect {
  changes: Change[];
  /** Of each thing touched, even one whose visible fields stayed the same. */
  audiences: Audience[];
}

interface Touched {
  table: ThingTable;
  id: number;
  own?: RowChange;
  parts: RowChange[];
}

/** The effect of what this call has written so far. */
export function effectOf(ctx: Context): Effect {
  const { trace } = ctx;
  const rows = trace.changeSet.length;
  if (trace.effect?.rows !== rows) trace.effect = { rows, value: describe(ctx, trace.changeSet) };
  return trace.effect.value;
}

/** The summary of an update to `subject`, naming the fields that it has changed. */
export function updateSummary(ctx: Context, subject: string): string {
  const labels = new Set(effectOf(ctx).changes.flatMap((change) => change.fields.map((field) => field.label)));
  const named = [...labels].map((label) => label.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase()));
  return named.length > 0
    ? `Changed ${subject}: ${named.join(', ')}.`
    : `Nothing to change: ${subject} is like that already.`;
}

function describe(ctx: Context, changeSet: ChangeSet): Effect {
  const net = netChanges(ctx, changeSet);
  const find = finder(ctx, net);
  const effect: Effect = { changes: [], audiences: [] };
  const edits: Change[] = [];
  for (const { table, id, own, parts } of byThing(ctx, net.values())) {
    const row = find<Row>(table.name, id);
    const fields = (own ? [own, ...parts] : parts).flatMap((change) => fieldChanges(ctx, change, find));
    const verb = own && !own.before ? 'added' : own && !own.after ? 'removed' : 'changed';
    const change: Change = { thing: table.thing, id, title: table.title(own?.before ?? row, find), verb, fields };
    effect.audiences.push(audienceOf(ctx, table, row));
    if (verb !== 'changed') effect.changes.push(change);
    else if (fields.length > 0) edits.push(change);
  }
  // Deleting a category edits its entries, but it is the deletion that a person must see first.
  effect.changes = effect.changes.concat(edits);
  return effect;
}

function audienceOf(ctx: Context, { audience }: ThingTable, row: Row): Audience {
  if (audience === 'owner') return [Number(row.memberId)];
  return audience === 'room' ? audience : audience(row, ctx);
}

/** The thing that a row is, or is part of. */
export function thingOf(ctx: Context, tableName: string, row: Row): { table: ThingTable; id: number } {
  const table = ctx.registry.table(tableName);
  return { table: ctx.registry.thingTable(tableName), id: Number(row['partOf' in table ? table.partOf.column : 'id']) };
}

export function imageOf(change: RowChange): Row {
  return (change.after ?? change.before) as Row;
}

export function sameRow(a: Row | null, b: Row | null): boolean {
  if (!a || !b) return a === b;
  for (const column in a) if (a[column] !== b[column]) return false;
  return true;
}

/** Each row's first and last image, by table and key, leaving out rows that ended as they began. */
export function netChanges(ctx: Context, changeSet: ChangeSet): Map<string, RowChange> {
  const net = new Map<string, RowChange>();
  for (const change of changeSet) {
    const row = imageOf(change);
    const values = ctx.store.capture.shape(change.table).key.map((column) => row[column]);
    const key = `${change.table} ${values.join('\0')}`;
    const first = net.get(key);
    net.set(key, first ? { ...change, before: first.before } : change);
  }
  for (const [key, change] of net) if (sameRow(change.before, change.after)) net.delete(key);
  return net;
}

function finder(ctx: Context, net: Map<string, RowChange>): Find {
  const found = new Map<string, Row | undefined>();
  return <R>(table: string, id: number): R => {
    const key = `${table} ${id}`;
    const change = net.get(key);
    if (change) return imageOf(change) as R;
    if (!found.has(key)) found.set(key, ctx.store.find(table, { id }));
    return found.get(key) as R;
  };
}

function byThing(ctx: Context, changes: Iterable<RowChange>): Iterable<Touched> {
  const things = new Map<string, Touched>();
  for (const change of changes) {
    const { table, id } = thingOf(ctx, change.table, imageOf(change));
    const key = `${table.name} ${id}`;
    const touched = things.get(key) ?? { table, id, parts: [] };
    things.set(key, touched);
    if (change.table === table.name) touched.own = change;
    else touched.parts.push(change);
  }
  return things.values();
}

function fieldChanges(ctx: Context, { table, before, after }: RowChange, find: Find): FieldChange[] {
  const declared = ctx.registry.table(table);
  const from = before ? declared.fields(before, find, ctx) : {};
  const to = after ? declared.fields(after, find, ctx) : {};
  const changes: FieldChange[] = [];
  for (const label in before && after ? { ...from, ...to } : after ? to : from) {
    const change = { label, from: shown(from[label]), to: shown(to[label]) };
    if (change.from !== change.to) changes.push(change);
  }
  return changes;
}

function shown(value: Fields[string]): string | null {
  return value || value === 0 ? String(value) : null;
}
