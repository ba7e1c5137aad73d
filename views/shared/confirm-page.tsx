import type { VNode } from 'preact';
import type { ReplyPreview } from '../../src/engine/reply.ts';
import { Confirm } from './blocks.tsx';
import { FoldedChanges } from './changes.tsx';
import type { HiddenValues } from './form.tsx';
import { Layout } from './layout.tsx';

interface Props {
  title: string;
  /** The browser tab's, if not the same. */
  tabTitle?: string;
  action: string;
  hidden?: HiddenValues;
  button?: string;
  cancel: string;
  /** What goes: the things themselves, or a sentence where they would say less. */
  effect: ReplyPreview | string;
  undoable?: boolean;
}

export function ConfirmPage({ tabTitle, effect, undoable, button = 'Delete', ...confirm }: Props): VNode {
  return (
    <Layout title={tabTitle ?? confirm.title} width="narrow">
      <Confirm {...confirm} button={button}>
        {typeof effect === 'string' ? (
          <p dir="auto">{effect}</p>
        ) : (
          <FoldedChanges changes={effect.changes} more={effect.more} proposed />
        )}
        {undoable && <p class="muted small">You can undo this right afterwards.</p>}
      </Confirm>
    </Layout>
  );
}
