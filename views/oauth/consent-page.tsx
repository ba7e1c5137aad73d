import type { VNode } from 'preact';
import type { Feature, Preset } from '../../src/engine/feature.ts';
import {
  BareForm,
  Button,
  Card,
  CheckChips,
  Facts,
  Form,
  Layout,
  Notice,
  PageHeader,
  PinField,
  RadioChips,
} from '../shared/index.ts';
import { PRESET_OPTIONS } from '../shared/preset-options.ts';
import { stillReadable } from '../shared/still-readable.ts';

interface Props {
  action: string;
  app: string;
  /** The site that publishes the app's description, if it has one. */
  publisher?: string;
  returnsTo: { name: string; onThisDevice: boolean };
  member: string;
  room: string;
  preset: Preset;
  features: Pick<Feature, 'name' | 'title' | 'readScope'>[];
}

export function ConsentPage({ action, app, publisher, returnsTo, member, room, preset, features }: Props): VNode {
  return (
    <Layout title={`Connect ${app}?`} width="narrow">
      <PageHeader
        title={
          <>
            Connect <bdi>{app}</bdi>?
          </>
        }
        lead={
          <>
            It will act as <bdi>{member}</bdi> in <bdi>{room}</bdi>. What it changes is marked “via AI”, and you can
            disconnect it in Settings.
          </>
        }
      />
      <Card>
        <Facts
          items={[
            ['Calls itself', app],
            ['Published by', publisher],
            [
              'Returns to',
              <>
                <b>{returnsTo.name}</b>
                {returnsTo.onThisDevice && ', an app on this device'}
              </>,
            ],
          ]}
        />
        <Notice tone="warning">
          An app chooses its own name. Allow it only if you have just asked to connect, and know where it returns to.
        </Notice>
      </Card>
      <Form action={action} class="card">
        <RadioChips name="preset" label="What it may do" options={PRESET_OPTIONS} value={preset} required />
        {features.length > 0 && (
          <CheckChips
            name="features"
            label="Where"
            hint={stillReadable(features)}
            options={features.map(({ name, title }) => ({ value: name, label: title }))}
            value={features.map(({ name }) => name)}
          />
        )}
        <PinField />
        <div class="cluster">
          <Button variant="primary">Allow</Button>
          <Button form="deny">Say no</Button>
        </div>
      </Form>
      <BareForm id="deny" action={`${action}/deny`} />
    </Layout>
  );
}
