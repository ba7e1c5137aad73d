import type { Row, RowChange } from '../../store/capture.ts';
import type { Context } from '../context.ts';
import type { Audience, PartTable, ThingTable } from '../table.ts';
import type { ThingChange } from './change-set.ts';
import type { Touched } from './effect.ts';

export function isIn(audience: Audience, member: Context['member']): boolean {
  return audience === 'room' ? member.role !== 'guest' : audience.includes(member.id);
}

export function audienceNow(ctx: Context, { audience }: ThingTable, row: Row): Audience {
  if (audience === 'room') return audience;
  if (audience === 'owner') return [Number(row.memberId)];
  if (typeof audience === 'function') return audience(row, ctx);
  return isRooms(audience, row) ? 'room' : membersIn(ctx, audience.membersIn, row);
}

function isRooms({ roomIf }: { roomIf?: string }, row: Row): boolean {
  return roomIf !== undefined && row[roomIf] === 1;
}

/** Neither a child nor someone who has left sees anything. */
const SIGNS_IN = 'NOT m.removed AND NOT m.child';

function membersIn(ctx: Context, partTable: string, row: Row): number[] {
  const { name, partOf } = ctx.registry.table(partTable) as PartTable;
  return ctx.store.values<number>(
    `SELECT m.id FROM ${name} p CROSS JOIN members m ON m.id = p.memberId WHERE p.${partOf.column} = ? AND ${SIGNS_IN}`,
    Number(row.id),
  );
}

/** Who could see a thing before these changes to it, and who can after. Adding or removing it alters neither. */
export function audiencesOf(ctx: Context, table: ThingTable, row: Row, rows: RowChange[]): Touched['audience'] {
  const own = rows[0]?.table === table.name ? rows[0] : undefined;
  const after = audienceNow(ctx, table, row);
  if (own && !own.before) return { before: after, after };
  const { audience } = table;
  if (typeof audience !== 'object') return { before: own?.before ? audienceNow(ctx, table, own.before) : after, after };

  if (isRooms(audience, own?.before ?? row)) return { before: 'room', after };
  const members = new Set(after === 'room' ? membersIn(ctx, audience.membersIn, row) : after);
  for (const change of rows.filter((part) => part.table === audience.membersIn)) {
    if (change.before) members.add(Number(change.before.memberId));
    else members.delete(Number(change.after?.memberId));
  }
  const before = [...members].filter(
    (id) => !ctx.store.value(`SELECT NOT (${SIGNS_IN}) FROM members m WHERE id = ?`, id),
  );
  return { before, after: own && !own.after ? before : after };
}

/** A new thing that was split off another, as if its readers had been that one's. Any other thing as it is. */
export function withEarlierReaders(thing: Touched, things: Touched[]): Touched {
  const { table, verb, row, audience } = thing;
  const id = verb === 'added' && table.splitFrom && row[table.splitFrom];
  const origin = id && things.find((other) => other.table === table && other.id === id);
  return origin
    ? { ...thing, audience: { ...audience, before: withEarlierReaders(origin, things).audience.before } }
    : thing;
}

/** The other members who could or can see a thing that is not the whole room's. */
export function othersReached({ member }: Context, things: Touched[]): number[] {
  const ids = things.flatMap(({ audience: { before, after } }) => [before, after].filter((one) => one !== 'room'));
  return [...new Set(ids.flat())].filter((id) => id !== member.id);
}

export function isShared({ audience }: Touched): boolean {
  return audience.before === 'room' && audience.after === 'room';
}

export function isGuest({ store }: Context, memberId: number): boolean {
  return store.value('SELECT role FROM members WHERE id = ?', memberId) === 'guest';
}

/** Whether a guest other than the member is among them. */
export function hasGuest(ctx: Context, audience: Audience): boolean {
  return audience !== 'room' && audience.some((id) => id !== ctx.member.id && isGuest(ctx, id));
}

export function includes(outer: Audience, inner: Audience): boolean {
  return outer === 'room' || (inner !== 'room' && inner.every((id) => outer.includes(id)));
}

export function losesReader({ audience }: Touched): boolean {
  return !includes(audience.after, audience.before);
}

/** Who may read a change. What is written as someone else loses sight of a thing is not theirs, even once they see it again. */
export function readersOf(ctx: Context, { audience: { before, after } }: Touched): Audience {
  if (after === 'room') return before;
  const me = ctx.member.id;
  if (before !== 'room') return before.filter((id) => id === me || after.includes(id));
  return [...new Set([me, ...after.filter((id) => !hasGuest(ctx, [id]))])];
}

export function gainsReader({ audience }: Touched): boolean {
  return !includes(audience.before, audience.after);
}

/** Whether it was the member's alone, and no longer is. */
export function isDisclosed({ member }: Context, { audience: { before, after } }: Touched): boolean {
  return includes([member.id], before) && !includes([member.id], after);
}

/** Whether the member can see the thing as it is now. One that is gone has no other readers than it had. */
export function canSeeNow(ctx: Context, table: ThingTable, id: number): boolean {
  if (table.audience === 'room') return isIn('room', ctx.member);
  const row = ctx.store.find(table.name, { id });
  return !row || isIn(audienceNow(ctx, table, row), ctx.member);
}

export function isStillVisible(ctx: Context, { untracked, thing, thingId }: ThingChange): boolean {
  return untracked !== undefined || canSeeNow(ctx, ctx.registry.thingTable(thing), thingId);
}
