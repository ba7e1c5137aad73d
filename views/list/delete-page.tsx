import type { VNode } from 'preact';
import type { ReplyPreview } from '../../src/engine/reply.ts';
import type { HiddenValues } from '../shared/form.tsx';
import { Confirm, FoldedChanges, Layout } from '../shared/index.ts';

interface DeletePageProps {
  title: string;
  action: string;
  hidden?: HiddenValues;
  cancel: string;
  /** What goes: the things themselves, or a sentence where they would say less. */
  effect: ReplyPreview | string;
}

export function DeletePage({ effect, ...confirm }: DeletePageProps): VNode {
  return (
    <Layout title={confirm.title} width="narrow">
      <Confirm {...confirm} button="Delete">
        {typeof effect === 'string' ? (
          <p dir="auto">{effect}</p>
        ) : (
          <FoldedChanges changes={effect.changes} more={effect.more} proposed />
        )}
        <p class="muted small">You can undo this right afterwards.</p>
      </Confirm>
    </Layout>
  );
}
