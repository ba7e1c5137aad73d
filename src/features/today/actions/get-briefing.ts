import { z } from 'zod';
import { defineRead } from '../../../engine/action.ts';
import type { AgendaDay, AgendaItem } from '../../../engine/agenda.ts';
import { today } from '../../../engine/context.ts';
import { date } from '../../../engine/input/fields.ts';
import { TODAY_SECTIONS, type TodayItem, type TodaySection } from '../../../engine/today.ts';
import { formatDate } from '../../../lib/time/formatting.ts';
import { ITEMS_A_SECTION, loadDay } from '../day.ts';
import { leftOut, leftOutSchema } from '../readable-features.ts';

const ITEMS_A_LATER_DAY = 3;

const fromOutside = z.literal(true).optional();

const section = z
  .array(
    z
      .strictObject({ type: z.string(), id: z.int(), title: z.string(), note: z.string().optional(), fromOutside })
      .meta({ recordIn: 'type' }),
  )
  .optional();

const bySection = <Value>(value: (name: TodaySection) => Value): Record<TodaySection, Value> =>
  Object.fromEntries(TODAY_SECTIONS.map((name) => [name, value(name)])) as Record<TodaySection, Value>;

function eventItem({
  type,
  id,
  title,
  time,
  endTime,
  endDate,
  place,
  who,
  status,
  fromOutside,
}: AgendaItem): TodayItem {
  const end = time && endTime && endDate ? `${endTime} on ${endDate}` : endTime;
  const note = [[time, end].filter(Boolean).join('-'), place, who, status].filter(Boolean).join(', ');
  return { type, id, title, note: note || undefined, fromOutside };
}

function dayInBrief({ date, items, total }: AgendaDay): string {
  const titles = items.map(({ time, title }) => (time ? `${time} ${title}` : title));
  return `${formatDate(date, date)}: ${titles.join('; ')}${total > items.length ? `; ${total - items.length} more` : ''}`;
}

export const getBriefing = defineRead({
  name: 'get_briefing',
  title: 'Get the briefing',
  description:
    'A day (default today) in one call: what waits for an answer or approval, events, due and overdue tasks, chores, habits not yet logged, open checklists and the next days.',
  keywords: 'today morning brief overview day summary',
  input: z.strictObject({ date: date.optional() }),
  result: z.strictObject({
    date: z.string(),
    ...bySection(() => section),
    more: z.array(z.enum(TODAY_SECTIONS)).optional().describe('The sections that are cut short'),
    next: z.array(z.string()).optional().describe('The next six days, a line for each that has something on'),
    fromOutside: fromOutside.describe('A guest wrote something in `next`'),
    leftOut: leftOutSchema,
  }),
  example: {},
  scope: 'read',
  role: 'guest',
  prepare: (ctx, input) => loadDay(ctx, input.date ?? today(ctx), ITEMS_A_LATER_DAY),
  run(ctx, { sections, events, next }) {
    const all = { ...sections, events: events.items.map(eventItem) };
    const more = TODAY_SECTIONS.filter(
      (name) => (name === 'events' ? events.total : (all[name]?.length ?? 0)) > ITEMS_A_SECTION,
    );
    const isClear = TODAY_SECTIONS.every((name) => !all[name]?.length);
    return {
      summary: `${formatDate(events.date, today(ctx))}${isClear ? ': nothing is on, and nothing is due' : ''}.`,
      result: {
        date: events.date,
        ...bySection((name) => (all[name]?.length ? all[name].slice(0, ITEMS_A_SECTION) : undefined)),
        more: more.length > 0 ? more : undefined,
        next: next.length > 0 ? next.map(dayInBrief) : undefined,
        fromOutside: next.some(({ items }) => items.some((item) => item.fromOutside)) || undefined,
        leftOut: leftOut(ctx),
      },
    };
  },
});
