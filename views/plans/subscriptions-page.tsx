import type { VNode } from 'preact';
import type { SubscribedEvent } from '../../src/features/plans/subscriptions/events.ts';
import type { SubscriptionRecord } from '../../src/features/plans/subscriptions/rows.ts';
import { counted } from '../../src/lib/text/wording.ts';
import {
  ActionButton,
  Ago,
  Button,
  ButtonLink,
  Card,
  Checkbox,
  Disclosure,
  Facts,
  Form,
  formatDate,
  Layout,
  LinkedText,
  localParts,
  Notice,
  PageHeader,
  RadioChips,
  Row,
  Rows,
  Section,
  TextField,
  useFrame,
  ViaAi,
} from '../shared/index.ts';
import { formatSpan } from './parts.tsx';

const CALENDAR = { href: '/calendar', label: 'Calendar' };
const AUDIENCES = [
  { value: 'false', label: 'Only me' },
  { value: 'true', label: 'The household' },
];

function Settings({ household = false, trusted }: Partial<SubscriptionRecord>): VNode {
  const isGuest = useFrame().viewer?.role === 'guest';
  return (
    <>
      {!isGuest && <RadioChips name="household" label="Who sees it" options={AUDIENCES} value={String(household)} />}
      <Checkbox
        name="trusted"
        label="I trust whoever writes in it"
        hint="Otherwise an AI that reads its events has no auto-approve for half an hour. Leave this off if strangers can send you invitations there."
        checked={trusted}
      />
    </>
  );
}

function FetchProblems({ failingSince, fetchedAt, problem, leftOut }: SubscriptionRecord): VNode {
  const { zone, today } = useFrame();
  const since = failingSince && localParts(failingSince, zone);
  return (
    <>
      {since && (
        <Notice tone="warning">
          <p>
            <strong>
              Failing since {formatDate(since.date, today)} at {since.time}.
            </strong>{' '}
            {problem}
          </p>
          <p>{fetchedAt && 'You see its last good copy. '}It is tried again every hour.</p>
        </Notice>
      )}
      {leftOut && <Notice tone="warning">{leftOut}</Notice>}
    </>
  );
}

function Subscription({ path, me, record }: { path: string; me: string; record: SubscriptionRecord }): VNode {
  const { id, name, household, trusted, by, events, fetchedAt, failingSince, viaAi } = record;
  const isOwn = by === me;
  const mayRemove = useFrame().viewer?.role === 'admin' || isOwn;
  return (
    <Row
      title={name}
      meta={[
        <span>{household ? 'The household' : 'Only me'}</span>,
        !isOwn && (
          <span>
            added by <bdi>{by}</bdi>
          </span>
        ),
        trusted && <span>trusted</span>,
        fetchedAt && (
          <span>
            {counted(events, 'event')}, fetched <Ago at={fetchedAt} />
          </span>
        ),
        !fetchedAt && !failingSince && <span>Fetching…</span>,
        viaAi && <ViaAi name={viaAi} />,
      ]}
    >
      <FetchProblems {...record} />
      {mayRemove && (
        <Disclosure summary={isOwn ? 'Change or remove' : 'Remove'} action={`${path}/${id}`}>
          {isOwn && (
            <Form action={`${path}/${id}`}>
              <TextField name="name" label="Name" value={name} maxLength={60} required />
              <Settings {...record} />
              <Button>Save</Button>
            </Form>
          )}
          <ActionButton action={`${path}/${id}/delete`} variant="danger" small>
            Unsubscribe
          </ActionButton>
        </Disclosure>
      )}
    </Row>
  );
}

export function SubscriptionsPage(props: { path: string; me: string; subscriptions: SubscriptionRecord[] }): VNode {
  const { path, me, subscriptions } = props;
  return (
    <Layout title="Other calendars" width="narrow">
      <PageHeader
        title="Other calendars"
        back={CALENDAR}
        lead="See the school’s, the bin collection’s or your own from another app beside your events."
      />
      {subscriptions.length > 0 && (
        <Rows>
          {subscriptions.map((record) => (
            <Subscription path={path} me={me} record={record} />
          ))}
        </Rows>
      )}
      <Section title="Subscribe" lead="It is fetched every hour, and cannot be edited here.">
        <Form action={path} class="card">
          <TextField name="name" label="Name" placeholder="School" maxLength={60} required />
          <TextField
            name="address"
            label="Address"
            hint="It starts with https:// or webcal://. In Google Calendar it is the “Secret address in iCal format”. Nobody is shown it again."
            autocapitalize="none"
            autocomplete="off"
            maxLength={2000}
            required
          />
          <Settings />
          <Button variant="primary">Subscribe</Button>
        </Form>
      </Section>
      <Section title="Move a calendar here" lead="Import its .ics file, and its events become yours to edit.">
        <p>
          <ButtonLink href="/import" icon="upload">
            Import a file
          </ButtonLink>
        </p>
      </Section>
    </Layout>
  );
}

export function SubscribedEventPage({ path, event }: { path: string; event: SubscribedEvent }): VNode {
  const { title, start, end, place, notes, calendar } = event;
  return (
    <Layout title={title} width="narrow">
      <PageHeader title={title} back={CALENDAR} />
      <Card>
        <Facts
          items={[
            ['When', formatSpan(start, end, useFrame().today)],
            ['Place', place],
            ['Calendar', <a href={path}>{calendar}</a>],
          ]}
        />
        {notes && (
          <p class="text" dir="auto">
            <LinkedText text={notes} />
          </p>
        )}
      </Card>
      <p class="muted small">It can be changed only in the calendar that it comes from.</p>
    </Layout>
  );
}
