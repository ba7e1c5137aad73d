import type { VNode } from 'preact';
import { Disclosure } from './blocks.tsx';

export interface Change {
  thing: string;
  id: number;
  title: string;
  verb: 'added' | 'changed' | 'removed';
  fields: readonly { label: string; from: string | null; to: string | null }[];
}

const TONES = { added: 'good', changed: 'warning', removed: 'problem' };
const PAST = { added: 'Added', changed: 'Changed', removed: 'Removed' };
const PROPOSED = { added: 'Add', changed: 'Change', removed: 'Remove' };

function Side({ side, text }: { side: 'before' | 'after'; text: string | null }): VNode {
  return (
    <dd class={text === null ? `${side} unset` : side}>
      <span class="visually-hidden">{side}: </span>
      <bdi>{text ?? 'Not set'}</bdi>
    </dd>
  );
}

function Fields({ verb, title, fields }: Change): VNode | null {
  // The heading of something added or removed has already given its title.
  const shown = fields.filter(
    ({ label, from, to }) => verb === 'changed' || !/^(title|name)$/i.test(label) || (to ?? from) !== title,
  );
  if (shown.length === 0) return null;
  return (
    <dl class={verb === 'changed' ? 'compared' : 'listed'}>
      {shown.map(({ label, from, to }) => (
        <div>
          <dt dir="auto">{label}</dt>
          {verb !== 'added' && <Side side="before" text={from} />}
          {verb !== 'removed' && <Side side="after" text={to} />}
        </div>
      ))}
    </dl>
  );
}

interface ChangesProps {
  changes: readonly Change[];
  /** How many further things are not shown. */
  more?: number;
  /** Words it as something that has not happened yet. */
  proposed?: boolean;
}

export function Changes({ changes, more = 0, proposed }: ChangesProps): VNode {
  const verbs = proposed ? PROPOSED : PAST;
  return (
    <ul class="changes">
      {changes.map((change) => (
        <li>
          <p class="change-title">
            <span class={`chip ${TONES[change.verb]}`}>
              {verbs[change.verb]} {change.thing.replaceAll('_', ' ')}
            </span>{' '}
            <strong dir="auto">{change.title}</strong>
          </p>
          <Fields {...change} />
        </li>
      ))}
      {more > 0 && <li class="changes-more">and {more} more</li>}
    </ul>
  );
}

const AT_A_GLANCE = 4;

/** Folds a long list, so that the buttons under it stay within reach on a phone. */
export function FoldedChanges({ changes, more = 0, proposed }: ChangesProps): VNode {
  if (changes.length <= AT_A_GLANCE + 1) return <Changes changes={changes} more={more} proposed={proposed} />;
  return (
    <>
      <Changes changes={changes.slice(0, AT_A_GLANCE)} proposed={proposed} />
      <Disclosure summary={`Show the other ${changes.length - AT_A_GLANCE + more}`}>
        <Changes changes={changes.slice(AT_A_GLANCE)} more={more} proposed={proposed} />
      </Disclosure>
    </>
  );
}
