import { z } from 'zod';
import { agendaOf, byDay, checkRange } from '../../../common/agenda.ts';
import { defineRead, shortenable } from '../../../engine/action.ts';
import type { DateRange } from '../../../engine/feature.ts';
import { date, month } from '../../../engine/fields.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { counted } from '../../../engine/text.ts';
import { addDays } from '../../../engine/time.ts';
import { roomToday } from '../entries.ts';
import { monthRange } from '../months.ts';

function rangeOf(given: { month?: string; from?: string; to?: string }, today: string): DateRange {
  const { from, to } = given;
  if (given.month && (from || to)) throw invalidField('month', 'Give either month, or from and to.');
  if (from) return { from, to: to ?? addDays(from, 30) };
  return to ? { from: to < today ? monthRange(to).from : today, to } : monthRange(given.month ?? today);
}

export const getCalendar = defineRead({
  name: 'get_calendar',
  title: 'Read the calendar',
  description:
    'The days with something planned or occurring, in a month (this one by default) or from one day to another.',
  input: z.strictObject({ month: month.optional(), from: date.optional(), to: date.optional() }),
  example: {},
  scope: 'read',
  role: 'member',
  run(ctx, input) {
    const range = checkRange(rangeOf(input, roomToday(ctx)));
    const found = byDay(agendaOf(ctx, range));
    return shortenable(found, (days) => {
      const nextFrom = found[days.length]?.date;
      const more = nextFrom ? ` This ends early: go on with from ${nextFrom}.` : '';
      return {
        summary: `${counted(found.length, 'day')} with something on, from ${range.from} to ${range.to}.${more}`,
        result: { ...range, days, nextFrom },
      };
    });
  },
});
