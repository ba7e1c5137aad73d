import { humanAdmins } from '../../domain/members.ts';
import { notify } from '../../domain/notifications.ts';
import { inBatch, inBatches } from '../../domain/scan.ts';
import { type ApprovalState, approvalPath, lookUpApproval } from '../../engine/approvals/requests.ts';
import type { Context, Services } from '../../engine/context.ts';
import { DAY } from '../../lib/time/durations.ts';
import { isoInstant } from '../../lib/time/zones.ts';
import { limitTo } from '../../store/sql.ts';

const KEPT_FOR = 90 * DAY;
const ASKS = 'asks for approval.';

export interface InboxItem {
  id: number;
  text: string;
  url: string;
  at: number;
  readAt: number | null;
  /** What became of the request that it is about. */
  outcome?: Exclude<ApprovalState, 'pending'> | 'undone' | 'closed';
}

export function countUnread({ store, member }: Context): number {
  return store.count('SELECT count(*) FROM notifications WHERE memberId = ? AND readAt IS NULL', member.id);
}

/** Newest first. */
export function inboxOf(ctx: Context, limit: number, offset = 0): { items: InboxItem[]; total: number } {
  const { store, member } = ctx;
  const ids = `SELECT id FROM notifications WHERE memberId = ? ORDER BY id DESC ${limitTo('?')} OFFSET ?`;
  const sql = `SELECT id, text, url, at, readAt FROM notifications WHERE id IN (${ids}) ORDER BY id DESC`;
  return {
    items: store.all<InboxItem>(sql, member.id, limit, offset).map((item) => withOutcome(ctx, item)),
    total: store.count('SELECT count(*) FROM notifications WHERE memberId = ?', member.id),
  };
}

export function* exportInbox({ store, member }: Context): Generator<object[]> {
  const ids = store.values<number>('SELECT id FROM notifications WHERE memberId = ? ORDER BY id DESC', member.id);
  const sql = `SELECT text, at FROM notifications WHERE ${inBatch('id')} ORDER BY id DESC`;
  for (const { text, at } of inBatches<InboxItem>(store, ids, sql)) yield [{ text, at: isoInstant(at) }];
}

export async function markRead({ store, member, now }: Context, shown: InboxItem[]): Promise<void> {
  const unread = shown.filter((item) => item.readAt === null);
  if (unread.length === 0) return;
  await store.write(() => {
    for (const { id } of unread) store.update('notifications', { id, memberId: member.id }, { readAt: now });
  });
}

/** A line that asked for approval, as its request stands now. */
function withOutcome(ctx: Context, item: InboxItem): InboxItem {
  const id = Number(item.url.split('/').at(-1));
  if (item.url !== approvalPath(id)) return item;
  const approval = lookUpApproval(ctx, id);
  if (approval?.status === 'pending') return item;
  const outcome = approval ? (approval.undone ? 'undone' : approval.status) : 'closed';
  return { ...item, text: item.text.replace(ASKS, 'asked:'), outcome };
}

/** An AI-only member decides nothing, so the admins hear of what they may decide in its place. */
export function announceApproval(ctx: Context, approval: { id: number; summary: string; shared: boolean }): void {
  const { room, member, connection } = ctx;
  const others = member.aiOnly && approval.shared ? humanAdmins(ctx, room.id).map(({ id }) => id) : [];
  for (const memberId of [member.id, ...others]) {
    notify(ctx, memberId, {
      text: `${connection?.name ?? member.name} ${ASKS} ${approval.summary}`,
      url: approvalPath(approval.id),
      fromMemberId: member.id,
    });
  }
}

/** Ids grow with time, so the first row tells whether there is anything to do. */
export async function forgetOldNotifications({ store, clock }: Services): Promise<void> {
  const since = clock() - KEPT_FOR;
  if ((store.value<number>('SELECT at FROM notifications ORDER BY id LIMIT 1') ?? since) >= since) return;
  const firstKept = 'SELECT id FROM notifications WHERE at >= ? ORDER BY id LIMIT 1';
  await store.write(() => store.run(`DELETE FROM notifications WHERE id < ifnull((${firstKept}), 9e18)`, since));
}
