import type { Row } from '../../store/capture.ts';
import { limitTo } from '../../store/sql.ts';
import { AGENT_ID } from '../access/actor.ts';
import type { Context, Services } from '../context.ts';
import type { ThingChange } from './change-set.ts';
import type { ChangeGroup } from './describe.ts';
import { isDelete, isReversible } from './rows.ts';

export interface StoredChange extends ThingChange {
  id: number;
  activityId: number;
  /** For a change made by an undo: the ordinary changes that it undid, or that it made stand again. */
  reverses: number[] | null;
  undone: number;
  action: string;
  at: number;
  approved: number;
  memberId: number;
  /** The member's name. */
  by: string;
  /** See `agentId`. Null for a person. */
  agentId: number | null;
  viaAi: string | null;
}

const SELECT = `
  SELECT h.id, h.activityId, h.thing, h.thingId, h.verb, h.audience, h.rows, h.untracked, h.reverses, h.undone,
    a.action, a.at, a.approved, a.memberId, m.name AS "by", ${AGENT_ID} AS agentId, c.name AS viaAi
  FROM changes h CROSS JOIN activity a ON a.id = h.activityId JOIN members m ON m.id = a.memberId
    LEFT JOIN connections c ON c.id = a.connectionId`;

/** The condition, on `h` and taking the member's id and whether they are of the household, for what they could see then. */
export const SEEN_THEN = `h.verb != 'kept'
  AND iif(h.audience IS NULL, :household, :me IN (SELECT value FROM json_each(h.audience)))`;

/** The condition, on `h`, for the changes that an undo would reverse. */
export const TO_UNDO = 'h.reversible AND NOT h.undone';

/** The condition, on `h` and `a` and taking the member's id, for what is theirs to undo: of another's, only the shared part. */
export const MINE_OR_SHARED = '(h.audience IS NULL OR a.memberId = :me)';

export function reader({ member }: Context): Row {
  return { me: member.id, household: Number(member.role !== 'guest') };
}

/** `rest` goes on from WHERE. The change is `h`, its activity `a` and its connection `c`. */
export function selectChanges({ store }: Context, rest: string, values: Row): StoredChange[] {
  return store.all<Record<string, string | null>>(`${SELECT} WHERE ${rest}`, values).map(
    (row) =>
      Object.assign(row, {
        audience: row.audience ? JSON.parse(row.audience) : 'room',
        rows: JSON.parse(String(row.rows)),
        untracked: row.untracked ? JSON.parse(row.untracked) : undefined,
        reverses: row.reverses ? JSON.parse(row.reverses) : null,
      }) as unknown as StoredChange,
  );
}

