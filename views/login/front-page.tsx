import type { VNode } from 'preact';
import { Button, ButtonLink, Form, Hidden, Icon, type IconName, Layout, PinField, TextField } from '../shared/index.ts';
import { PasskeySignInButton, PasskeySignInForm } from './passkey-parts.tsx';

interface Props {
  code: string;
  next?: string;
  personOnly?: boolean;
  /** Why the visitor was sent here, such as to connect an app. */
  reason?: string;
  canCreate: boolean;
  /** The OpenID Connect provider's name, if there is one. */
  provider?: string;
  canMail: boolean;
}

const POINTS: [IconName, string, string][] = [
  ['idea', 'Everything you plan together', 'A calendar, checklists, chores, notes, ideas and movies.'],
  ['shield', 'Risky changes wait for you', 'You see exactly what an AI wants to do, then say yes or no.'],
  ['undo', 'A way back', 'What an AI adds or changes is marked, with an Undo beside it.'],
];

export function FrontPage({ code, next, personOnly, reason, canCreate, provider, canMail }: Props): VNode {
  const query = next ? `?${new URLSearchParams({ next, ...(personOnly && { mode: 'human' }) })}` : '';
  return (
    <Layout title="Sign in" width="narrow">
      <p class="auth-pitch">A shared room for your household, where your AI can safely do whatever you can.</p>
      <Form action="/login" class="card">
        <h1 class="auth-title">Sign in</h1>
        {reason && <p>{reason}</p>}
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
        <PinField
          label="PIN"
          hint={personOnly ? 'Your own PIN. This link is for a person.' : 'Your own PIN, or an AI PIN.'}
        />
        <Button variant="primary" wide>
          Sign in
        </Button>
        <PasskeySignInButton />
        {provider && (
          <ButtonLink href={`/login/oidc${query}`} wide>
            Sign in with {provider}
          </ButtonLink>
        )}
        {canMail && (
          <ButtonLink href={`/login/email${query}`} wide>
            Email me a link
          </ButtonLink>
        )}
        <p class="center small">
          <a href="/login/forgot">Forgot your PIN?</a>
        </p>
      </Form>
      <PasskeySignInForm next={next} />
      {canCreate && (
        <p class="cluster center muted">
          New here?{' '}
          <ButtonLink href="/rooms/new" icon="plus">
            Create a room
          </ButtonLink>
        </p>
      )}
      {!next && (
        <ul class="auth-points">
          {POINTS.map(([icon, title, text]) => (
            <li>
              <span class="tile">
                <Icon name={icon} />
              </span>
              <p>
                <strong>{title}</strong> <span class="muted small">{text}</span>
              </p>
            </li>
          ))}
        </ul>
      )}
    </Layout>
  );
}
