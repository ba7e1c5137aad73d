import type { VNode } from 'preact';
import { z } from 'zod';
import { CommitmentPage } from '../../../../views/plans/commitment-page.tsx';
import { ConfirmPage } from '../../../../views/shared/confirm-page.tsx';
import { sourceMessage } from '../../../domain/messages.ts';
import { authorize } from '../../../engine/access/permissions.ts';
import type { ChangeAction } from '../../../engine/action.ts';
import { date } from '../../../engine/input/fields.ts';
import { listed, quote } from '../../../lib/text/wording.ts';
import { single } from '../../../web/http/body.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import type { Visit } from '../../../web/pages/visit.ts';
import { createEvent } from '../actions/create-event.ts';
import { createRequest } from '../actions/create-request.ts';
import { getPending } from '../actions/get-pending.ts';
import { respond } from '../actions/respond.ts';
import { updateEvent } from '../actions/update-event.ts';
import { updateRequest } from '../actions/update-request.ts';
import { chatPath, MY_CHATS } from '../chats/chats.ts';
import { mayCancel, mayEdit } from '../commitments/amend.ts';
import { candidatesFor, participantCandidates, withChildren } from '../commitments/inputs.ts';
import { listenersOf, titleWithTime } from '../commitments/invite.ts';
import { type CommitmentRecord, wholeRecord } from '../commitments/records.ts';
import { type CommitmentRow, commitmentPath, type EventRow, findCommitment, type Kind } from '../commitments/rows.ts';
import { hasOccurrence } from '../events/one-occurrence.ts';
import { partWith } from '../events/split.ts';
import { possibleDoers } from '../events/update.ts';
import { nameLookup } from '../people/names.ts';
import { changedInput, newInput } from './commitment-input.ts';
import { showNew } from './new-commitment.tsx';

const HISTORY_PAGE_SIZE = 20;

const dayQuery = z.object({ day: date.optional() });

type Made = Partial<Record<Kind, CommitmentRecord>>;

/** A link to an occurrence, as in a reminder, outlives a change of its series: it shows what there is now. */
function shownBy(visit: Visit, kind: Kind): { row: CommitmentRow; day?: string } {
  const { ctx } = visit;
  const named = findCommitment(ctx, visit.id(), kind);
  const { day } = visit.form(dayQuery, { day: single(visit.query.occurrence) });
  if (!day || kind !== 'event') return { row: named };
  const row = partWith(ctx, named as EventRow, day) ?? (named as EventRow);
  return { row, day: hasOccurrence(ctx, row, day) ? day : undefined };
}

function showOne(visit: Visit, kind: Kind): VNode {
  const { ctx } = visit;
  authorize(ctx, getPending);
  const { row, day } = shownBy(visit, kind);
  const inside = participantCandidates(ctx, row.id).people;
  const candidates = candidatesFor(ctx, row.groupId);
  const chatId = ctx.store.value<number>(
    `SELECT chatId FROM messages WHERE commitmentId = :id AND +chatId IN (${MY_CHATS}) ORDER BY id DESC`,
    { id: row.id, me: ctx.member.id },
  );
  return (
    <CommitmentPage
      kind={kind}
      record={wholeRecord(ctx, row, day)}
      mayEdit={mayEdit(ctx, row) || kind === 'request'}
      source={sourceMessage(ctx, row.fromMessageId ?? 0)}
      chatPath={chatId ? `${chatPath(chatId)}#latest` : undefined}
      inside={inside}
      doers={possibleDoers(ctx, inside, row.household === 1)}
      outside={(kind === 'event' ? withChildren(ctx, candidates) : candidates).people.filter(
        ({ id }) => !inside.some((person) => person.id === id),
      )}
      mayCancel={mayCancel(ctx, row)}
      {...visit.history('commitments', row.id, HISTORY_PAGE_SIZE)}
    />
  );
}

function kindPages(pages: Pages, kind: Kind, create: ChangeAction<Made>, update: ChangeAction<Made>): void {
  const base = `/plans/${kind}s`;
  const own = (visit: Visit): string => commitmentPath({ kind, id: visit.id() });

  pages.show(`${base}/new`, (visit) => {
    authorize(visit.ctx, create);
    return showNew(visit, kind);
  });
  pages.change(base, create, {
    input: (visit, fields) => newInput(kind, visit, fields),
    next({ body }, { result: { [kind]: made } }) {
      if (body._toCalendar && made?.start) return `/calendar/day/${made.start.slice(0, 10)}`;
      return made ? commitmentPath({ kind, id: made.id }) : '/plans/pending';
    },
  });

  pages.show(`${base}/:id`, (visit) => showOne(visit, kind));
  pages.change(`${base}/:id`, update, {
    input(visit, fields) {
      authorize(visit.ctx, update);
      return changedInput(kind, visit, fields);
    },
    next: (visit, { result: { [kind]: saved } }) =>
      commitmentPath({ kind, id: saved?.id ?? visit.id() }, saved?.occurrence),
  });

  pages.show(`${base}/:id/cancel`, async (visit) => {
    const { ctx } = visit;
    await visit.preview(update, { id: visit.id(), cancelled: true });
    const row = findCommitment(ctx, visit.id());
    const told = listed(listenersOf(ctx, row).map(nameLookup(ctx)));
    return (
      <ConfirmPage
        title={`Call off ${quote(row.title)}?`}
        effect={`This cancels ${titleWithTime(row, ctx.zone)}.${told && ` ${told} will be told.`}`}
        action={`${own(visit)}/cancel`}
        hidden={{ cancelled: true }}
        button="Call it off"
        undoable
        cancel={own(visit)}
      />
    );
  });
  pages.change(`${base}/:id/cancel`, update, {
    next: (visit, { result: { [kind]: saved } }) => commitmentPath({ kind, id: visit.id() }, saved?.occurrence),
  });
}

export function commitmentPages(pages: Pages): void {
  kindPages(pages, 'event', createEvent, updateEvent);
  kindPages(pages, 'request', createRequest as ChangeAction<Made>, updateRequest);
  pages.change('/plans/events/:id/reminders', updateEvent, {
    input: (_visit, { id, remindBefore }) => (remindBefore ? { id, remindBefore } : { id, clear: ['remindBefore'] }),
  });
  pages.change('/plans/answers/:id', respond);
}
