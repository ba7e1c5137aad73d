import type { VNode } from 'preact';
import { ConfirmPage } from '../shared/confirm-page.tsx';

interface DeletePageProps {
  thing: 'task' | 'list' | 'project';
  name: string;
  /** The thing's own page. */
  path: string;
}

export function DeletePage({ thing, name, path }: DeletePageProps): VNode {
  const button = `Delete ${thing}`;
  return (
    <ConfirmPage
      undoable
      title={`Delete “${name}”?`}
      tabTitle={button}
      action={`${path}/delete`}
      button={button}
      cancel={path}
      effect={thing === 'task' ? 'Its time spent leaves your statistics.' : 'Its tasks stay.'}
    />
  );
}
