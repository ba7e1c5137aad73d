import type { VNode } from 'preact';
import { Layout } from './layout.tsx';

interface Props {
  code: string;
  message: string;
  hint: string;
}

export function Problem({ code, message, hint }: Props): VNode {
  return (
    <p role="alert">
      {message} {hint} (<code>{code}</code>)
    </p>
  );
}

/** A refusal that has no form to go back to. */
export function AiErrorPage({ code, message, hint }: Props): VNode {
  return (
    <Layout title={`Not done: ${message}`}>
      <Problem code={code} message="" hint={hint} />
    </Layout>
  );
}
