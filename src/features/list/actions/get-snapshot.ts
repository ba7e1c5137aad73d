import { z } from 'zod';
import { agendaDaysSchema, byDay, loadAgenda } from '../../../domain/agenda.ts';
import { memberRecord, memberSchema, visibleMembers } from '../../../domain/members.ts';
import { roomRecord, roomSchema } from '../../../domain/room.ts';
import { defineRead, shortenable } from '../../../engine/action.ts';
import type { AgendaItem } from '../../../engine/agenda.ts';
import { roomToday } from '../../../engine/context.ts';
import { limit } from '../../../engine/input/fields.ts';
import { counted, quote } from '../../../lib/text/wording.ts';
import { addDays } from '../../../lib/time/days.ts';
import { formatDate } from '../../../lib/time/formatting.ts';
import { offeredCategories } from '../categories.ts';
import { listPage, prepareListing } from '../listing.ts';
import { briefEntrySchema, categorySchema } from '../results.ts';

const MAX_COMING = 40;

export const getSnapshot = defineRead({
  name: 'get_snapshot',
  keywords: 'overview summary room ideas',
  title: 'Overview of the room',
  description: 'Start here: the room, members, categories, newest entries and the next 7 days.',
  input: z.strictObject({ limit }),
  result: z.strictObject({
    room: roomSchema,
    members: z.array(memberSchema),
    categories: z.array(categorySchema),
    entries: z.array(briefEntrySchema),
    total: z.int(),
    nextOffset: z.int().optional().describe('An offset for list_entries'),
    days: agendaDaysSchema,
  }),
  example: {},
  scope: 'read',
  role: 'member',
  async prepare(ctx, input) {
    const from = roomToday(ctx);
    return { listing: await prepareListing(ctx, input), agenda: await loadAgenda(ctx, { from, to: addDays(from, 6) }) };
  },
  run(ctx, { listing, agenda }) {
    const room = roomRecord(ctx);
    const members = visibleMembers(ctx).map(memberRecord);
    const categories = offeredCategories(ctx);
    const coming: AgendaItem[] = [];
    for (const item of agenda.items()) if (coming.push(item) === MAX_COMING) break;
    const days = byDay(coming);
    const cut = agenda.total > MAX_COMING;
    const { entries: newest, total } = listPage(ctx, listing).result;
    return shortenable(newest, (entries) => {
      const nextOffset = entries.length < total ? entries.length : undefined;
      const shown = `${entries.length} of ${counted(total, 'entry', 'entries')}`;
      const hints = [
        nextOffset && `Go on with list_entries and offset ${nextOffset}.`,
        cut && 'get_calendar has the rest of the days.',
      ];
      return {
        summary: `${quote(room.name)} on ${formatDate(room.today, room.today)}: ${shown}.${cut ? ' The coming days end early.' : ''}`,
        hint: hints.filter(Boolean).join(' ') || undefined,
        result: { room, members, categories, entries, total, nextOffset, days },
      };
    });
  },
});
