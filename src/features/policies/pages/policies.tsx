import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PolicyPage } from '../../../../views/policies/policy-page.tsx';
import type { Config } from '../../../config.ts';
import { packageFile } from '../../../lib/paths.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import { sendPage } from '../../../web/pages/render.tsx';
import { personContext } from '../../../web/pages/session.ts';

const TITLES = { privacy: 'Privacy', terms: 'Terms', support: 'Support' };

/** The operator's file or else ours, read for each request so that an edit needs no restart. */
async function readPolicy({ dataFolder }: Config, name: string): Promise<{ heading?: string; html: string }> {
  const own = join(dataFolder, `${name}.md`);
  const bytes = await readFile(existsSync(own) ? own : packageFile('assets', 'policies', `${name}.md`));
  const { default: MarkdownIt } = await import('markdown-it');
  const markdown = new MarkdownIt({ html: false });
  const tokens = markdown.parse(new TextDecoder().decode(bytes), {});
  const heading = tokens[0]?.tag === 'h1' ? tokens.splice(0, 3)[1]?.content : undefined;
  return { heading, html: markdown.renderer.render(tokens, markdown.options, {}) };
}

export function policyPages(pages: Pages): void {
  const { site, engine } = pages;
  for (const [name, title] of Object.entries(TITLES)) {
    pages.open('get', `/${name}`, async (req, res, visitor) => {
      const { heading, html } = await readPolicy(engine.config, name);
      const person = personContext(engine, req, visitor);
      sendPage(site, req, res, <PolicyPage title={heading || title} html={html} />, person);
    });
  }
}
