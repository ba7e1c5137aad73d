import type { VNode } from 'preact';
import type { GroupRecord } from '../../src/features/plans/chats/groups.ts';
import type { ContactRecord } from '../../src/features/plans/people/contacts.ts';
import {
  Avatar,
  Button,
  ButtonLink,
  Card,
  CheckChips,
  Chip,
  CopyBlock,
  Disclosure,
  Empty,
  Form,
  QrCode,
  Row,
  Rows,
  Section,
  TextField,
  useFrame,
} from '../shared/index.ts';
import { personOptions } from './form-parts.tsx';
import { type Counts, directPath, GroupMark, PlansPage } from './parts.tsx';

interface Props {
  counts: Counts;
  contacts: ContactRecord[];
  groups: GroupRecord[];
  code: string;
  /** Opens this page with the code filled in. */
  codeUrl: string;
  /** Someone else's, from their QR code. */
  scanned?: string;
}

function Contacts({ contacts }: Pick<Props, 'contacts'>): VNode {
  const mayInvite = useFrame().viewer?.role !== 'guest';
  const invite = mayInvite && (
    <ButtonLink href="/settings/invite?role=guest" icon="link" small>
      Invite a guest
    </ButtonLink>
  );
  return (
    <Section title="Contacts" actions={invite}>
      {contacts.length === 0 && (
        <Empty emoji="🫶" title="No contacts yet">
          {mayInvite
            ? 'Invite a friend as a guest: they get plans with you, and see nothing else of the room.'
            : 'Add someone by their contact code.'}
        </Empty>
      )}
      <Rows>
        {contacts.map(({ name, handle, guest, openItemsTogether: open }) => (
          <Row
            class="plans-chat"
            lead={<Avatar name={name} />}
            title={name}
            href={`${directPath(handle)}#latest`}
            meta={[<bdi>{handle}</bdi>, open > 0 && <span>{open} open together</span>, guest && <Chip>Guest</Chip>]}
          />
        ))}
      </Rows>
    </Section>
  );
}

function Groups({ groups, contacts }: Pick<Props, 'groups' | 'contacts'>): VNode {
  return (
    <Section title="Groups">
      <Rows>
        {groups.map(({ id, name, members }) => (
          <Row
            class="plans-chat"
            lead={<GroupMark />}
            title={name}
            href={`/plans/chats/${id}#latest`}
            meta={members.map((member) => member.name).join(', ')}
          />
        ))}
      </Rows>
      <Disclosure summary="Start a group" icon="plus" action="/plans/groups" class="card">
        <Form action="/plans/groups">
          <TextField name="name" label="Name" placeholder="Supper club" maxLength={60} required />
          <CheckChips name="members" label="Who is in it" options={personOptions(contacts)} />
          <Button>Start the group</Button>
        </Form>
      </Disclosure>
    </Section>
  );
}

function AddByCode({ code }: { code?: string }): VNode {
  return (
    <Form action="/plans/contacts" class="inline">
      <TextField
        name="code"
        label="Their contact code"
        value={code}
        autocapitalize="characters"
        autocomplete="off"
        required
      />
      <Button>Add contact</Button>
    </Form>
  );
}

export function PeoplePage({ counts, contacts, groups, code, codeUrl, scanned }: Props): VNode {
  const adding = (
    <Card>
      <AddByCode code={scanned} />
    </Card>
  );
  return (
    <PlansPage title="People" counts={counts}>
      {scanned && adding}
      <Contacts contacts={contacts} />
      {contacts.length > 0 && <Groups groups={groups} contacts={contacts} />}
      <Section
        title="Your contact code"
        lead="Anyone in this room who has it can make you a contact, so show it only to those you mean."
      >
        <Card class="plans-code">
          <QrCode text={codeUrl} label="Your contact code, to scan" />
          <CopyBlock text={code} />
          <Form action="/plans/contact-code">
            <Button small>Change the code</Button>
          </Form>
        </Card>
        {!scanned && adding}
      </Section>
    </PlansPage>
  );
}
