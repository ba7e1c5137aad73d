import { TodayPlans } from '../../../../views/plans/today-plans.tsx';
import type { Visit } from '../../../web/pages/visit.ts';
import type { TodayContent } from '../../../web/part.ts';
import { commitmentRecord } from '../commitments/records.ts';
import { nameLookup } from '../people/names.ts';
import { myTurn } from '../today.ts';

const SHOWN = 3;

export async function todayPage({ ctx }: Visit): Promise<TodayContent> {
  const rows = await myTurn(ctx);
  const nameOf = nameLookup(ctx);
  const cards = rows.slice(0, SHOWN).map((row) => ({ kind: row.kind, record: commitmentRecord(ctx, row, nameOf) }));
  return { waiting: cards.length > 0 && <TodayPlans cards={cards} hasMore={rows.length > SHOWN} /> };
}
