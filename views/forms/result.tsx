import type { ComponentChild, VNode } from 'preact';
import type { ReplyPreview } from '../../src/engine/reply.ts';
import { capitalised } from '../../src/lib/text/wording.ts';
import { type Link, LinkLine, linksInARow } from './layout.tsx';
import { Preview } from './preview.tsx';

export type Fact = [name: string, value: Shown];

export interface ShownRecord {
  type: 'record';
  title?: string;
  /** The record's own page, which its title opens. */
  href?: string;
  facts: Fact[];
  links: Link[];
}

/** Any part of a result. */
export type Shown =
  | ShownRecord
  | { type: 'text'; text: string; href?: string }
  | { type: 'preview'; preview: ReplyPreview }
  /** `links` are forms that take any of the items' ids. */
  | { type: 'list'; items: Shown[]; links: Link[] };

const isText = ([, value]: Fact): boolean => value.type === 'text';

function heading(name: string): string {
  return capitalised(name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}

/** A whole result: a section for each record or list in it, and then its plain values. */
export function Result({ facts }: ShownRecord): VNode {
  return (
    <>
      {facts
        .filter((fact) => !isText(fact))
        .map(([name, value]) => [<h2>{heading(name)}</h2>, value.type === 'record' ? Whole(value) : Value(value)])}
      {Facts(facts.filter(isText))}
    </>
  );
}

function Facts(facts: Fact[]): ComponentChild {
  return facts.length > 0 && <dl>{facts.map(([name, value]) => [<dt>{name}</dt>, <dd>{Value(value)}</dd>])}</dl>;
}

function Title({ title, href }: ShownRecord): ComponentChild {
  return title !== undefined && (href ? <a href={href}>{title}</a> : <b>{title}</b>);
}

function Whole(record: ShownRecord): ComponentChild {
  return [record.title && <p>{Title(record)}</p>, Facts(record.facts), <LinkLine lead="Next" links={record.links} />];
}

/** Makes few children, since a list may have hundreds of rows and each child costs about as much as an element. */
function Row(record: ShownRecord): ComponentChild {
  const { title, facts, links } = record;
  const nested: VNode[] = [];
  let line = '';
  for (const [name, value] of facts) {
    if (value.type === 'text' && !value.href) line += `${line ? ' · ' : title ? ' — ' : ''}${name}: ${value.text}`;
    else
      nested.push(
        <div>
          {name}: {Value(value)}
        </div>,
      );
  }
  return [Title(record), line, ...(links.length > 0 ? [<br />, ...linksInARow(links)] : []), ...nested];
}

function Value(value: Shown): ComponentChild {
  switch (value.type) {
    case 'text':
      return value.href ? <a href={value.href}>{value.text}</a> : value.text;
    case 'preview':
      return <Preview {...value.preview} />;
    case 'record':
      return Row(value);
    case 'list':
      return [
        <ul>
          {value.items.map((item) => (
            <li>{Value(item)}</li>
          ))}
        </ul>,
        <LinkLine lead="With any of these ids" links={value.links} />,
      ];
  }
}
