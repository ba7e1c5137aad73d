import { newestIds, scanIds } from '../../domain/scan.ts';
import { inTyped, searchValues, titlesFirst } from '../../domain/search.ts';
import type { Found, SearchSource } from '../../engine/search.ts';
import { outsiderWrote } from './authors.ts';
import { MY_CHATS } from './chats/chats.ts';
import { findSourceMessage } from './chats/source-message.ts';
import { isOver } from './commitments/pending.ts';
import { type CommitmentRow, commitmentPath, type EventRow, type Kind } from './commitments/rows.ts';
import { describeWhen } from './events/describe.ts';

/** Among this many of the newest matches, those with the words in their title are picked. */
const CANDIDATES = 250;

// Whether one of the room's is the household's is in no index, so the scan tests that.
const MINE_OR_ROOMS = `SELECT commitmentId AS id FROM participants WHERE memberId = :me
  UNION SELECT id FROM commitments WHERE roomId = :room AND NOT :isGuest`;
const IS_VISIBLE = `(e.household AND e.roomId = :room AND NOT :isGuest
  OR EXISTS (SELECT 1 FROM participants WHERE commitmentId = e.id AND memberId = :me))`;
// It may have turned private while the scan paused.
const COMMITMENT = `SELECT e.*, (SELECT answer FROM participants WHERE commitmentId = e.id AND memberId = :me) AS answer
  FROM commitments e WHERE e.id = :id AND ${IS_VISIBLE}`;
const MY_MESSAGES = `SELECT id FROM messages WHERE chatId IN (${MY_CHATS})`;

const IN_COMMITMENT = inTyped('e.title', 'e.place', 'e.notes');
const IN_MESSAGE = inTyped('e.text');

function commitments(kind: Kind): SearchSource {
  return {
    type: kind,
    async find(ctx, query, limit) {
      const { store, room, member } = ctx;
      const reader = { me: member.id, room: room.id, isGuest: Number(member.role === 'guest') };
      const [newest] = await scanIds(ctx, {
        table: 'commitments',
        rows: newestIds(store, MINE_OR_ROOMS, reader),
        candidate: `e.kind = :kind AND (${IN_COMMITMENT.candidate})`,
        test: `${IS_VISIBLE} AND ${IN_COMMITMENT.test}`,
        limit: CANDIDATES,
        values: { ...searchValues(query), ...reader, kind },
      });
      return titlesFirst(store, 'commitments', newest, query, limit)
        .flatMap((id) => store.get<CommitmentRow & { answer: string | null }>(COMMITMENT, { id, ...reader }) ?? [])
        .map((row) => ({
          id: row.id,
          title: row.title,
          when: row.starts ? describeWhen(row as EventRow, ctx.zone) : undefined,
          texts: [row.place, row.notes],
          done: row.cancelled === 1 || row.answer === 'completed' || isOver(ctx, row),
          fromOutside: outsiderWrote(ctx, row),
          path: commitmentPath(row),
        }));
    },
  };
}

const messages: SearchSource = {
  type: 'message',
  async find(ctx, query, limit) {
    const [ids] = await scanIds(ctx, {
      table: 'messages',
      rows: newestIds(ctx.store, MY_MESSAGES, { me: ctx.member.id }),
      candidate: IN_MESSAGE.candidate,
      test: `e.aboutId IS NULL AND ${IN_MESSAGE.test}`,
      limit,
      values: searchValues(query),
    });
    return ids.flatMap((id): Found[] => {
      const message = findSourceMessage(ctx, id);
      if (!message) return [];
      const { text, from, path, fromOutside } = message;
      return [{ id, title: `From ${from}`, texts: [text], fromOutside, path }];
    });
  },
};

export const search = [commitments('event'), commitments('request'), messages];
