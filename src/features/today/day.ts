import { loadAgenda } from '../../domain/agenda.ts';
import type { AgendaDay } from '../../engine/agenda.ts';
import type { Context } from '../../engine/context.ts';
import type { Feature } from '../../engine/feature.ts';
import type { TodayItem, TodaySection } from '../../engine/today.ts';
import { Pacer } from '../../lib/pacing.ts';
import { addDays } from '../../lib/time/days.ts';
import { readableFeatures } from './readable-features.ts';

const DAYS_AHEAD = 6;
export const ITEMS_A_SECTION = 10;

export interface Day {
  sections: Partial<Record<TodaySection, TodayItem[]>>;
  /** What is scheduled, but for things to do that have a section of their own. */
  events: AgendaDay;
  /** The days of the coming week that have something on. */
  next: AgendaDay[];
}

/** `isWanted` leaves out the sections of some features. */
export async function loadDay(
  ctx: Context,
  date: string,
  itemsALaterDay: number,
  isWanted = (_feature: Feature) => true,
): Promise<Day> {
  const agenda = await loadAgenda(ctx, { from: date, to: addDays(date, DAYS_AHEAD) });
  const sections: Day['sections'] = {};
  const toDo = new Set<string>();
  const pacer = new Pacer();
  for (const feature of readableFeatures(ctx).filter(isWanted)) {
    if (pacer.due) await pacer.pause();
    const own = (await ctx.allowances.timed(ctx, () => feature.today?.(ctx, date))) ?? {};
    for (const [name, items] of Object.entries(own) as [TodaySection, TodayItem[]][]) {
      sections[name] = [...(sections[name] ?? []), ...items];
      // An event that waits for an answer still takes place.
      if (name !== 'waiting') for (const { type, id } of items) toDo.add(`${type} ${id}`);
    }
  }
  if (pacer.due) await pacer.pause();
  const { items, total } = ctx.allowances.timed(ctx, () => agenda.day(date, toDo.size + ITEMS_A_SECTION));
  const events = items.filter(({ type, id }) => !toDo.has(`${type} ${id}`));
  return {
    sections,
    events: { date, items: events.slice(0, ITEMS_A_SECTION), total: total - items.length + events.length },
    next: await agenda.days(
      ctx,
      agenda.dates.filter((day) => day > date),
      itemsALaterDay,
    ),
  };
}
