import { revokeConnection } from './connections.ts';
import type { Context } from './context.ts';

function ownedTables({ registry }: Context): string[] {
  return registry.tables
    .filter((table) => 'audience' in table && table.audience === 'owner')
    .map((table) => table.name);
}

export function hasPrivateData(ctx: Context, memberId: number): boolean {
  return (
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
  store.scrub();
}

/** Within an action's `finish`: erases the room, from which every other row hangs. */
export function eraseRoom({ store, room }: Context): void {
  store.delete('rooms', { id: room.id });
  store.scrub();
}
