import { z } from 'zod';
import { saltOf } from '../../../auth/pins.ts';
import { derivedCode } from '../../../auth/secrets.ts';
import { visibleMembers } from '../../../domain/members.ts';
import { notify } from '../../../domain/notifications.ts';
import { roomRecord, roomSchema } from '../../../domain/room.ts';
import { cannotUndo, defineAction } from '../../../engine/action.ts';

export const replaceRoomCode = defineAction({
  name: 'replace_room_code',
  keywords: 'new sign-in code',
  title: 'Replace the room code',
  description:
    'Gives the room a new code, so that the old one can neither sign in nor lock it. Sign-ins and keys go on.',
  input: z.strictObject({}),
  result: z.strictObject({ room: roomSchema }),
  example: {},
  scope: 'security',
  role: 'admin',
  approval: ['security'],
  undo: cannotUndo('The old code is not kept.'),
  creates: true,
  run(ctx) {
    const { id, name } = ctx.room;
    // Derived, so that the same call on the same data has the same effect, as with every other action.
    const code = derivedCode(saltOf(ctx, id), `room code ${ctx.room.code} ${ctx.now}`);
    const run = (): void => {
      ctx.store.update('rooms', id, { code });
      const text = `${ctx.member.name} replaced the room code. You need the new one on a new device, and so does an AI that signs in.`;
      for (const member of visibleMembers(ctx))
        if (member.id !== ctx.member.id) notify(ctx, member.id, { text, url: '/settings/me' });
    };
    // Neither code is named: previews and history reach connections whose scopes do not give it.
    const fields = [{ label: 'Room code', from: 'The present code', to: 'A new code' }];
    return {
      summary: 'Replaced the room code.',
      preview: 'Would replace the room code, and tell everyone in the room. Sign-ins and keys go on.',
      result: { room: roomRecord({ ...ctx, room: { ...ctx.room, code } }) },
      finish: { changes: [{ thing: 'room', id, title: name, verb: 'changed', fields }], run },
    };
  },
});
