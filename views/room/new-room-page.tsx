import type { VNode } from 'preact';
import { Button, Form, Hidden, Layout, PageHeader } from '../shared/index.ts';
import { CurrencyField, NameField, NewPinField, ZoneField } from './fields.tsx';

export function NewRoomPage({ token }: { token?: string }): VNode {
  return (
    <Layout title="Create a room" width="narrow">
      <PageHeader title="Create a room" lead="One room for your household. You can invite the others in a moment." />
      <Form action="/rooms/new" class="card">
        <Hidden name="token" value={token} />
        <NameField label="Room name" placeholder="Our place" />
        <NameField name="admin" label="Your name" />
        <NewPinField label="Choose a PIN" />
        <div class="pair">
          <ZoneField browserZone placeholder="UTC" />
          <CurrencyField value="USD" />
        </div>
        <Button variant="primary" wide>
          Create the room
        </Button>
      </Form>
      <p class="center muted">
        Already have one? <a href="/">Sign in</a>
      </p>
    </Layout>
  );
}
