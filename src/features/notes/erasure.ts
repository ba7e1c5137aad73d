import type { Context } from '../../engine/context.ts';

const PRIVATE_NOTES = 'SELECT id FROM notes WHERE roomId = :room AND private AND addedBy = :memberId';

export function hasPrivateNotes({ store, room }: Context, memberId: number): boolean {
  return store.value(PRIVATE_NOTES, { room: room.id, memberId }) !== undefined;
}

export function erasePrivateNotes({ store, room }: Context, memberId: number): void {
  const values = { room: room.id, memberId };
  // The history of one that was shared for a time would otherwise be the room's again.
  store.run(`DELETE FROM changes WHERE thing = 'notes' AND thingId IN (${PRIVATE_NOTES})`, values);
  store.run(`DELETE FROM notes WHERE id IN (${PRIVATE_NOTES})`, values);
  // Also those of private notes that were deleted earlier, whose owner is no longer known.
  store.run(
    `DELETE FROM renamedLinks WHERE roomId = ?
       AND (noteId NOT IN (SELECT id FROM notes) OR targetId NOT IN (SELECT id FROM notes))`,
    room.id,
  );
}
