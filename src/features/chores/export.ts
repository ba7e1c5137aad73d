import { inBatch, inBatches } from '../../domain/scan.ts';
import { hasRole } from '../../engine/access/actor.ts';
import type { Context } from '../../engine/context.ts';
import { roomToday } from '../../engine/context.ts';
import { type ChoreRow, choreRecord } from './chore.ts';
import { STILL_DELETED } from './tally.ts';
import { possibleTakers } from './turns.ts';

const COMPLETIONS = `SELECT c.doneOn, c.due, m.name AS "by" FROM choreCompletions c LEFT JOIN members m ON m.id = c.doerId
  WHERE c.choreId = ? ORDER BY c.id`;

const PAST_COMPLETIONS = `SELECT p.doneOn, m.name AS "by" FROM pastCompletions p LEFT JOIN members m ON m.id = p.doerId
  WHERE p.roomId = ? AND ${STILL_DELETED} ORDER BY p.doneOn`;

function* allChores(ctx: Context): Generator<object[]> {
  const { store, room } = ctx;
  const people = possibleTakers(ctx, room.id);
  const ids = store.values<number>('SELECT id FROM chores WHERE roomId = ? ORDER BY id', room.id);
  for (const chore of inBatches<ChoreRow>(store, ids, `SELECT * FROM chores WHERE ${inBatch('id')} ORDER BY id`))
    yield [{ ...choreRecord(chore, people, roomToday(ctx)), completions: store.all(COMPLETIONS, chore.id) }];
}

export function exportChores(ctx: Context): object {
  if (!hasRole(ctx.member, 'member')) return {};
  return { chores: allChores(ctx), completionsOfDeletedChores: ctx.store.all(PAST_COMPLETIONS, ctx.room.id) };
}
