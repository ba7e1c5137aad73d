import { z } from 'zod';
import { hasScope, mayRead } from '../engine/access/permissions.ts';
import { audienceNow, hasGuest, isIn } from '../engine/changes/audience.ts';
import { type Describe, nounOf, titleAfter } from '../engine/changes/describe.ts';
import {
  authorOf,
  latestChanges,
  reader,
  SEEN_THEN,
  type StoredChange,
  selectChanges,
} from '../engine/changes/history.ts';
import { isInsert, knownOf } from '../engine/changes/rows.ts';
import type { Context } from '../engine/context.ts';
import type { Audience, ThingTable } from '../engine/table.ts';
import { memoize } from '../lib/memoize.ts';
import { takePaced } from '../lib/pacing.ts';
import { clip } from '../lib/text/wording.ts';
import { isoInstant } from '../lib/time/zones.ts';
import type { Row } from '../store/capture.ts';
import { OTHER_GUESTS } from './members.ts';

const BATCH_SIZE = 50;
const MAX_FIELDS = 20;
const MAX_VALUE_LENGTH = 300;

const DONE = "activity INDEXED BY activity_done WHERE roomId = :room AND isRead = 0 AND outcome = 'done'";
const LATER = `SELECT id FROM ${DONE} AND id > :from ORDER BY id LIMIT ${BATCH_SIZE}`;
const EARLIER = `SELECT id FROM ${DONE} AND id < :from ORDER BY id DESC LIMIT ${BATCH_SIZE}`;
const EARLIER_BY_OTHERS = `SELECT id FROM ${DONE} AND id < :from AND id > :after
  AND (connectionId IS NOT NULL OR memberId != :me) ORDER BY id DESC LIMIT ${BATCH_SIZE}`;
const LAST_BETWEEN = `SELECT id, at FROM ${DONE} AND id > :after AND id <= :until ORDER BY id DESC LIMIT 1`;

function* activityIds({ store, room }: Context, sql: string, start: number, values: Row = {}): Generator<number> {
  for (let from: number | undefined = start; from !== undefined; ) {
    const ids: number[] = store.values<number>(sql, { ...values, room: room.id, from });
    yield* ids;
    from = ids[BATCH_SIZE - 1];
  }
}

/** The ids of the room's activities, newest first, whoever may see them. */
export function activitiesBefore(ctx: Context, before = Number.MAX_SAFE_INTEGER): Generator<number> {
  return activityIds(ctx, EARLIER, before);
}

/** The same back to an activity, without what the member did in person. */
export function othersActivities(ctx: Context, after: number, before = Number.MAX_SAFE_INTEGER): Generator<number> {
  return activityIds(ctx, EARLIER_BY_OTHERS, before, { after, me: ctx.member.id });
}

/** The room's last activity before an instant, or 0. Times rise with ids, so a binary search needs no index of them. */
export function lastActivityBefore({ store, room }: Context, instant: number): number {
  let last = 0;
  for (let after = 0, end = Number.MAX_SAFE_INTEGER, until = end; after < end; until = Math.ceil((after + end) / 2)) {
    const found = store.get<{ id: number; at: number }>(LAST_BETWEEN, { room: room.id, after, until });
    if (found && found.at >= instant) end = found.id - 1;
    else [after, last] = [until, found?.id ?? last];
  }
  return last;
}

/** A cursor is the id of a change. This gives its activity, or an earlier one if it has been erased. */
export function activityAt({ store }: Context, cursor: number): number {
  return store.value<number>('SELECT activityId FROM changes WHERE id <= ? ORDER BY id DESC LIMIT 1', cursor) ?? 0;
}

/** With whom a change shared a thing that the member could not see before, if they are among them. */
function sharedWith({ member }: Context, table: ThingTable, { rows }: StoredChange): Audience | undefined {
  const { before, after } = rows[0] ?? {};
  const { membersIn, roomIf = '' } = typeof table.audience === 'object' ? table.audience : {};
  if (before && after && isIn('room', member) && (table.isSharedBy?.(before, after) ?? after[roomIf] === 1))
    return 'room';
  const joins = rows.some((row) => row.table === membersIn && isInsert(row) && row.after?.memberId === member.id);
  return joins ? [member.id] : undefined;
}

/** The change that shared a thing, as its new readers know it: an addition, with nothing of what it was before. */
function asAddition(ctx: Context, change: StoredChange): StoredChange | undefined {
  const [own] = change.rows;
  const audience = own && sharedWith(ctx, ctx.registry.thingTable(change.thing), change);
  return audience && { ...change, verb: 'added', audience, rows: [{ table: own.table, same: knownOf(own) }] };
}

const candidatesSql = memoize(({ tables }: Context['registry']) => {
  const sharable = tables
    .filter((table) => 'isSharedBy' in table || ('audience' in table && typeof table.audience === 'object'))
    .map(({ name }) => `'${name}'`);
  return `SELECT id, ${SEEN_THEN} AS seen FROM changes h WHERE activityId = :activityId
    AND (seen OR (audience IS NOT NULL AND verb = 'changed' AND thing IN (${sharable}))) ORDER BY id`;
});

/** The ids of an activity's changes that the member could see then, or that shared something with them. */
export function candidatesIn(ctx: Context, activityId: number): number[] {
  return ctx.store
    .all<{ id: number; seen: number }>(candidatesSql(ctx.registry), { activityId, ...reader(ctx) })
    .flatMap(({ id, seen }) => (seen || listedChange(ctx, id) ? id : []));
}

