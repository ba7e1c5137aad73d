import type { MemberRow } from '../../common/members.ts';
import type { Room } from '../../engine/actor.ts';
import type { Context } from '../../engine/context.ts';
import { defineThing } from '../../engine/table.ts';
import { undoConflict } from '../../engine/undo.ts';

/** Whether the room would still have a human admin without this member. */
export function hasOtherAdmin({ store, room }: Context, memberId: number): boolean {
  const sql = "SELECT 1 FROM members WHERE roomId = ? AND id != ? AND role = 'admin' AND NOT aiOnly AND NOT removed";
  return store.value(sql, room.id, memberId) === 1;
}

const rooms = defineThing<Omit<Room, 'features'> & { features: string }>({
  name: 'rooms',
  thing: 'room',
  audience: 'room',
  title: (room) => room.name,
  fields: (room) => ({
    Name: room.name,
    Emoji: room.emoji,
    'Accent colour': room.accent,
    'Time zone': room.timezone,
    Currency: room.currency,
    Features: JSON.parse(room.features).join(', '),
  }),
});

const members = defineThing<MemberRow>({
  name: 'members',
  thing: 'member',
  audience: 'room',
  title: (member) => member.name,
  fields: (member) => ({
    Name: member.name,
    Role: member.role,
    'Time zone': member.timezone,
    'AI only': member.aiOnly === 1 && 'Yes',
  }),
  checkUndo(ctx, { before, after }) {
    if (!after) return;
    const used =
      'SELECT 1 FROM accounts WHERE memberId = :id AND signedInAt UNION SELECT 1 FROM connections WHERE memberId = :id';
    if (!before && ctx.store.value(used, { id: after.id })) throw undoConflict(`${after.name} has signed in since.`);
    if (before?.role !== 'admin' && !hasOtherAdmin(ctx, after.id))
      throw undoConflict('The room would be left without an admin.');
  },
});

const feedback = defineThing<{ category: string; text: string }>({
  name: 'feedback',
  thing: 'feedback note',
  audience: 'owner',
  title: (note) => note.category,
  fields: (note) => ({ Text: note.text }),
});

export const tables = [rooms, members, feedback];
