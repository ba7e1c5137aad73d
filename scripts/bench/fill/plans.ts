import type { Context } from '../../../src/engine/context.ts';
import { myChats, othersIn } from '../../../src/features/plans/chats/chats.ts';
import { stored } from '../../../src/features/plans/commitments/when.ts';
import { DAY, HOUR } from '../../../src/lib/time/durations.ts';
import type { Size } from './size.ts';

const MESSAGES = { small: 100, usual: 100, large: 20_000 };
const APART = 2 * HOUR;
const LINES = [
  'On my way.',
  'Did you feed the cat?',
  'The train is late again, so start without me and keep a plate warm.',
  'Yes!',
  'Could we do Thursday instead? I forgot that I promised to help with the move on Wednesday evening.',
  'We are out of coffee ☕',
  'That was lovely. Same time next month?',
];
const EVENTS = ['Dinner', 'Cinema', 'Walk by the river', 'Board games', 'Brunch'];
const REQUESTS = ['Buy bread', 'Book the tickets', 'Water the plants', 'Call the plumber'];

/** Years of messages in the member's chats, mostly in one. Every twentieth line is a card, and the newest few are still open. */
export function fillPlans(ctx: Context, size: Size): void {
  const { store, member, room, now } = ctx;
  const chats = myChats(ctx)
    .sort((a, b) => Number(a.handle === null) - Number(b.handle === null))
    .map((chat) => ({ ...chat, people: [member.id, ...othersIn(ctx, chat.id).map(({ id }) => id)] }));
  const count = MESSAGES[size];
  for (let index = 0; index < count; index++) {
    const chat = chats[index % 7 === 0 ? chats.length - 1 : 0];
    if (!chat) throw new Error('The demo room has no chat.');
    const addedBy = Number(chat.people[(index + (index >> 3)) % chat.people.length]);
    const at = now - (count - index) * APART;
    const line = { chatId: chat.id, addedBy, at, via: index % 9 === 0 ? 'Claude' : null };
    if (index % 20 !== 0) {
      store.insert('messages', { ...line, text: LINES[(index * index + (index >> 2)) % LINES.length] });
      continue;
    }

    const isEvent = chat.handle === null || index % 40 === 0;
    const titles = isEvent ? EVENTS : REQUESTS;
    const due = at + 14 * DAY;
    const commitmentId = store.insert('commitments', {
      roomId: room.id,
      kind: isEvent ? 'event' : 'request',
      title: titles[(index / 20) % titles.length],
      starts: stored(new Date(due).toISOString()),
      groupId: chat.handle === null ? chat.id : null,
      addedBy,
    });
    const given = due > now ? 'pending' : isEvent ? 'confirmed' : 'completed';
    for (const memberId of chat.people) {
      store.insert('participants', { commitmentId, memberId, answer: memberId === addedBy ? 'confirmed' : given });
    }
    store.insert('messages', { ...line, commitmentId });
  }
}
