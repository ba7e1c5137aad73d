import { z } from 'zod';
import { findMember, memberRecord } from '../../../common/members.ts';
import { cannotUndo, defineAction } from '../../../engine/action.ts';
import { erasePrivateData } from '../../../engine/erasure.ts';
import { idOf } from '../../../engine/fields.ts';
import { requireRole } from '../../../engine/permissions.ts';
import { keepAdmin } from '../keep-admin.ts';

export const removeMember = defineAction({
  name: 'remove_member',
  title: 'Remove a member',
  description: "Ends a member's sign-ins and connections and erases their private things. What they shared stays.",
  input: z.strictObject({ memberId: idOf('member') }),
  example: { memberId: 2 },
  scope: 'people:delete',
  role: 'admin',
  // Anyone may leave.
  personRole: 'guest',
  approval: ['delete'],
  undo: cannotUndo('Their private things are erased for good.'),
  run(ctx, { memberId }) {
    if (memberId !== ctx.member.id) requireRole(ctx, 'admin', 'remove someone else');
    const member = findMember(ctx, memberId);
    keepAdmin(ctx, member);
    // The same words for everyone: whether a member has anything private is itself private.
    const fields = [
      { label: 'Role', from: member.role, to: null },
      { label: 'Sign-ins and connections', from: 'All ended', to: null },
      { label: 'Private things', from: 'All erased', to: null },
    ];
    const run = (): void => {
      ctx.store.update('members', memberId, { removed: true, timezone: null });
      erasePrivateData(ctx, memberId);
    };
    return {
      summary: `Removed ${member.name}.`,
      preview: `Would remove ${member.name} and erase their private things. What they shared stays, under their name.`,
      result: { member: memberRecord(member) },
      finish: { changes: [{ thing: 'member', id: memberId, title: member.name, verb: 'removed', fields }], run },
    };
  },
});
