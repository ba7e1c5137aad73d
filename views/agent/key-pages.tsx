import type { VNode } from 'preact';
import type { Snippet } from '../../src/domain/snippets.ts';
import {
  Button,
  ButtonLink,
  Card,
  CheckChips,
  CopyBlock,
  Disclosure,
  Form,
  Layout,
  Notice,
  PageHeader,
  PinField,
  RadioChips,
  Section,
  TextField,
  useFailure,
} from '../shared/index.ts';
import { PRESET_OPTIONS } from '../shared/preset-options.ts';
import { stillReadable } from '../shared/still-readable.ts';
import { AutonomyField, LimitFields, ScopeFields, type ScopeGroup } from './connection-fields.tsx';
import { AGENTS } from './words.ts';

const ACTION = `${AGENTS.href}/new-key`;

export function NewKeyPage({ groups, rate }: { groups: ScopeGroup[]; rate: number }): VNode {
  const failure = useFailure(ACTION);
  const unfold = failure && !failure.errors.pin;
  const features = groups.filter((group) => group.optional);
  return (
    <Layout title="New agent key" width="narrow">
      <PageHeader title="New agent key" back={AGENTS} lead="A key lets a script or an MCP client act as you." />
      <Form action={ACTION} class="card">
        <TextField
          name="name"
          label="Name"
          placeholder="Claude"
          hint="Shown beside all that it does."
          maxLength={60}
          autocomplete="off"
          required
        />
        <RadioChips name="preset" label="What it may do" options={PRESET_OPTIONS} value="read-only" />
        {features.length > 0 && (
          <CheckChips
            name="without"
            label="Leave out"
            hint={stillReadable(features)}
            options={features.map(({ feature, title }) => ({ value: feature, label: title }))}
          />
        )}
        <div>
          <Disclosure summary="Add scopes one by one" open={unfold}>
            <ScopeFields groups={groups} />
          </Disclosure>
          <Disclosure summary="Approvals, rate and expiry" open={unfold}>
            <AutonomyField />
            <LimitFields rate={rate} />
          </Disclosure>
        </div>
        <PinField />
        <Button variant="primary">Create the key</Button>
      </Form>
    </Layout>
  );
}

export function KeyMadePage({ name, secret, snippets }: { name: string; secret: string; snippets: Snippet[] }): VNode {
  return (
    <Layout title="Your new key">
      <PageHeader
        title={
          <>
            The key for <bdi>{name}</bdi>
          </>
        }
        back={AGENTS}
      />
      <Card>
        <CopyBlock text={secret} />
        <Notice tone="warning">
          <strong>Copy it now.</strong> It is shown only this once, and whoever has it can act as you.
        </Notice>
      </Card>
      <Section title="Ready to paste">
        {snippets.map((snippet) => (
          <CopyBlock {...snippet} />
        ))}
      </Section>
      <ButtonLink href={AGENTS.href} variant="primary">
        Done
      </ButtonLink>
    </Layout>
  );
}
