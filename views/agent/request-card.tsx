import type { VNode } from 'preact';
import type { Approval } from '../../src/engine/approvals.ts';
import { ActionButton, ApprovalCard, Decision, Notice } from '../shared/index.ts';

export interface ShownRequest extends Approval {
  takesPin: boolean;
  undoNote: string;
  /** It waits because its connection has read text that gives orders. Only its own member gets `flaggedText`. */
  flagged: boolean;
  /** Why it could not run now. */
  obstacle?: string;
}

function Outcome({ status, decidedBy, note, reply }: ShownRequest): VNode {
  const by = <bdi>{decidedBy}</bdi>;
  if (status === 'approved') {
    return (
      <Notice tone="good" icon="check">
        <strong>Approved by {by}.</strong> It is done.
      </Notice>
    );
  }
  return (
    <Notice tone={status === 'failed' ? 'problem' : 'warning'} icon={status === 'expired' ? 'clock' : 'close'}>
      <strong>
        {status === 'denied' && <>{by} said no.</>}
        {status === 'cancelled' && 'This request was cancelled.'}
        {status === 'expired' && 'This request expired without an answer.'}
        {status === 'failed' && 'It was approved, but failed.'}
      </strong>{' '}
      {reply && !reply.ok && <bdi>{reply.error.message} </bdi>}
      Nothing was changed.
      {note && (
        <p>
          Note: <bdi>{note}</bdi>
        </p>
      )}
    </Notice>
  );
}

function Question({ id, preview, flagged, flaggedText, obstacle, takesPin }: ShownRequest): VNode {
  const deny = `/approvals/${id}/deny`;
  if (obstacle) {
    return (
      <>
        <Notice tone="warning">
          <strong>This can no longer be done.</strong> <bdi>{obstacle}</bdi>
        </Notice>
        <ActionButton action={deny} icon="close" wide>
          Say no
        </ActionButton>
      </>
    );
  }
  return (
    <>
      {flagged && (
        <Notice tone="warning">
          <strong>Check that this is wanted.</strong> It would have gone through by itself, but this AI has just read
          text that looks like orders to an AI.
          {flaggedText && (
            <blockquote class="agent-flagged text" dir="auto">
              {flaggedText}
            </blockquote>
          )}
        </Notice>
      )}
      <Decision
        approve={`/approvals/${id}/approve`}
        deny={deny}
        fingerprint={preview.fingerprint}
        pinHint={takesPin ? 'A browser agent can click in this tab, so approving takes your PIN.' : undefined}
      />
    </>
  );
}

export function RequestCard({ request, level }: { request: ShownRequest; level: 1 | 3 }): VNode {
  const { preview, reply } = request;
  const waits = request.status === 'pending';
  return (
    <ApprovalCard
      id={`request-${request.id}`}
      level={level}
      connection={request.connectionName}
      member={request.memberName}
      askedAt={request.createdAt}
      expiresAt={waits ? request.expiresAt : undefined}
      summary={reply?.ok ? reply.summary : preview.summary}
      reason={request.reason}
      changes={preview.changes}
      more={preview.more}
      undoable={waits && !request.obstacle ? !preview.cannotUndo : undefined}
      undoNote={request.undoNote}
      happened={request.status === 'approved'}
    >
      {waits ? <Question {...request} /> : <Outcome {...request} />}
    </ApprovalCard>
  );
}
