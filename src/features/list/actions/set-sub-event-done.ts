import { z } from 'zod';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { affirm } from '../../../engine/changes/effect.ts';
import { date } from '../../../engine/input/fields.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { quote } from '../../../lib/text/wording.ts';
import { findEntry } from '../entries.ts';
import { entryId, subEventId } from '../fields.ts';
import { occursOn } from '../occurrences.ts';
import { readSubEvent } from '../records.ts';
import { entryStateSchema, subEventResult } from '../results.ts';
import { findSubEvent, withTickMode } from '../sub-events.ts';
import { describeSchedule, isoDay, readableDay } from '../wording.ts';

export const setSubEventDone = defineAction({
  name: 'set_sub_event_done',
  keywords: 'attended occurrence',
  title: 'Tick an occurrence',
  description: 'Ticks or unticks a sub event on one day on which it occurs.',
  input: z.strictObject({ entryId, subEventId, date, done: z.boolean() }),
  result: subEventResult.extend({ entry: entryStateSchema }),
  example: { entryId: 1, subEventId: 1, date: 'today', done: true },
  scope: 'entries:tick',
  role: 'member',
  approval: [],
  undo: restoreRecords,
  run(ctx, input) {
    const { store } = ctx;
    const subEvent = findSubEvent(ctx, input.entryId, input.subEventId);
    const title = quote(subEvent.title);
    const day = readableDay(ctx);
    if (!occursOn(subEvent, input.date)) {
      throw invalidField(
        'date',
        `${title} does not occur on ${day(input.date)}. Its days: ${describeSchedule(subEvent, day)}.`,
        `It occurs ${describeSchedule(subEvent, isoDay)}, so not on ${input.date}.`,
      );
    }
    const tick = { subEventId: subEvent.id, date: input.date, entryId: subEvent.entryId };
    withTickMode(ctx, subEvent.entryId, () => {
      if (!input.done) store.delete('subEventTicks', tick);
      else if (store.has('subEventTicks', tick)) affirm(ctx, 'subEventTicks', tick);
      else store.insert('subEventTicks', tick);
    });
    const { id, title: entryTitle, visited } = findEntry(ctx, subEvent.entryId);
    return {
      summary: `${input.done ? 'Ticked' : 'Unticked'} ${title} on ${day(input.date)}.`,
      hint: input.done ? undefined : `That is ${input.date}.`,
      result: { subEvent: readSubEvent(ctx, subEvent.id), entry: { id, title: entryTitle, visited: visited === 1 } },
    };
  },
});
