import type { VNode } from 'preact';
import type { GroupRecord } from '../../src/features/plans/chats/groups.ts';
import {
  Avatar,
  Button,
  ButtonLink,
  Card,
  CheckChips,
  Form,
  Layout,
  PageHeader,
  Row,
  Rows,
  Section,
  TextField,
  useFrame,
  ViaAi,
} from '../shared/index.ts';
import { type Named, personOptions } from './form-parts.tsx';

interface Props {
  group: GroupRecord;
  /** The contacts who are not in it. */
  others: Named[];
  mayRemove: boolean;
}

export function GroupPage({ group, others, mayRemove }: Props): VNode {
  const { viewer } = useFrame();
  const path = `/plans/groups/${group.id}`;
  return (
    <Layout title={group.name} width="narrow">
      <PageHeader title={group.name} back={{ href: `/plans/chats/${group.id}#latest`, label: 'Chat' }}>
        <ViaAi name={group.viaAi} />
      </PageHeader>
      <Rows>
        {group.members.map(({ name, handle }) => {
          const own = name === viewer?.name;
          const remove = (own || mayRemove) && (
            <ButtonLink
              href={`${path}/remove?${new URLSearchParams({ who: handle })}`}
              label={own ? undefined : `Remove ${name}`}
              variant="quiet"
              small
            >
              {own ? 'Leave' : 'Remove'}
            </ButtonLink>
          );
          return <Row lead={<Avatar name={name} />} title={name} meta={<bdi>{handle}</bdi>} actions={remove} />;
        })}
      </Rows>
      {others.length > 0 && (
        <Section title="Add people">
          <Card>
            <Form action={path} hidden={{ _form: 'add' }}>
              <CheckChips
                name="addMembers"
                label="Your other contacts"
                hint="They will be able to read all that was said here."
                options={personOptions(others)}
              />
              <Button>Add to the group</Button>
            </Form>
          </Card>
        </Section>
      )}
      <Card>
        <Form action={path} hidden={{ _form: 'name' }} class="inline">
          <TextField name="name" label="The group’s name" value={group.name} maxLength={60} required />
          <Button>Rename</Button>
        </Form>
      </Card>
    </Layout>
  );
}
