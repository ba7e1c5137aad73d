import type { VNode } from 'preact';
import {
  ActionButton,
  Ago,
  Button,
  ButtonLink,
  CopyBlock,
  Form,
  Layout,
  Notice,
  PageHeader,
  PinField,
  Row,
  Rows,
} from '../shared/index.ts';
import { YOUR_DATA } from './data-page.tsx';

const TITLE = 'Calendar feed';
const PATH = '/settings/data/feed';

export function FeedPage({ createdAt }: { createdAt?: number }): VNode {
  return (
    <Layout title={TITLE} width="narrow">
      <PageHeader
        title={TITLE}
        back={YOUR_DATA}
        lead="A secret address from which your calendar app reads your events and planned ideas, and the tasks, chores and requests that are due."
      />
      {createdAt !== undefined && (
        <Rows>
          <Row
            title="Your feed is on"
            meta={
              <span>
                Made <Ago at={createdAt} />
              </span>
            }
            actions={
              <ActionButton action={`${PATH}/revoke`} variant="danger" small>
                Revoke
              </ActionButton>
            }
          />
        </Rows>
      )}
      <Form action={PATH} class="card">
        <PinField hint={createdAt === undefined ? undefined : 'The present address stops working.'} />
        <Button variant="primary">{createdAt === undefined ? 'Make an address' : 'Make a new address'}</Button>
      </Form>
    </Layout>
  );
}

export function FeedMadePage({ address }: { address: string }): VNode {
  return (
    <Layout title={TITLE} width="narrow">
      <PageHeader title={TITLE} back={YOUR_DATA} lead="In your calendar app, add a subscription with this address." />
      <CopyBlock text={address} label="Your feed's address" />
      <Notice tone="warning">
        <strong>It is shown only now.</strong> Anyone who has it can read your calendar, private tasks included.
      </Notice>
      <div class="cluster">
        <ButtonLink href={address.replace(/^https?/, 'webcal')} variant="primary" icon="calendar">
          Open in my calendar
        </ButtonLink>
        <ButtonLink href={PATH}>Done</ButtonLink>
      </div>
    </Layout>
  );
}
