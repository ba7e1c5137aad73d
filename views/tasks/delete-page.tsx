import type { VNode } from 'preact';
import { Confirm, Layout } from '../shared/index.ts';

interface DeletePageProps {
  thing: 'task' | 'list' | 'project';
  name: string;
  /** The thing's own page. */
  path: string;
}

export function DeletePage({ thing, name, path }: DeletePageProps): VNode {
  const button = `Delete ${thing}`;
  return (
    <Layout title={button} width="narrow">
      <Confirm title={`Delete “${name}”?`} action={`${path}/delete`} button={button} cancel={path}>
        <p>{thing === 'task' ? 'Its time spent leaves your statistics.' : 'Its tasks stay.'}</p>
        <p class="muted small">You can undo this right afterwards.</p>
      </Confirm>
    </Layout>
  );
}
