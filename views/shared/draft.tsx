import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { FailedContext, Hidden } from './form.tsx';

/** A record as its edit form holds it: text by field name, with lists joined by commas. */
export type Draft = Record<string, string>;

export function draftField(
  draft: Draft,
): (name: string, label: string) => { name: string; label: string; value?: string } {
  return (name, label) => ({ name, label, value: draft[name] });
}

/** What the form started from, by which saving tells what this person changed. It outlives a failed save. */
export function Base({ draft }: { draft: Draft }): VNode {
  return <Hidden name="_base" value={useContext(FailedContext)?.values._base ?? JSON.stringify(draft)} />;
}
