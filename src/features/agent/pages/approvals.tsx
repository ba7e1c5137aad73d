import { z } from 'zod';
import { ApprovalPage, NotYoursPage } from '../../../../views/agent/approval-page.tsx';
import type { ShownRequest } from '../../../../views/agent/request-card.tsx';
import { visibleMembers } from '../../../common/members.ts';
import { visibleTo } from '../../../engine/activity.ts';
import { type Approval, approvalPath, findApproval } from '../../../engine/approvals.ts';
import type { Context } from '../../../engine/context.ts';
import { approve, deny, review } from '../../../engine/decisions.ts';
import { line } from '../../../engine/fields.ts';
import { Refusal } from '../../../engine/refusal.ts';
import { single } from '../../../web/body.ts';
import { farewellIfGone } from '../../../web/farewell.ts';
import type { Pages } from '../../../web/pages.ts';
import { plainAdvice } from '../../../web/plain-words.ts';
import { signInAsPerson } from '../../../web/sign-in.ts';
import type { Visit } from '../../../web/visit.ts';

const refusalForm = z.strictObject({ note: line(500).optional() });

/** An agent in the person's own tab could press the button itself. */
function takesPin({ connectionKind }: Approval): boolean {
  return connectionKind === 'browser';
}

export function requestShown(ctx: Context, approval: Approval & { obstacle?: string }): ShownRequest {
  const { flaggedText, memberId } = approval;
  return {
    ...approval,
    undoNote: plainAdvice(approval.preview.cannotUndo ?? ''),
    takesPin: takesPin(approval),
    flagged: flaggedText !== null,
    // The text may have come from something private.
    flaggedText: memberId === ctx.member.id ? flaggedText : null,
  };
}

/** Who decides a request of this room that is not this person's to see. Undefined if it is theirs. */
function otherDeciders(ctx: Context, id: number): { name?: string; orAdmin: boolean } | undefined {
  const { sql, values } = visibleTo(ctx);
  const request = ctx.store.get<{ memberId: number; shared: number; visible: number }>(
    `SELECT memberId, shared, ${sql} AS visible FROM approvals a WHERE id = ? AND roomId = ?`,
    ...values,
    id,
    ctx.room.id,
  );
  if (!request) throw new Refusal('not_found', 'This room has no such request.', 'Check the link, and the room.');
  if (request.visible) return undefined;
  const name = visibleMembers(ctx).find((member) => member.id === request.memberId)?.name;
  return { name, orAdmin: name !== undefined && request.shared === 1 };
}

async function approveAsShown(visit: Visit): Promise<void> {
  const { ctx } = visit;
  const asked = findApproval(ctx, visit.id());
  const path = approvalPath(asked.id);
  if (asked.status !== 'pending') return visit.redirect(path);
  if (takesPin(asked)) await visit.confirmPin();

  const { status, reply } = await approve(ctx, asked.id, single(visit.body.fingerprint));
  if (status === 'pending') return visit.redirect(`${path}?changed=1`);
  if (!reply?.ok) return visit.redirect(path);
  const farewell = await farewellIfGone(visit);
  // A new PIN ends its member's sign-ins, but the browser that agreed to it stays.
  if (!farewell && asked.action === 'set_member_pin') await signInAsPerson(visit.site, visit.req, visit.res, ctx);
  await visit.announce(reply, farewell ?? afterDeciding(visit, path));
}

function afterDeciding({ back }: Visit, approvalPage: string): string {
  return back.startsWith('/settings/agents') ? back : approvalPage;
}

export function approvalPages(pages: Pages): void {
  pages.show(
    '/approvals/:id',
    async (visit) => {
      const { ctx } = visit;
      const others = otherDeciders(ctx, visit.id());
      if (!others) {
        const request = requestShown(ctx, await review(ctx, visit.id()));
        return <ApprovalPage request={request} changed={'changed' in visit.query} />;
      }
      visit.res.status(403);
      return <NotYoursPage {...others} />;
    },
    { personOnly: true },
  );

  pages.post('/approvals/:id/approve', approveAsShown);

  pages.post('/approvals/:id/deny', async (visit) => {
    const { note } = visit.form(refusalForm, { note: single(visit.body.note) });
    const { id, status } = await deny(visit.ctx, visit.id(), note);
    if (status !== 'denied') return visit.redirect(approvalPath(id));
    await visit.redirect(afterDeciding(visit, approvalPath(id)), 'You said no. Nothing was changed.');
  });
}
