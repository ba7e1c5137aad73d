import type { Context } from '../../engine/context.ts';
import type { TodayHook } from '../../engine/today.ts';
import { outsiderWrote } from './authors.ts';
import { openCommitments } from './commitments/pending.ts';
import { type CommitmentRow, lookUpCommitment } from './commitments/rows.ts';
import { localMoment } from './commitments/when.ts';
import { nameLookup } from './people/names.ts';

type Waiting = CommitmentRow & { answer: string };

const MAX_WAITING = 30;

/** The soonest events and requests that the member has yet to answer or complete. */
export async function myTurn(ctx: Context): Promise<Waiting[]> {
  const mine = (await openCommitments(ctx)).filter(({ forMe }) => forMe).slice(0, MAX_WAITING);
  return mine.flatMap(({ id, answer }) => {
    const row = lookUpCommitment(ctx, id);
    return row ? { ...row, answer } : [];
  });
}

export const today: TodayHook = async (ctx) => {
  const nameOf = nameLookup(ctx);
  return {
    waiting: (await myTurn(ctx)).map((row) => ({
      type: row.kind,
      id: row.id,
      title: row.title,
      note: [
        row.addedBy === ctx.member.id && row.answer !== 'pending'
          ? 'yours to do'
          : `${row.answer === 'pending' ? 'from' : 'to do for'} ${nameOf(row.addedBy)}`,
        row.starts && localMoment(row.starts, ctx.zone),
      ]
        .filter(Boolean)
        .join(', '),
      fromOutside: outsiderWrote(ctx, row),
    })),
  };
};
