import { DAY } from '../../lib/time/durations.ts';
import type { RowChange } from '../../store/capture.ts';
import { AGENT_ID, type Agent, agentId } from '../access/actor.ts';
import { belongsTo } from '../changes/conflicts.ts';
import type { Touched } from '../changes/effect.ts';
import { latestChanges, type StoredChange, selectChanges } from '../changes/history.ts';
import { imageOf, isInsert, knownOf, type RowDiff, rowId } from '../changes/rows.ts';
import type { Context } from '../context.ts';

const OWN_FOR = DAY;
/** A thing that has had more changes than this since it was made is nobody's own. */
const MAX_CHANGES_READ = 200;

/**
 * Those of these changes to a thing that are not to the agent's own work: a thing or a part that it added without
 * approval in the last day, and that nobody else has touched.
 */
export function notOwn(ctx: Context & Agent, { table, id, row }: Touched, changes: RowChange[]): RowChange[] {
  if (changes.length === 0) return changes;
  const me = agentId(ctx);
  // Most histories need not be read.
  const takesParts = changes.some((change) => change.table !== table.name);
  const mayBeOwn = takesParts
    ? ctx.trace.undo || findsWork(ctx, WORKED_ON, table.name, id)
    : findsWork(ctx, ADDED, table.name, id);
  if (!mayBeOwn) return changes;
  const history = latestChanges(ctx, table.name, id, MAX_CHANGES_READ);
  const reversedNow = ctx.trace.undo?.reverses.get(`${table.name} ${id}`);
  const stood = (change: StoredChange): boolean =>
    !change.reverses && Boolean(change.undone) === Boolean(reversedNow?.has(change.id));
  const isOwn = (tableName: string, image: typeof row): boolean => {
    const wanted = rowId(ctx, tableName, image);
    const about = ({ rows }: StoredChange): StoredChange['rows'] =>
      rows.filter((diff) => rowId(ctx, diff.table, knownOf(diff)) === wanted);
    const making = history.find((change) => stood(change) && about(change).some(isInsert));
    if (!making || making.agentId !== me || making.approved || making.at <= ctx.now - OWN_FOR) return false;
    if (
      tableName === table.name &&
      (table.isContinuation?.(knownOf(about(making)[0] as RowDiff)) || isUsedByOthers(ctx, making))
    )
      return false;
    const touches = (change: StoredChange): boolean =>
      about(change).length > 0 || change.rows.some((diff) => belongsTo(ctx, diff, { table: tableName, same: image }));
    return !history.some((change) => change.id > making.id && change.agentId !== me && touches(change));
  };
  if (isOwn(table.name, row)) return [];
  return changes.filter((change) => change.table === table.name || !isOwn(change.table, imageOf(change)));
}

const IS_RECENT_WORK = `CROSS JOIN activity a ON a.id = h.activityId CROSS JOIN connections c ON c.id = a.connectionId
  WHERE a.at > :since AND ${AGENT_ID} = :agent`;
const firstChange = (stands: number): string =>
  `(SELECT min(id) FROM changes WHERE thing = :thing AND thingId = :thingId AND stands = ${stands})`;
const ADDED = `SELECT 1 FROM changes h ${IS_RECENT_WORK} AND h.verb = 'added' AND h.id IN (${firstChange(0)}, ${firstChange(1)})`;
const WORKED_ON = `SELECT 1 FROM (SELECT activityId FROM changes WHERE thing = :thing AND thingId = :thingId AND stands = 1
  ORDER BY id DESC LIMIT ${MAX_CHANGES_READ}) h ${IS_RECENT_WORK}`;

/** Whether a query finds work of the agent's on a thing in the last day. */
function findsWork(ctx: Context & Agent, sql: string, thing: string, thingId: number): boolean {
  return ctx.store.value(sql, { thing, thingId, since: ctx.now - OWN_FOR, agent: agentId(ctx) }) === 1;
}

/** Whether someone else has worked on another thing that refers to this one, as a check-in does to its habit. */
function isUsedByOthers(ctx: Context, { id, thing, thingId, agentId: maker }: StoredChange): boolean {
  const { store, registry } = ctx;
  return registry.tables.some((other) => {
    const holder = registry.thingTable(other.name).name;
    const reference = holder !== thing && store.capture.shape(other.name).parents.find(({ table }) => table === thing);
    if (!reference) return false;
    const holders = `SELECT ${'partOf' in other ? other.partOf.column : 'id'} FROM ${other.name} WHERE ${reference.column} = :thingId`;
    const rest = `h.thing = :holder AND h.thingId IN (${holders}) AND h.stands = 1 AND h.id > :id AND ${AGENT_ID} IS NOT :maker LIMIT 1`;
    return selectChanges(ctx, rest, { holder, thingId, id, maker }).length > 0;
  });
}
