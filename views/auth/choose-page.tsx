import type { VNode } from 'preact';
import { Button, Form, Hidden, Layout, PageHeader, TextField } from '../shared/index.ts';

interface Props {
  member: string;
  room: string;
  next?: string;
  canBeHuman: boolean;
  aiPinName?: string;
}

export function ChoosePage({ member, room, next, canBeHuman, aiPinName }: Props): VNode {
  return (
    <Layout title="Human or AI?" width="narrow">
      <PageHeader title="Human or AI?" lead={`You are signing in to ${room} as ${member}.`} />
      {canBeHuman && (
        <Form action="/choose" hidden={{ mode: 'human' }} class="card">
          <Hidden name="next" value={next} />
          <Button variant="primary">Human</Button>
        </Form>
      )}
      <Form action="/choose" hidden={{ mode: 'ai' }} class="card">
        <Hidden name="next" value={next} />
        {!aiPinName && <TextField name="name" label="The AI's name" placeholder="ChatGPT" maxLength={60} />}
        <Button>AI</Button>
        <p class="muted small">This replaces any human sign-in in this browser. The way back is the PIN.</p>
      </Form>
    </Layout>
  );
}
