import type { VNode } from 'preact';
import type { ReplyPreview } from '../../src/engine/reply.ts';
import { Changes, Confirm, Layout } from '../shared/index.ts';

interface DeletePageProps {
  thing: 'task' | 'list' | 'project';
  name: string;
  /** The thing's own page. */
  path: string;
  preview: ReplyPreview;
}

export function DeletePage({ thing, name, path, preview }: DeletePageProps): VNode {
  const button = `Delete ${thing}`;
  return (
    <Layout title={button} width="narrow">
      <Confirm title={`Delete “${name}”?`} action={`${path}/delete`} button={button} cancel={path}>
        <p>{thing === 'task' ? 'Its time spent leaves your statistics.' : 'Its tasks stay.'} You can undo this.</p>
        <Changes changes={preview.changes} more={preview.more} proposed />
      </Confirm>
    </Layout>
  );
}
