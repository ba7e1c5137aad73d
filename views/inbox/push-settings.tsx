import type { VNode } from 'preact';
import type { Device } from '../../src/features/inbox/devices.ts';
import { deviceName } from '../shared/device-name.ts';
import { ActionButton, Ago, BareForm, Button, Chip, Hidden, Notice, Row, Rows, Section } from '../shared/index.ts';

export function PushSettings({ devices }: { devices: Device[] }): VNode {
  return (
    <Section title="On your devices" lead="Hear of these at once, even when Ourlist is closed.">
      <Rows>
        {devices.map(({ id, userAgent, createdAt, current }) => (
          <Row
            title={deviceName(userAgent)}
            meta={[
              current === 1 && <Chip tone="good">This device</Chip>,
              <span>
                Turned on: <Ago at={createdAt} />
              </span>,
            ]}
            actions={
              <ActionButton action={`/inbox/devices/${id}/remove`} small>
                Turn off
              </ActionButton>
            }
          />
        ))}
      </Rows>
      {!devices.some((device) => device.current) && <TurnOn />}
    </Section>
  );
}

/** `push.js` shows the part that applies. */
function TurnOn(): VNode {
  return (
    <>
      <div data-push="ready" hidden>
        <BareForm action="/inbox/devices" id="push">
          {['endpoint', 'p256dh', 'auth'].map((name) => (
            <Hidden name={name} value="" />
          ))}
          <Button variant="primary" icon="bell">
            Notify me on this device
          </Button>
        </BareForm>
      </div>
      <div id="push-failed" role="alert" hidden>
        <Notice tone="problem">This browser could not reach its push service. Try again later.</Notice>
      </div>
      <div data-push="denied" hidden>
        <Notice tone="warning">This browser blocks notifications from Ourlist. Allow them in its site settings.</Notice>
      </div>
      <div data-push="unsupported">
        <Notice>
          Notifications need JavaScript and an https address. On an iPhone or iPad, first add Ourlist to the Home Screen
          and open it from there.
        </Notice>
      </div>
    </>
  );
}
