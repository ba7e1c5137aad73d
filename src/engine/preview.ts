import { hash } from 'node:crypto';
import type { Change } from './effect.ts';
import type { ReplyPreview } from './reply.ts';
import { clip, counted, listed, quote } from './text.ts';
import type { Trial } from './trial.ts';

const THINGS_FOR_PEOPLE = 200;
const THINGS_FOR_AGENTS = 20;
const VALUE_FOR_AGENTS = 200;
const WOULD = { added: 'add', changed: 'change', removed: 'remove' } as const;

/** A change that was run and rolled back, as a person is shown it. */
export interface Preview extends ReplyPreview {
  /** Covers the whole change, also the part left out of `changes`. */
  fingerprint: string;
}

export function previewOf({ outcome, changes, audiences, cannotUndo }: Trial): Preview {
  let added = 0;
  // A new thing's id is provisional: the real run may give it another.
  const stable = changes.map((change) => (change.verb === 'added' ? { ...change, id: --added } : change));
  return {
    summary: outcome.preview ?? (changes.length > 0 ? wouldDo(changes) : `Would change nothing. ${outcome.summary}`),
    changes: changes.slice(0, THINGS_FOR_PEOPLE),
    more: Math.max(0, changes.length - THINGS_FOR_PEOPLE),
    cannotUndo,
    fingerprint: hash('sha256', JSON.stringify([stable, audiences]), 'base64url'),
  };
}

/** An agent knows what it asked for and pays for each token, so it gets the start of each list and text. */
export function briefPreview({ summary, changes, more = 0, cannotUndo }: Preview): ReplyPreview {
  const brief = (value: string | null): string | null => value && clip(value, VALUE_FOR_AGENTS);
  return {
    summary,
    changes: changes.slice(0, THINGS_FOR_AGENTS).map((change) => ({
      ...change,
      fields: change.fields.map(({ label, from, to }) => ({ label, from: brief(from), to: brief(to) })),
    })),
    more: more + Math.max(0, changes.length - THINGS_FOR_AGENTS) || undefined,
    cannotUndo,
  };
}

function wouldDo(changes: Change[]): string {
  const groups = new Map<string, { first: Change; count: number }>();
  for (const change of changes) {
    const key = `${change.verb} ${change.thing}`;
    const group = groups.get(key) ?? { first: change, count: 0 };
    groups.set(key, group);
    group.count++;
  }
  const parts = [...groups.values()].map(({ first: { verb, thing, title }, count }) => {
    const plural = `${thing.replace(/([^aeiou])y$/, '$1ie')}s`;
    return `${WOULD[verb]} ${count === 1 ? `the ${thing} ${quote(title)}` : counted(count, thing, plural)}`;
  });
  return `Would ${listed(parts)}.`;
}
