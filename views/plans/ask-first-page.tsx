import type { VNode } from 'preact';
import { Confirm, Layout } from '../shared/index.ts';

interface Props {
  title: string;
  text: string;
  action: string;
  hidden: Record<string, string | boolean>;
  button: string;
  cancel: string;
}

export function AskFirstPage({ text, ...confirm }: Props): VNode {
  return (
    <Layout title={confirm.title} width="narrow">
      <Confirm {...confirm}>
        <p dir="auto">{text}</p>
      </Confirm>
    </Layout>
  );
}
