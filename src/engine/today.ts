import type { Context } from './context.ts';

/** The parts of the briefing and of the Today page, in order. The `agenda` hooks fill `events`. */
export const TODAY_SECTIONS = ['waiting', 'events', 'due', 'chores', 'habits', 'checklists', 'notes'] as const;
export type TodaySection = (typeof TODAY_SECTIONS)[number];

export interface TodayItem {
  /** The kind of record that `id` belongs to. */
  type: string;
  id: number;
  title: string;
  /** A few words: "overdue since 2027-01-02", "4 open". */
  note?: string;
  /** It holds text from outside the household. */
  fromOutside?: true;
}

type TodayItems = Partial<Record<Exclude<TodaySection, 'events'>, TodayItem[]>>;

/** What one feature has for the member on a day, the most pressing first. The caller cuts long sections short. */
export type TodayHook = (ctx: Context, date: string) => TodayItems | Promise<TodayItems>;
