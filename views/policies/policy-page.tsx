import type { VNode } from 'preact';
import { Layout, PageHeader } from '../shared/index.ts';

/** `html` comes from Markdown in which raw HTML is escaped. */
export function PolicyPage({ title, html }: { title: string; html: string }): VNode {
  return (
    <Layout title={title} width="narrow">
      <PageHeader title={title} />
      <div class="prose" dir="auto" dangerouslySetInnerHTML={{ __html: html }} />
    </Layout>
  );
}
