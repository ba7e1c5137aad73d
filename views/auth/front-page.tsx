import type { VNode } from 'preact';
import { Button, ButtonLink, Form, Hidden, Layout, PageHeader, PinField, TextField } from '../shared/index.ts';

interface Props {
  code: string;
  next?: string;
  personOnly?: boolean;
  canCreate: boolean;
  /** The OpenID Connect provider's name, if there is one. */
  provider?: string;
  canMail: boolean;
}

export function FrontPage({ code, next, personOnly, canCreate, provider, canMail }: Props): VNode {
  const query = next ? `?${new URLSearchParams({ next, ...(personOnly && { mode: 'human' }) })}` : '';
  return (
    <Layout title="Sign in" width="narrow">
      <PageHeader
        title="Sign in"
        lead="Ourlist is a shared room for your household, where your AI can safely do whatever you can."
      />
      <Form action="/login" class="card">
        <Hidden name="next" value={next} />
        <Hidden name="mode" value={personOnly ? 'human' : undefined} />
        <TextField
          name="code"
          label="Room code"
          value={code}
          required
          autocomplete="username"
          autocapitalize="characters"
        />
        <PinField label="PIN" hint="Your own PIN, or an AI PIN." />
        <Button variant="primary">Sign in</Button>
      </Form>
      <div class="cluster">
        {provider && <ButtonLink href={`/login/oidc${query}`}>Sign in with {provider}</ButtonLink>}
        {canMail && <ButtonLink href={`/login/email${query}`}>Email me a link</ButtonLink>}
        {canCreate && <ButtonLink href="/rooms/new">Create a room</ButtonLink>}
      </div>
    </Layout>
  );
}
