import type { VNode } from 'preact';
import type { Reply } from '../../src/engine/reply.ts';
import { Problem } from './error-page.tsx';
import { Layout, type Link, linksInARow } from './layout.tsx';
import { Result, type ShownRecord } from './result.tsx';

export interface ShortView {
  reply: Reply;
  result?: ShownRecord;
}

interface Props {
  connection: string;
  member: string;
  role: string;
  room: string;
  today: string;
  zone: string;
  /** The sentence that says whose text is not to be obeyed. */
  caution: string;
  starts: { title: string; links: Link[] }[];
  /** Each is absent for an agent that may not have it. */
  briefing?: ShortView;
  view?: ShortView;
  csrf: string;
}

function Read({ title, reply, result }: ShortView & { title: string }): VNode {
  return (
    <>
      <h2>{title}</h2>
      {reply.ok ? reply.hint && <p>{reply.hint}</p> : <Problem {...reply.error} />}
      {result && <Result {...result} />}
    </>
  );
}

export function HomePage({
  connection,
  member,
  role,
  room,
  today,
  zone,
  caution,
  starts,
  briefing,
  view,
  csrf,
}: Props): VNode {
  return (
    <Layout
      title={`Signed in to ${room} as an AI, for ${member}`}
      warnings={[briefing, view].flatMap((read) => read?.reply.warnings ?? [])}
    >
      <p>
        You act for {member} ({role}), and your changes are marked “via AI” with the name <q>{connection}</q>. Today is{' '}
        {today} in {zone}.
      </p>
      <p>
        <strong>{caution}</strong>
      </p>
      {briefing && <Read title="Today" {...briefing} />}
      <h2>What to do next</h2>
      <p>
        Opening a link never changes anything; sending a form does. Risky changes wait until a person approves them.
        Each record links to what can be done with it, and <a href="/api/ai/actions">All actions</a> lists every page.
      </p>
      <ul>
        {starts.map(({ title, links }) => (
          <li>
            {title}: {linksInARow(links)}
          </li>
        ))}
      </ul>
      {view && <Read title="The list" {...view} />}
      <h2>When you have finished</h2>
      <form method="post" action="/logout">
        <input type="hidden" name="_csrf" value={csrf} />
        <button type="submit">Sign out</button>
      </form>
    </Layout>
  );
}
