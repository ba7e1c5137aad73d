import type { VNode } from 'preact';
import {
  ActionButton,
  Button,
  ButtonLink,
  Form,
  Layout,
  Menu,
  type MenuItem,
  PageHeader,
  RadioChips,
  TextArea,
  useFrame,
} from '../shared/index.ts';
import { SETTINGS } from './fields.tsx';

const FEEDBACK: MenuItem = {
  label: 'Send feedback',
  href: '/settings/feedback',
  icon: 'send',
  hint: 'A bug or an idea',
};

const CATEGORIES = [
  { value: 'idea', label: 'An idea' },
  { value: 'bug', label: 'A bug' },
  { value: 'other', label: 'Something else' },
];

export function SettingsPage({ main, more }: { main: MenuItem[]; more: MenuItem[] }): VNode {
  const { viewer } = useFrame();
  return (
    <Layout title="Settings" width="narrow">
      <PageHeader
        title="Settings"
        lead={
          <>
            Signed in as <bdi>{viewer?.name}</bdi>
          </>
        }
      />
      <Menu items={main} />
      <Menu items={[...more, FEEDBACK]} />
      <div class="cluster spread">
        <ActionButton action="/logout" icon="leave">
          Sign out
        </ActionButton>
        <ButtonLink href="/choose" variant="quiet" small>
          Hand over to an AI
        </ButtonLink>
      </div>
    </Layout>
  );
}

export function FeedbackPage(): VNode {
  return (
    <Layout title="Send feedback" width="narrow">
      <PageHeader title="Send feedback" back={SETTINGS} lead="It goes to whoever runs this server." />
      <Form action={FEEDBACK.href} class="card">
        <RadioChips name="category" label="What is it?" options={CATEGORIES} value="idea" />
        <TextArea name="text" label="Your message" rows={6} maxLength={10_000} required />
        <Button variant="primary" icon="send">
          Send
        </Button>
      </Form>
    </Layout>
  );
}
