import type { VNode } from 'preact';
import { Layout } from './layout.tsx';

export interface ListedAction {
  name: string;
  title: string;
  href: string;
  readOnly: boolean;
  waits: boolean;
  required: string[];
}

interface Props {
  features: { title: string; instructions?: string; actions: ListedAction[] }[];
  withheld: string;
}

function Item({ name, title, href, readOnly, waits, required }: ListedAction): VNode {
  return (
    <li>
      <a href={href}>{name}</a>: {title} ({readOnly ? 'read' : waits ? 'form, waits for approval' : 'form'}
      {required.length > 0 && `; needs ${required.join(', ')}`})
    </li>
  );
}

export function ActionsPage({ features, withheld }: Props): VNode {
  const count = features.reduce((sum, { actions }) => sum + actions.length, 0);
  return (
    <Layout title={`${count} actions that you can use`}>
      <p>
        A read runs when you open it. A form changes nothing until you send it. Both take their fields in the address,
        as <code>?name=value</code>.
      </p>
      {features.map(({ title, instructions, actions }) => [
        <h2>{title}</h2>,
        instructions && <p>{instructions}</p>,
        <ul>{actions.map(Item)}</ul>,
      ])}
      {withheld && <p>{withheld}</p>}
    </Layout>
  );
}