/** A change as the member could see it then, if it belongs in their lists now. */
export function listedChange(ctx: Context, id: number): StoredChange | undefined {
  const { registry, store } = ctx;
  const [stored] = selectChanges(ctx, 'h.id = :id', { id });
  const change = stored && (isIn(stored.audience, ctx.member) ? stored : asAddition(ctx, stored));
  // What leaves no rows, such as a new PIN or an erasure, is a matter between a member and an admin.
  if (!change?.rows[0]) return undefined;
  const table = registry.thingTable(change.thing);
  if (!mayRead(ctx, registry.featureOfTable(table)) || !hasScope(ctx, registry.readScopeOf(table))) return undefined;
  const row = store.find(table.name, { id: change.thingId });
  // A thing may have been made private before it was deleted.
  const isSeen = row
    ? isIn(audienceNow(ctx, table, row), ctx.member)
    : latestChanges(ctx, table.name, change.thingId, 1).every(({ audience }) => isIn(audience, ctx.member));
  return isSeen && (table.listedFor?.(ctx, row ?? knownOf(change.rows[0])) ?? true) ? change : undefined;
}

/** The member's changes after a cursor, oldest first. Whatever is passed over gives undefined, so that the caller can pause. */
export function* changesAfter(ctx: Context, cursor: number, lastActivity = 0): Generator<StoredChange | undefined> {
  for (const activityId of activityIds(ctx, LATER, Math.max(activityAt(ctx, cursor) - 1, lastActivity))) {
    yield undefined;
    for (const id of candidatesIn(ctx, activityId)) if (id > cursor) yield listedChange(ctx, id);
  }
}

/** The same, newest first. */
function* latestListed(ctx: Context): Generator<StoredChange | undefined> {
  for (const activityId of activitiesBefore(ctx)) {
    yield undefined;
    for (const id of candidatesIn(ctx, activityId).reverse()) yield listedChange(ctx, id);
  }
}

/**
 * Where a reader goes on from: their cursor, or else their newest change. A cursor that is none of their changes, as
 * after a backup is restored, is taken back to that, or it would hide all that comes until the ids reach it.
 */
export async function startingCursor(ctx: Context, given = Number.POSITIVE_INFINITY): Promise<number> {
  if (given === 0) return given;
  const sql = 'SELECT a.id FROM changes h CROSS JOIN activity a ON a.id = h.activityId WHERE h.id = ? AND a.roomId = ?';
  const activityId = ctx.store.value<number>(sql, given, ctx.room.id);
  if (activityId !== undefined && candidatesIn(ctx, activityId).includes(given)) return given;
  const [latest] = await takePaced(ctx, latestListed(ctx), 1);
  return Math.min(given, latest?.id ?? 0);
}

/** Whether a guest other than the reader has had a hand in the thing. */
function mayQuoteAGuest(ctx: Context, { thing, thingId, audience, verb }: StoredChange): boolean {
  if (audience === 'room' && thing !== 'members') return false;
  const sql = `SELECT iif(EXISTS (${OTHER_GUESTS}), EXISTS (SELECT 1 FROM changes h CROSS JOIN activity a ON a.id = h.activityId
    WHERE h.thing = :thing AND h.thingId = :thingId AND +a.memberId IN (${OTHER_GUESTS})), FALSE)`;
  return (
    (verb !== 'added' && hasGuest(ctx, audience)) ||
    (thing === 'members' && hasGuest(ctx, [thingId])) ||
    ctx.store.value(sql, { thing, thingId, room: ctx.room.id, me: ctx.member.id }) === 1
  );
}

function cameFromOutside({ registry, store }: Context, { thing, thingId, rows: [own] }: StoredChange): boolean {
  const { isFromOutside } = registry.thingTable(thing);
  return Boolean(own && isFromOutside?.(store.find(thing, { id: thingId }) ?? knownOf(own)));
}

export const changeSchema = z
  .strictObject({
    activityId: z.int(),
    at: z.string(),
    by: z.string(),
    viaAi: z.string().optional(),
    type: z.string(),
    id: z.int(),
    title: z.string(),
    verb: z.enum(['added', 'changed', 'removed']),
    fields: z.array(z.strictObject({ label: z.string(), from: z.string().optional(), to: z.string().optional() })),
    undone: z.literal(true).optional(),
    fromOutside: z.literal(true).optional(),
  })
  .meta({ recordIn: 'type' });

export type ChangeRecord = z.output<typeof changeSchema>;

const short = (text: string | null): string | undefined => (text === null ? undefined : clip(text, MAX_VALUE_LENGTH));

export function changeRecord(ctx: Context, change: StoredChange, describe: Describe): ChangeRecord {
  const { thing, id, verb, fields } = describe(change);
  const title = titleAfter(change, describe);
  const { by, viaAi } = authorOf(ctx, change);
  const noun = nounOf(ctx, change);
  const { records } = ctx.registry.featureOfTable(ctx.registry.thingTable(change.thing));
  return {
    activityId: change.activityId,
    at: isoInstant(change.at),
    by,
    viaAi: viaAi ?? undefined,
    type: records?.[noun] ? noun : thing,
    id,
    title,
    verb,
    fields: fields
      .filter(({ from, to }) => verb === 'changed' || (from ?? to) !== title)
      .slice(0, MAX_FIELDS)
      .map(({ label, from, to }) => ({ label, from: short(from), to: short(to) })),
    undone: change.undone ? true : undefined,
    fromOutside: cameFromOutside(ctx, change) || mayQuoteAGuest(ctx, change) || undefined,
  };
}
