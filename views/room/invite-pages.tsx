import type { VNode } from 'preact';
import type { Invitation, InvitedRole } from '../../src/features/room/invitations.ts';
import { isLoopback } from '../../src/lib/hosts.ts';
import {
  ActionButton,
  Ago,
  Button,
  ButtonLink,
  Card,
  CopyBlock,
  Form,
  Layout,
  Notice,
  PageHeader,
  PinField,
  QrCode,
  Row,
  Rows,
  Section,
  ShareButton,
  Tabs,
  useFrame,
} from '../shared/index.ts';
import { NameField, NewPinField, PEOPLE } from './fields.tsx';

const PATH = '/settings/invite';

const WORDS = {
  member: {
    label: 'A member',
    means: 'A member is part of your household and shares the whole list, but cannot delete from it.',
  },
  admin: {
    label: 'An admin',
    means: 'For a partner: an admin can do all that you can, including deleting and managing people and the room.',
  },
  guest: { label: 'A guest', means: 'A guest can chat and make plans with you, and sees nothing of the list.' },
};

const named = (role: InvitedRole): string => WORDS[role].label.toLowerCase();

interface Props {
  role: InvitedRole;
  roles: InvitedRole[];
  /** The child whom it is to make a member. */
  child?: { id: number; name: string };
  open: (Invitation & { by: string; child: string | null })[];
}

export function InvitePage({ role, roles, child, open }: Props): VNode {
  const title = `Invite ${child?.name ?? named(role)}`;
  const tabs = roles.map((each) => ({
    label: WORDS[each].label,
    href: `${PATH}?role=${each}`,
    current: each === role,
  }));
  return (
    <Layout title={title} width="narrow">
      <PageHeader title={title} back={PEOPLE} />
      {tabs.length > 1 && !child && <Tabs label="Whom to invite" items={tabs} />}
      <Form action={PATH} hidden={{ role, child: child?.id }} class="card">
        <p>{WORDS[role].means} You get a link and a QR code for one person, who picks their own name and PIN.</p>
        {child && (
          <p>
            <bdi>{child.name}</bdi> keeps their turns and their place in the household’s events, and is taken off
            private ones.
          </p>
        )}
        <PinField />
        <Button variant="primary" icon="link">
          Make the link
        </Button>
      </Form>
      {open.length > 0 && (
        <Section title="Not used yet">
          <Rows>
            {open.map((invitation) => (
              <Row
                title={invitation.child ?? WORDS[invitation.role].label}
                meta={
                  <span>
                    Invited by <bdi>{invitation.by}</bdi> <Ago at={invitation.createdAt} /> · expires{' '}
                    <Ago at={invitation.expiresAt} />
                  </span>
                }
                actions={
                  <ActionButton action={`${PATH}/${invitation.id}/revoke`} variant="danger" small>
                    Revoke
                  </ActionButton>
                }
              />
            ))}
          </Rows>
        </Section>
      )}
    </Layout>
  );
}

export function InvitationMadePage({ link, role }: { link: string; role: InvitedRole }): VNode {
  const inviter = useFrame().viewer?.name;
  const isLocal = isLoopback(new URL(link).hostname);
  return (
    <Layout title="Your invitation" width="narrow">
      <PageHeader
        title="Your invitation"
        back={PEOPLE}
        lead={`Whoever uses it first joins as ${named(role)}. It is good for 7 days, and shown only now.`}
      />
      <Card>
        <QrCode text={link} label="The invitation as a QR code" />
        <ShareButton url={link} text={`${inviter} invites you to Ourlist.`} />
        <CopyBlock label="Or send the link" text={link} />
        {isLocal && (
          <Notice tone="warning">
            This address works only on this computer. To invite someone’s phone, open Ourlist at its network address and
            make the link there.
          </Notice>
        )}
      </Card>
      <ButtonLink href={PEOPLE.href}>Done</ButtonLink>
    </Layout>
  );
}

interface JoinProps {
  by: string;
  /** Left out for a guest. */
  room?: { name: string; emoji: string | null };
  /** A child's, who is to become a member. */
  name?: string;
  signedInAs?: string;
}

export function JoinPage({ by, room, name, signedInAs }: JoinProps): VNode {
  return (
    <Layout title="You are invited" width="narrow">
      <PageHeader
        emoji={room?.emoji ?? '💌'}
        title="You are invited"
        lead={
          <>
            <bdi>{by}</bdi> invites you to{' '}
            {room ? (
              <>
                join <bdi>{room.name}</bdi>
              </>
            ) : (
              'chat and make plans'
            )}{' '}
            on Ourlist.
          </>
        }
      />
      {signedInAs && (
        <Notice tone="warning">
          This browser is signed in as <bdi>{signedInAs}</bdi>. Joining signs it in as the newcomer instead.
        </Notice>
      )}
      <Form action={useFrame().path} class="card">
        <NameField label="Your name" value={name} />
        <NewPinField label="Choose a PIN" />
        <Button variant="primary" wide>
          Join
        </Button>
      </Form>
    </Layout>
  );
}
