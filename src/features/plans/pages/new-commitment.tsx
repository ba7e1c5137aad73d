import type { VNode } from 'preact';
import { z } from 'zod';
import { NewPage } from '../../../../views/plans/new-page.tsx';
import { directPath } from '../../../../views/plans/parts.tsx';
import { usualReminders } from '../../../domain/members.ts';
import { sourceMessage } from '../../../domain/messages.ts';
import { date, idOf, time, title } from '../../../engine/input/fields.ts';
import { readTypedDate } from '../../../lib/time/typed-date.ts';
import { single } from '../../../web/http/body.ts';
import type { Visit } from '../../../web/pages/visit.ts';
import { chatOfMessage, chatPath, findChat, othersIn } from '../chats/chats.ts';
import { findGroup, myGroups } from '../chats/groups.ts';
import type { Kind } from '../commitments/rows.ts';
import { contactsOf, knownChildren, knownPeople } from '../people/contacts.ts';

const startingValues = z.object({
  title: title.optional(),
  day: date.optional(),
  time: time.optional(),
  endTime: time.optional(),
  for: idOf('member').optional(),
});

/** Its query can hold `startingValues`, and name a person (`with`), a `group`, or a message (`from`) and so its chat. */
export async function showNew(visit: Visit, kind: Kind): Promise<VNode> {
  const { ctx, query } = visit;
  const fields = Object.keys(startingValues.shape).map((name) => [name, single(query[name])]);
  const given = visit.form(startingValues, Object.fromEntries(fields));
  const hasHousehold = kind === 'event' && ctx.member.role !== 'guest';
  const messageId = Number(single(query.from)) || 0;
  const message = sourceMessage(ctx, messageId);
  const chat = message && findChat(ctx, chatOfMessage(ctx, messageId));
  const groupId = chat ? !chat.handle && String(chat.id) : single(query.group);
  const group = groupId ? findGroup(ctx, groupId) : undefined;
  const people = group
    ? othersIn(ctx, group.id)
    : hasHousehold
      ? [...knownPeople(ctx), ...knownChildren(ctx)]
      : contactsOf(ctx);
  const other = people.find(({ handle }) => handle === (chat?.handle ?? single(query.with)));
  const invited = group && kind === 'event' ? people : other ? [other] : [];
  const chosen = invited.length > 0 ? invited : people.filter(({ id }) => id === given.for);
  const from = group ? chatPath(group.id) : other && directPath(other.handle);
  return (
    <NewPage
      kind={kind}
      values={{
        title: given.title ?? '',
        _day: given.day ?? '',
        _time: given.time ?? '',
        _endTime: given.endTime ?? '',
      }}
      offer={given.title && !given.time ? await readTypedDate(given.title, ctx.now, ctx.zone, given.day) : undefined}
      audience={hasHousehold ? (invited.length > 0 || group ? 'invite' : 'household') : undefined}
      usualReminders={usualReminders(ctx, ctx.member.id)}
      people={people}
      chosen={chosen.map(({ handle }) => handle)}
      group={group}
      groups={from ? [] : myGroups(ctx)}
      source={message && { ...message, id: messageId }}
      back={from ? `${from}#latest` : given.day ? `/calendar/day/${given.day}` : '/plans'}
    />
  );
}