/** Stores an activity's changes. Returns how many characters that took. */
export function insertChanges({ store, trace }: Context, activityId: number, changes: ThingChange[]): number {
  let size = 0;
  for (const { thing, thingId, verb, audience, rows, untracked } of changes) {
    const json = JSON.stringify(rows);
    size += Buffer.byteLength(json);
    store.run(
      `INSERT INTO changes (activityId, thing, thingId, verb, audience, reversible, reverses, untracked, rows)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      activityId,
      thing,
      thingId,
      verb,
      audience === 'room' ? null : JSON.stringify(audience),
      Number(rows.some(isReversible)),
      trace.undo
        ? JSON.stringify([...(trace.undo.reverses.get(`${thing} ${thingId}`) ?? [])].sort((a, b) => a - b))
        : null,
      untracked ? JSON.stringify(untracked) : null,
      json,
    );
  }
  return size;
}

/** Who made a change, as the reader may know them. A connection's name could give its member away. */
export function authorOf(ctx: Context, { memberId, by, viaAi }: StoredChange): Pick<StoredChange, 'by' | 'viaAi'> {
  const [maskedName] = ctx.registry.features.flatMap((feature) => feature.maskedName?.(ctx, memberId) ?? []);
  return maskedName ? { by: maskedName, viaAi: viaAi && maskedName } : { by, viaAi };
}

export function sameAuthor(a: Pick<StoredChange, 'memberId' | 'agentId'>, b: typeof a): boolean {
  return a.memberId === b.memberId && a.agentId === b.agentId;
}

const OF_THING = 'h.thing = :thing AND h.thingId = :thingId';
const NO_LIMIT = -1;

/** A thing's changes after that one, newest first. A change and its undo cancel out. */
export function standingChanges(
  ctx: Context,
  thing: string,
  thingId: number,
  { after = 0, limit = NO_LIMIT } = {},
): StoredChange[] {
  const rest = `${OF_THING} AND h.stands = 1 AND h.id > :after ORDER BY h.id DESC ${limitTo(':limit')}`;
  return selectChanges(ctx, rest, { thing, thingId, after, limit });
}

/** With every column of the index given, SQLite reads only the newest end of a long history. */
function latestOfThing(where: string): string {
  return `h.id IN (SELECT id FROM changes h WHERE ${OF_THING} AND h.stands IN (0, 1) AND ${where} ORDER BY id DESC ${limitTo(':limit')}) ORDER BY h.id DESC`;
}

/** Newest first, undone or not. */
export function latestChanges(ctx: Context, thing: string, thingId: number, limit: number): StoredChange[] {
  return selectChanges(ctx, latestOfThing('TRUE'), { thing, thingId, limit });
}

/** The changes to a thing that the member could see then, from activities before that one, newest first. */
export function changesSeen(
  ctx: Context,
  thing: string,
  thingId: number,
  limit: number,
  before?: number,
): StoredChange[] {
  const values = { thing, thingId, limit, before: before ?? Number.MAX_SAFE_INTEGER, ...reader(ctx) };
  return selectChanges(ctx, latestOfThing(`h.activityId < :before AND ${SEEN_THEN}`), values);
}

/** An activity's changes that the member could see then, the riskiest first. */
export function changesSeenIn(
  ctx: Context,
  activityId: number,
  limit: number,
  offset: number,
): { changes: StoredChange[]; total: number } {
  const where = `h.activityId = :activityId AND ${SEEN_THEN}`;
  const values = { activityId, ...reader(ctx) };
  const page = `${where} ORDER BY h.id ${limitTo(':limit')} OFFSET :offset`;
  const changes = selectChanges(ctx, page, { limit, offset, ...values });
  const isAll = offset === 0 && changes.length < limit;
  return {
    changes,
    total: isAll ? changes.length : ctx.store.count(`SELECT count(*) FROM changes h WHERE ${where}`, values),
  };
}

/** The same, counted by what was done to which kind of thing. Each change to a member stands by itself. */
export function changeGroupsSeenIn(ctx: Context, activityId: number): ChangeGroup<StoredChange>[] {
  const groups = ctx.store.all<{ id: number; count: number }>(
    `SELECT min(id) AS id, count(*) AS count FROM changes h WHERE h.activityId = :activityId AND ${SEEN_THEN}
     GROUP BY verb, thing, iif(thing = 'members', thingId, 0) ORDER BY 1`,
    { activityId, ...reader(ctx) },
  );
  return groups.flatMap(({ id, count }) => selectChanges(ctx, 'h.id = :id', { id }).map((first) => ({ first, count })));
}

/** The agent that last gave this column of a thing a value, if an agent did. */
export function lastAgentToWrite({ store }: Services, thing: string, thingId: number, column: string): number | null {
  const sql = `SELECT ${AGENT_ID} FROM changes h CROSS JOIN activity a ON a.id = h.activityId
      LEFT JOIN connections c ON c.id = a.connectionId
    WHERE ${OF_THING} AND h.stands = 1 AND h.rows ->> :path IS NOT NULL ORDER BY h.id DESC`;
  return store.value<number>(sql, { thing, thingId, path: `$[0].after.${column}` }) ?? null;
}

/** A row as it was when it was deleted. A part is looked for in the history of `thingId`. */
export function lastImage(ctx: Context, table: string, id: number, thingId: number): Row | undefined {
  const thing = ctx.registry.thingTable(table).name;
  const rest = `${OF_THING} AND EXISTS (SELECT 1 FROM json_each(h.rows)
    WHERE value ->> 'table' = :table AND value ->> '$.before.id' = :id) ORDER BY h.id DESC LIMIT 1`;
  const [change] = selectChanges(ctx, rest, { thing, thingId: thing === table ? id : thingId, table, id });
  return change?.rows.find((diff) => diff.table === table && isDelete(diff) && diff.before?.id === id)?.before;
}
