import { z } from 'zod';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { quote } from '../../../engine/text.ts';
import { findEntry, markVisited } from '../entries.ts';
import { entryId } from '../fields.ts';
import { readEntry } from '../records.ts';

export const setVisited = defineAction({
  name: 'set_visited',
  title: 'Tick or untick an entry',
  description: 'Marks an idea as done or a movie as watched, or takes that back.',
  input: z.strictObject({ id: entryId, visited: z.boolean() }),
  example: { id: 1, visited: true },
  scope: 'entries:tick',
  role: 'member',
  approval: [],
  undo: restoreRecords,
  run(ctx, { id, visited }) {
    markVisited(ctx, findEntry(ctx, id), visited);
    const entry = readEntry(ctx, id);
    const state = `${visited ? '' : 'not '}${entry.kind === 'movie' ? 'watched' : 'done'}`;
    return { summary: `Marked ${quote(entry.title)} as ${state}.`, result: { entry } };
  },
});
