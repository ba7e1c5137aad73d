import { type Activity, changesOf, selectActivities, visibleTo } from '../../../engine/changes/activity.ts';
import type { Change } from '../../../engine/changes/describe.ts';
import type { Context } from '../../../engine/context.ts';
import { limitTo } from '../../../store/sql.ts';
import type { ListedConnection } from './connection-list.ts';

const THINGS_SHOWN = 5;

export interface FeedItem extends Activity {
  /** The action's title. */
  title: string;
  changes: Change[];
  moreChanges: number;
}

interface Filter {
  limit: number;
  before?: number;
  connection?: ListedConnection;
  /** A connection's reads in place of its changes. */
  reads?: boolean;
}

/** The condition, on `a`, for those of an agent's calls that the viewer may see. It takes the id of the connection. */
function callsOf({ own, kind }: ListedConnection, reads = false): string {
  const sessions = `IN (SELECT id FROM connections
    WHERE kind = 'ai_session' AND memberId = (SELECT memberId FROM connections WHERE id = ?))`;
  const whose = kind === 'ai_session' ? sessions : '= ?';
  return `a.connectionId ${whose} AND a.isRead = ${reads ? 1 : 0}${own ? '' : ' AND a.shared = 1'}`;
}

function latestIds(
  ctx: Context,
  { connection, reads, before = Number.MAX_SAFE_INTEGER }: Filter,
  most: number,
): number[] {
  const { store, room, member } = ctx;
  const latest = (where: string, ...values: number[]): number[] =>
    store.values(
      `SELECT id FROM activity a WHERE ${where} AND id < ? ORDER BY id DESC ${limitTo('?')}`,
      ...values,
      before,
      most,
    );
  if (connection) return latest(callsOf(connection, reads), connection.id);
  const changes = (memberId: number, shared: number): number[] =>
    latest('memberId = ? AND shared = ? AND connectionId IS NOT NULL AND isRead = 0', memberId, shared);
  const members =
    member.role === 'admin' ? store.values<number>('SELECT id FROM members WHERE roomId = ?', room.id) : [member.id];
  return [...changes(member.id, 0), ...members.flatMap((id) => changes(id, 1))].sort((a, b) => b - a).slice(0, most);
}

function feedItem(ctx: Context, activity: Activity): FeedItem {
  const { changes, total, sentence } = changesOf(ctx, activity.id, THINGS_SHOWN);
  return {
    ...activity,
    summary: sentence ?? activity.summary,
    title: ctx.registry.find(activity.action)?.title ?? 'An unknown action',
    changes,
    moreChanges: total - changes.length,
  };
}

/** What the agents that this person may see have done, newest first. */
export function agentsActivity(ctx: Context, filter: Filter): { items: FeedItem[]; nextBefore?: number } {
  const ids = latestIds(ctx, filter, filter.limit + 1);
  const { sql, values } = visibleTo(ctx);
  const shown = ids.slice(0, filter.limit);
  // The plus keeps SQLite from going by the room's index.
  const rest = `a.id IN (SELECT value FROM json_each(?)) AND +(${sql}) ORDER BY a.id DESC`;
  const items = selectActivities(ctx, rest, JSON.stringify(shown), values).map((activity) => feedItem(ctx, activity));
  return { items, nextBefore: ids.length > shown.length ? shown.at(-1) : undefined };
}
