import { z } from 'zod';
import { agendaOf, byDay, checkRange } from '../../../common/agenda.ts';
import { defineRead, shortenable } from '../../../engine/action.ts';
import { today } from '../../../engine/context.ts';
import { date } from '../../../engine/fields.ts';
import { counted } from '../../../engine/text.ts';
import { addDays } from '../../../engine/time.ts';

export const getAgenda = defineRead({
  name: 'get_agenda',
  title: 'Get the agenda',
  description: 'Your events, due requests, due tasks and planned ideas, by day. By default the 7 days from today.',
  input: z.strictObject({ from: date.optional(), to: date.optional() }),
  example: { from: 'today', to: 'tomorrow' },
  scope: 'plans:read',
  role: 'guest',
  run(ctx, { from = today(ctx), to = addDays(from, 6) }) {
    const all = agendaOf(ctx, checkRange({ from, to }));
    return shortenable(all, (items) => {
      const next = all[items.length];
      return {
        summary: `${counted(all.length, 'thing')} from ${from} to ${to}.${next ? ` This ends early: go on with from: ${next.date}.` : ''}`,
        result: { days: byDay(items) },
      };
    });
  },
});
