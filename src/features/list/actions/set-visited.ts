import { z } from 'zod';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { roomToday, today } from '../../../engine/context.ts';
import { date as day } from '../../../engine/input/fields.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { quote } from '../../../lib/text/wording.ts';
import { findEntry, markVisited } from '../entries.ts';
import { entryId } from '../fields.ts';
import { readEntry } from '../records.ts';
import { entryResult } from '../results.ts';
import { readableDay } from '../wording.ts';

export const setVisited = defineAction({
  name: 'set_visited',
  keywords: 'mark watched seen done movie idea',
  title: 'Tick or untick an entry',
  description:
    'Marks an idea as done or a movie as watched, or takes that back. date (default today) also corrects the day.',
  input: z.strictObject({ id: entryId, visited: z.boolean().meta({ label: 'Done' }), date: day.optional() }),
  result: entryResult,
  example: { id: 1, visited: true },
  scope: 'entries:tick',
  role: 'member',
  approval: [],
  undo: restoreRecords,
  run(ctx, { id, visited, date }) {
    if (date && !visited)
      throw invalidField('date', 'Only something that is done has a day.', 'A date goes only with visited: true.');
    if (date && date > roomToday(ctx) && date > today(ctx)) {
      throw invalidField(
        'date',
        `${readableDay(ctx)(date)} is in the future. Plan it for that day instead.`,
        `To put it on the calendar for ${date}, use plan_entry.`,
      );
    }
    markVisited(ctx, findEntry(ctx, id), visited, date);
    const entry = readEntry(ctx, id);
    const state = `${visited ? '' : 'not '}${entry.kind === 'movie' ? 'watched' : 'done'}`;
    const when =
      entry.visitedOn && (date || entry.visitedOn !== roomToday(ctx)) ? ` on ${readableDay(ctx)(entry.visitedOn)}` : '';
    return {
      summary: `Marked ${quote(entry.title)} as ${state}${when}.`,
      result: { entry },
    };
  },
});
