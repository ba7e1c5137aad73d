import type { ComponentChildren, VNode } from 'preact';
import { Button, ButtonLink, Empty, Form, Layout, PageHeader, TextField } from '../shared/index.ts';

export function EmailField(): VNode {
  return <TextField name="email" type="email" label="Email address" autocomplete="email" maxLength={254} required />;
}

export function AskLinkPage({ hidden }: { hidden: Record<string, string> }): VNode {
  return (
    <Layout title="Email me a link" width="narrow">
      <PageHeader title="Email me a link" lead="Use the address that you added in Settings." />
      <Form action="/login/email" hidden={hidden} class="card">
        <EmailField />
        <Button variant="primary" icon="send" wide>
          Send the link
        </Button>
      </Form>
      <p class="center muted">
        Or <a href={`/?${new URLSearchParams(hidden)}`}>sign in with your PIN</a>
      </p>
    </Layout>
  );
}

export function LinkSentPage({ minutes, toAnyone }: { minutes: number; toAnyone: boolean }): VNode {
  return (
    <Layout title="Check your mail" width="narrow">
      <PageHeader title="Check your mail" />
      <Empty
        emoji="📬"
        title={toAnyone ? 'A link is on its way.' : 'If that address is known here, a link is on its way.'}
        action={<ButtonLink href="/">To the front page</ButtonLink>}
      >
        It works once, within {minutes} minutes. If nothing comes, look among your spam.
      </Empty>
    </Layout>
  );
}

interface LinkProps {
  title: string;
  action: string;
  hidden: Record<string, string>;
  children: ComponentChildren;
}

/** What a mailed link opens. */
export function LinkPage({ title, action, hidden, children }: LinkProps): VNode {
  return (
    <Layout title={title} width="narrow">
      <PageHeader title={title} />
      <Form action={action} hidden={hidden} class="card">
        <p class="text">{children}</p>
        <Button variant="primary" wide>
          Continue
        </Button>
      </Form>
    </Layout>
  );
}
