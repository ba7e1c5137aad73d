import { z } from 'zod';
import {
  changeRecord,
  changeSchema,
  changesAfter,
  lastActivityBefore,
  startingCursor,
} from '../../../domain/change-feed.ts';
import { type MemberRow, visibleMembers } from '../../../domain/members.ts';
import { byIdOrName, onlyOne } from '../../../domain/names.ts';
import { defineRead, shortenable } from '../../../engine/action.ts';
import { describer } from '../../../engine/changes/describe.ts';
import { type Context, today } from '../../../engine/context.ts';
import { limit, line, moment } from '../../../engine/input/fields.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { mapPaced, takePaced } from '../../../lib/pacing.ts';
import { counted, listed, quote } from '../../../lib/text/wording.ts';
import { addDays } from '../../../lib/time/days.ts';
import { instantAt } from '../../../lib/time/zones.ts';
import { isReadable, leftOut, leftOutSchema } from '../readable-features.ts';

function instantOf({ zone }: Context, dayOrMoment: string): number {
  return dayOrMoment.includes('T') ? Date.parse(dayOrMoment) : instantAt(dayOrMoment, '00:00', zone);
}

/** Among the household and the member's contacts, so that a refusal names nobody whom they do not know. */
function findAuthor(ctx: Context, nameOrId: string): number {
  const { store, room, member, registry } = ctx;
  if (nameOrId.toLowerCase() === 'me') return member.id;
  const known = new Set([
    ...visibleMembers(ctx).map(({ id }) => id),
    ...registry.features.flatMap((feature) => (isReadable(ctx, feature) && feature.knownBy?.(ctx, member.id)) || []),
  ]);
  const people = store
    .all<MemberRow>('SELECT * FROM members WHERE roomId = ? AND NOT removed', room.id)
    .filter(({ id }) => known.has(id));
  const found = onlyOne(
    'by',
    nameOrId,
    byIdOrName(nameOrId, people, ({ foldedName }) => [foldedName]),
  );
  if (found) return found.id;
  const names = listed(
    people.map(({ name }) => name),
    'or',
  );
  throw invalidField('by', (name) => `There is no member ${quote(nameOrId)}. ${name('by')} can be ${names}.`);
}

export const getChanges = defineRead({
  name: 'get_changes',
  title: 'Get what has changed',
  description:
    'What people and agents added, changed or removed, oldest first. Give since (default yesterday), or the cursor of an earlier reply for only what is new.',
  keywords: 'recent new history happened news feed',
  input: z.strictObject({
    since: moment.optional(),
    by: line(200).optional().describe("A member's name, or me; includes their agents"),
    cursor: z.int().min(0).optional(),
    limit,
  }),
  result: z.strictObject({
    changes: z.array(changeSchema),
    cursor: z.int().describe('Where to go on from, now or later'),
    more: z.literal(true).optional().describe('There are further changes already'),
    leftOut: leftOutSchema,
  }),
  example: { since: 'yesterday' },
  scope: 'read',
  role: 'guest',
  async prepare(ctx, { since, by, cursor, limit }) {
    const from = since ?? (cursor === undefined ? addDays(today(ctx), -1) : undefined);
    const author = by === undefined ? undefined : findAuthor(ctx, by);
    // Found first, so that nothing is skipped that happens during a pause. It never moves for what the reader cannot see.
    const idle = await startingCursor(ctx, cursor);
    const after = cursor === undefined ? 0 : idle;
    const changes = changesAfter(ctx, after, from ? lastActivityBefore(ctx, instantOf(ctx, from)) : 0);
    const found = await takePaced(ctx, changes, limit + 1, ({ memberId }) => (author ?? memberId) === memberId);
    const describe = describer(ctx);
    const rows = await mapPaced(ctx, found.slice(0, limit), (change) => ({
      cursor: change.id,
      record: changeRecord(ctx, change, describe),
    }));
    return { rows, found: found.length, idle, isTakenBack: idle < (cursor ?? 0) };
  },
  run: (ctx, { rows, found, idle, isTakenBack }) =>
    shortenable(rows, (shown) => {
      const cursor = shown.at(-1)?.cursor ?? idle;
      const more = shown.length < found || undefined;
      return {
        summary: `${counted(shown.length, 'change')}, oldest first.`,
        hint: isTakenBack
          ? `That cursor lies beyond your newest change. Go on with cursor ${cursor}, or give since for earlier ones.`
          : more && `Go on with cursor ${cursor}.`,
        result: { changes: shown.map(({ record }) => record), cursor, more, leftOut: leftOut(ctx) },
      };
    }),
});
