import type { VNode } from 'preact';
import type { ReplyPreview } from '../../src/engine/reply.ts';
import type { HiddenValues } from '../shared/form.tsx';
import { Changes, Confirm, Layout } from '../shared/index.ts';

interface DeletePageProps {
  title: string;
  action: string;
  hidden?: HiddenValues;
  cancel: string;
  preview: ReplyPreview;
}

export function DeletePage({ preview, ...confirm }: DeletePageProps): VNode {
  return (
    <Layout title={confirm.title} width="narrow">
      <Confirm {...confirm} button="Delete">
        <Changes changes={preview.changes} more={preview.more} proposed />
        <p class="muted small">You can undo this right afterwards.</p>
      </Confirm>
    </Layout>
  );
}
