import type { MemberRow } from '../../domain/members.ts';
import { humanAdmins } from '../../domain/members.ts';
import type { Room } from '../../engine/access/actor.ts';
import { UndoConflict } from '../../engine/changes/conflicts.ts';
import type { Context } from '../../engine/context.ts';
import { defineThing, flagField } from '../../engine/table.ts';
import { fold } from '../../lib/text/folding.ts';
import { describeReminders } from '../../lib/time/formatting.ts';
import type { RowChange } from '../../store/capture.ts';

type RoomRow = Omit<Room, 'features'> & {
  features: string;
  viaAi: string | null;
  home: string | null;
  homeLat: number | null;
  homeLon: number | null;
};

/** Whether the room would still have a human admin without this member. */
export function hasOtherAdmin(ctx: Context, memberId: number): boolean {
  return humanAdmins(ctx, ctx.room.id).some(({ id }) => id !== memberId);
}

const featuresOf = (room: RoomRow): string[] => JSON.parse(room.features);

function switchesOff(before: RoomRow, after: RoomRow): boolean {
  return featuresOf(before).some((feature) => !featuresOf(after).includes(feature));
}

const rooms = defineThing<RoomRow>({
  name: 'rooms',
  thing: 'room',
  audience: 'room',
  title: (room) => room.name,
  context: ['name'],
  fields: {
    name: { label: 'Name' },
    emoji: { label: 'Emoji' },
    accent: { label: 'Accent colour' },
    timezone: { label: 'Time zone' },
    currency: { label: 'Currency' },
    home: { label: 'Home', columns: ['home', 'homeLat', 'homeLon'], show: (room) => room.home },
    features: { label: 'Features', show: (room) => featuresOf(room).join(', '), takes: switchesOff },
  },
  mark: 'viaAi',
  // Each of these hides every thing of a kind, or changes what it means.
  waitsAs: ({ before, after }) =>
    before &&
    after &&
    (switchesOff(before, after) || before.timezone !== after.timezone || before.currency !== after.currency)
      ? ['bulk']
      : [],
});

function makesAdmin({ before, after }: RowChange<MemberRow>): boolean {
  return after?.role === 'admin' && before?.role !== 'admin';
}

const members = defineThing<MemberRow & { viaAi: string | null }>({
  name: 'members',
  thing: 'member',
  // Only admins know every guest.
  listedFor: ({ member }, { role }) => role !== 'guest' || member.role === 'admin',
  audience: 'room',
  title: (member) => member.name,
  context: ['name'],
  fields: {
    name: { label: 'Name' },
    role: { label: 'Role' },
    timezone: { label: 'Time zone' },
    aiOnly: flagField('AI only', 'aiOnly'),
    child: flagField('Child', 'child'),
    shareBusy: { label: 'Others see when they are busy', show: ({ shareBusy }) => ['No', 'Yes'][shareBusy ?? -1] },
    remindBefore: {
      label: 'Usual reminder',
      show: ({ remindBefore }) => remindBefore && describeReminders(JSON.parse(remindBefore)),
    },
  },
  derived: { foldedName: (member) => fold(member.name) },
  mark: 'viaAi',
  emphasis: (change) => (makesAdmin(change) ? ` ${change.before ? 'into' : 'as'} an admin` : undefined),
  waitsAs: ({ after }) => (after ? ['security'] : ['security', 'delete']),
  needsPin: makesAdmin,
  cannotUndo: ({ after }) => (after ? undefined : 'Their PIN is not kept.'),
  checkUndo(ctx, change) {
    const { before, after } = change;
    if (!before) return;
    if (before.removed) throw new UndoConflict(`${before.name} has left since.`);
    if (after?.role !== 'admin' && !hasOtherAdmin(ctx, before.id))
      throw new UndoConflict('The room would be left without an admin.');
    if (makesAdmin(change) && !ctx.connection && !ctx.gavePin)
      throw new UndoConflict(`It would make ${before.name} an admin again, which takes your PIN.`);
  },
  beforeUndo({ store }, { verb, thingId: id, rows }) {
    const used =
      'SELECT 1 FROM accounts WHERE memberId = :id AND signedInAt UNION SELECT 1 FROM connections WHERE memberId = :id';
    if (verb === 'added' && store.value(used, { id }))
      throw new UndoConflict(`${rows[0]?.after?.name} has signed in since.`);
    return undefined;
  },
});

const feedback = defineThing<{ category: string; text: string }>({
  name: 'feedback',
  thing: 'feedback note',
  listedFor: () => false,
  audience: 'owner',
  title: (note) => note.category,
  fields: { text: { label: 'Text' } },
});

export const tables = [rooms, members, feedback];
