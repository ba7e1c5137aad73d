import { revokeConnection } from './connections.ts';
import type { Context } from './context.ts';

function ownedTables({ registry }: Context): string[] {
  return registry.tables
    .filter((table) => 'audience' in table && table.audience === 'owner')
    .map((table) => table.name);
}

export function hasPrivateData(ctx: Context, memberId: number): boolean {
  // What has been deleted, or has only been asked for, can still be read in the log.
  const logged =
    "SELECT 1 FROM activity WHERE roomId = ? AND memberId = ? AND isRead = 0 AND NOT shared AND outcome IN ('done', 'dry_run', 'pending_approval')";
  return (
    ctx.store.value(logged, ctx.room.id, memberId) === 1 ||
    ownedTables(ctx).some((table) => ctx.store.find(table, { memberId })) ||
    ctx.registry.features.some((feature) => feature.hasPrivate?.(ctx, memberId))
  );
}

/** Within an action's `finish`: erases a member's credentials and all that is private to them. */
export function erasePrivateData(ctx: Context, memberId: number): void {
  const { store, room } = ctx;
  for (const feature of ctx.registry.features) {
    feature.revokeCredentials?.(ctx, memberId);
    feature.erase?.(ctx, memberId);
  }
  for (const id of store.values<number>('SELECT id FROM connections WHERE memberId = ?', memberId))
    revokeConnection(ctx, id);
  for (const table of [...ownedTables(ctx).reverse(), 'pins', 'sessions', 'notifications'])
    store.delete(table, { memberId });
  store.delete('approvals', { roomId: room.id, memberId });
  store.run(
    "DELETE FROM activity WHERE roomId = ? AND memberId = ? AND (isRead OR NOT shared OR outcome != 'done')",
    room.id,
    memberId,
  );
  store.run(
    'DELETE FROM notifications WHERE memberId IN (SELECT id FROM members WHERE roomId = ?) AND fromMemberId = ?',
    room.id,
    memberId,
  );
  // Flagged text that another member's agent was handed may be this member's message.
  const gone = '(The text was erased when a member left.)';
  store.run(
    'UPDATE connections SET flaggedText = ? WHERE flaggedText IS NOT NULL AND memberId IN (SELECT id FROM members WHERE roomId = ?)',
    gone,
    room.id,
  );
  store.run('UPDATE approvals SET flaggedText = ? WHERE flaggedText IS NOT NULL AND roomId = ?', gone, room.id);
  store.scrub();
}

export interface Traces {
  thing: string;
  ids: number[];
  /** The keys under which a result holds such a thing. */
  keys: string[];
  /** The actions whose summaries may quote one. */
  actions: string[];
}

/**
 * Within a feature's `erase`: removes what the other members' activity, approvals and stored replies still say of
 * things that are being erased.
 */
export function eraseTraces({ store, room }: Context, { thing, ids, keys, actions }: Traces): void {
  if (ids.length === 0) return;
  const given = { roomId: room.id, thing, ids: JSON.stringify(ids), keys: JSON.stringify(keys) };
  const erased = 'IN (SELECT value FROM json_each(:ids))';
  const replyHoldsOne = `EXISTS (SELECT 1 FROM json_tree(reply) node WHERE node.type = 'object'
    AND node.key IN (SELECT value FROM json_each(:keys)) AND node.value ->> 'id' ${erased})`;
  // The id of a thing that a preview adds is provisional, and may since have gone to another.
  const previewHoldsOne = `EXISTS (SELECT 1 FROM json_each(preview, '$.changes') change
    WHERE change.value ->> 'thing' = :thing AND change.value ->> 'verb' != 'added' AND change.value ->> 'id' ${erased})`;
  const approvals = `SELECT id FROM approvals WHERE roomId = :roomId AND (${previewHoldsOne} OR ${replyHoldsOne})`;
  store.run(
    `DELETE FROM retries WHERE connectionId IN
       (SELECT c.id FROM connections c JOIN members m ON m.id = c.memberId WHERE m.roomId = :roomId)
     AND (${replyHoldsOne} OR approvalId IN (${approvals}))`,
    given,
  );
  store.run(
    `DELETE FROM notifications WHERE memberId IN (SELECT id FROM members WHERE roomId = :roomId)
    AND url IN (SELECT '/approvals/' || id FROM (${approvals}))`,
    given,
  );
  // A call that changed nothing has no history that says what it was about.
  store.run(
    `UPDATE activity SET summary = NULL WHERE roomId = :roomId AND changeSet IS NULL
    AND action IN (SELECT value FROM json_each(:actions))`,
    { roomId: room.id, actions: JSON.stringify(actions) },
  );
  store.run(`DELETE FROM approvals WHERE id IN (${approvals})`, given);
  store.run(
    `DELETE FROM activity WHERE id IN (SELECT activityId FROM history WHERE thing = :thing AND thingId ${erased})`,
    given,
  );
}

/** Within an action's `finish`: erases the room, from which every other row hangs. */
export function eraseRoom({ store, room }: Context): void {
  store.delete('rooms', { id: room.id });
  store.scrub();
}
