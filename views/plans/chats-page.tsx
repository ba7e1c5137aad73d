import type { VNode } from 'preact';
import type { ChatRecord } from '../../src/features/plans/chats/overview.ts';
import { Ago, Avatar, ButtonLink, Count, Empty, Row, Rows, useFrame, ViaAi } from '../shared/index.ts';
import { type Counts, directPath, GroupMark, PlansPage } from './parts.tsx';

interface Props {
  counts: Counts;
  chats: ChatRecord[];
  /** Contacts with whom there is no chat yet. */
  withoutChat: { name: string; handle: string }[];
}

function ChatRow({ id, name, group, closed, unread, last, viaAi }: ChatRecord): VNode {
  const own = last?.from === useFrame().viewer?.name && !last?.senderLeft;
  const sender = own ? 'You: ' : group && last && [<bdi>{last.from}</bdi>, ': '];
  return (
    <Row
      class={unread ? 'plans-chat unread' : 'plans-chat'}
      lead={group ? <GroupMark /> : <Avatar name={name} />}
      title={closed ? `${name} (has left)` : name}
      href={`/plans/chats/${id}#latest`}
      meta={
        viaAi && (
          <span>
            Named <ViaAi name={viaAi} />
          </span>
        )
      }
      actions={
        last && [<Ago at={last.at} />, <Count value={unread} />, unread && <span class="visually-hidden">unread</span>]
      }
    >
      <p class="plans-excerpt">
        {sender}
        {last?.viaAi && (last.editedBy ? '(edited via AI) ' : '(via AI) ')}
        <bdi>{last?.text ?? 'No messages yet'}</bdi>
      </p>
    </Row>
  );
}

export function ChatsPage({ counts, chats, withoutChat }: Props): VNode {
  return (
    <PlansPage title="Chats" counts={counts}>
      {chats.length + withoutChat.length === 0 ? (
        <Empty
          emoji="💬"
          title="Nobody to talk to yet"
          action={<ButtonLink href="/plans/people">Add people</ButtonLink>}
        >
          Once someone else is here, you can chat, invite each other and ask for favours.
        </Empty>
      ) : (
        <Rows>
          {chats.map((chat) => (
            <ChatRow {...chat} />
          ))}
          {withoutChat.map(({ name, handle }) => (
            <Row class="plans-chat" lead={<Avatar name={name} />} title={name} href={directPath(handle)}>
              <p class="plans-excerpt">Say hello</p>
            </Row>
          ))}
        </Rows>
      )}
    </PlansPage>
  );
}
