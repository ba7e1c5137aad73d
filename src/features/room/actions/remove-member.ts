import { z } from 'zod';
import { findMember, humanAdmins, type MemberRow, memberRecord, memberSchema } from '../../../domain/members.ts';
import { knownBy } from '../../../domain/messages.ts';
import { notify } from '../../../domain/notifications.ts';
import { requireRole } from '../../../engine/access/permissions.ts';
import { cannotUndo, defineAction } from '../../../engine/action.ts';
import { erasePrivateData } from '../../../engine/changes/erasure.ts';
import type { Context } from '../../../engine/context.ts';
import { idOf } from '../../../engine/input/fields.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { requireOtherAdmin } from '../last-admin.ts';

const WHAT_STAYS =
  'What other people received or wrote stays, under their name: ideas, chats, events and requests. Their direct chats are closed to new messages, and the others are told.';

/** Tells the admins and everyone who knew the member, but not a person who is removing them in the app. */
function notifyOfRemoval(ctx: Context, removed: MemberRow): void {
  const admins = humanAdmins(ctx, ctx.room.id).map(({ id }) => id);
  const text = `${removed.name} ${removed.id === ctx.member.id ? 'has left' : 'was removed from'} the room.`;
  for (const id of new Set([...admins, ...knownBy(ctx, removed.id)])) {
    if (ctx.connection || id !== ctx.member.id) notify(ctx, id, { text, url: '/' });
  }
}

export const removeMember = defineAction({
  name: 'remove_member',
  keywords: 'kick leave household',
  title: 'Remove a member',
  description: `Ends a member's sign-ins and connections and erases their private things. ${WHAT_STAYS}`,
  input: z.strictObject({
    memberId: idOf('member').meta({ label: 'Member' }),
    eraseMessages: z
      .boolean()
      .optional()
      .describe('Only for a person who leaves by themselves, not for an agent')
      .meta({ label: 'Erase my messages' }),
  }),
  result: z.strictObject({ member: memberSchema }),
  example: { memberId: 2 },
  scope: 'people:delete',
  role: 'admin',
  // Anyone may leave.
  personRole: 'guest',
  approval: ['delete', 'security'],
  undo: cannotUndo('Their private things are erased for good.'),
  run(ctx, { memberId, eraseMessages = false }) {
    if (memberId !== ctx.member.id) requireRole(ctx, 'admin', 'remove someone else');
    const member = findMember(ctx, memberId);
    if (eraseMessages && (ctx.connection || memberId !== ctx.member.id)) {
      const message = 'Only a person who leaves by themselves can erase their messages, under Settings → Your data.';
      throw invalidField('eraseMessages', message, 'Leave out eraseMessages.');
    }
    requireOtherAdmin(ctx, member);
    // The same words for everyone: whether a member has anything private is itself private.
    const fields = [
      { label: 'Role', from: member.role, to: null },
      { label: 'Access', from: 'All sign-ins and connections ended', to: null },
      { label: 'Private things', from: 'All erased', to: null },
      ...(eraseMessages ? [{ label: 'Messages', from: 'All erased', to: null }] : []),
    ];
    const run = (): void => {
      ctx.store.update('members', memberId, { removed: true, timezone: null });
      notifyOfRemoval(ctx, member);
      erasePrivateData(ctx, memberId, { messages: eraseMessages });
    };
    return {
      summary: `Removed ${member.name}.`,
      preview: `Would remove ${member.name} and erase their private things${eraseMessages ? ' and messages' : ''}. ${WHAT_STAYS}`,
      result: { member: memberRecord(member) },
      finish: { changes: [{ thing: 'member', id: memberId, title: member.name, verb: 'removed', fields }], run },
    };
  },
});
