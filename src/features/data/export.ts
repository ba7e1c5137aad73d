import type { Context } from '../../engine/context.ts';
import { mayRead } from '../../engine/permissions.ts';
import { isoInstant } from '../../engine/time.ts';

const iso = (column: string): string => `strftime('%Y-%m-%dT%H:%M:%SZ', ${column} / 1000, 'unixepoch')`;

const CONNECTIONS = `
  SELECT id, kind, name, scopes, autonomy, autoApprove, rate, ${iso('createdAt')} AS createdAt,
    ${iso('expiresAt')} AS expiresAt, ${iso('revokedAt')} AS revokedAt, ${iso('lastUsedAt')} AS lastUsedAt
  FROM connections WHERE memberId = ? ORDER BY id`;

const ACTIVITY = `
  SELECT id, ${iso('at')} AS at, action, outcome, summary, connectionId, ${iso('undoneAt')} AS undoneAt
  FROM activity WHERE roomId = ? AND isRead = 0 AND memberId = ? ORDER BY id`;

function ownConnections({ store, member }: Context): object[] {
  return store.all<{ scopes: string | null; autoApprove: string }>(CONNECTIONS, member.id).map((connection) => ({
    ...connection,
    scopes: JSON.parse(connection.scopes ?? '"all"'),
    autoApprove: JSON.parse(connection.autoApprove),
  }));
}

/** Everything that the member can see, under each feature's name. */
export function accountExport(ctx: Context): object {
  const { store, registry, room, member } = ctx;
  const readable = registry.features.filter((feature) => mayRead(ctx, feature));
  return {
    exportedAt: isoInstant(ctx.now),
    member,
    ...Object.fromEntries(readable.map((feature) => [feature.name, feature.export?.(ctx)])),
    connections: ownConnections(ctx),
    activity: store.all(ACTIVITY, room.id, member.id),
  };
}
