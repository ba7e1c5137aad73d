import type { ComponentChild, ComponentChildren, VNode } from 'preact';
import type { Warning } from '../../src/engine/action.ts';
import { STYLESHEET_PATH } from './style.ts';

export interface Link {
  text: string;
  href: string;
}

interface Props {
  /** The outcome, as both the title and the first heading. */
  title: string;
  warnings?: Warning[];
  children?: ComponentChildren;
}

/** An AI pays for each byte of these pages, so they share nothing with the people's app. */
export function Layout({ title, warnings = [], children }: Props): VNode {
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width" />
        <title>{title}</title>
        <link rel="stylesheet" href={STYLESHEET_PATH} />
      </head>
      <body>
        <nav>
          <a href="/api/ai/">Ourlist home</a> · <a href="/api/ai/actions">All actions</a>
        </nav>
        <main>
          <h1>{title}</h1>
          {warnings.map(({ code, message, hint }) => (
            <p role="note">
              Warning ({code}): {message}
              {hint && ` ${hint}`}
            </p>
          ))}
          {children}
        </main>
      </body>
    </html>
  );
}

export function linksInARow(links: Link[]): ComponentChild[] {
  const row: ComponentChild[] = [];
  for (const { text, href } of links) row.push(' · ', <a href={href}>{text}</a>);
  return row.slice(1);
}

/** A line of links, or nothing if there are none. */
export function LinkLine({ lead, links }: { lead: string; links: Link[] }): VNode | null {
  if (links.length === 0) return null;
  return (
    <p>
      {lead}: {linksInARow(links)}
    </p>
  );
}
