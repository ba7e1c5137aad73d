import { type Activity, SELECT_ACTIVITY, visibleTo } from '../../engine/activity.ts';
import { findApprovals } from '../../engine/approvals.ts';
import type { Context } from '../../engine/context.ts';
import { activityRecord } from './actions/list-activity.ts';
import { approvalRecord } from './approval-record.ts';

const NO_LIMIT = -1;

export function exportAgents(ctx: Context): object {
  const { sql, values } = visibleTo(ctx);
  const connections = ctx.store.all<{ scopes: string | null; autoApprove: string }>(
    `SELECT id, kind, name, scopes, autonomy, autoApprove, rate, createdAt, expiresAt, revokedAt, lastUsedAt
     FROM connections WHERE memberId = ?`,
    ctx.member.id,
  );
  const activity = ctx.store.all<Activity>(`${SELECT_ACTIVITY} WHERE ${sql} AND a.isRead = 0 ORDER BY a.id`, ...values);
  return {
    connections: connections.map((row) => ({
      ...row,
      scopes: JSON.parse(row.scopes ?? 'null'),
      autoApprove: JSON.parse(row.autoApprove),
    })),
    activity: activity.map((item) => ({ ...activityRecord(item), by: item.by, viaAi: item.viaAi ?? undefined })),
    approvals: findApprovals(ctx, undefined, NO_LIMIT).map((approval) => approvalRecord(ctx, approval)),
  };
}
