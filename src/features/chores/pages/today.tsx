import { DueChores } from '../../../../views/chores/chore-rows.tsx';
import { roomToday } from '../../../engine/context.ts';
import type { Visit } from '../../../web/pages/visit.ts';
import type { TodayContent } from '../../../web/part.ts';
import { choreRecord } from '../chore.ts';
import { choresDueBy } from '../today.ts';
import { possibleTakers } from '../turns.ts';

export function dueChores({ ctx }: Visit): TodayContent {
  const [people, today] = [possibleTakers(ctx, ctx.room.id), roomToday(ctx)];
  const chores = choresDueBy(ctx, today, people).map((chore) => choreRecord(chore, people, today));
  return { chores: chores.length > 0 && <DueChores chores={chores} /> };
}
