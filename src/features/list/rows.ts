export const KINDS = ['idea', 'movie'] as const;
export const DURATIONS = ['quick', 'few_hours', 'half_day', 'full_day', 'multi_day'] as const;
export const WATCH_TYPES = ['movie', 'series'] as const;
export const TICK_MODES = ['independent', 'any', 'all'] as const;

export type Kind = (typeof KINDS)[number];
export type Duration = (typeof DURATIONS)[number];
export type WatchType = (typeof WATCH_TYPES)[number];
type TickMode = (typeof TICK_MODES)[number];

export interface EntryRow {
  id: number;
  roomId: number;
  kind: Kind;
  title: string;
  foldedTitle: string;
  emoji: string | null;
  placeName: string | null;
  placeLat: number | null;
  placeLon: number | null;
  placeInTitle: number;
  indoor: number | null;
  duration: Duration | null;
  budget: number | null;
  watchType: WatchType | null;
  year: number | null;
  runtime: number | null;
  ruleFrom: string | null;
  ruleTo: string | null;
  ruleYearly: number;
  ruleDays: number | null;
  ruleStart: string | null;
  ruleEnd: string | null;
  plannedDate: string | null;
  plannedTime: string | null;
  subTickMode: TickMode;
  visited: number;
  visitedOn: string | null;
  addedBy: number;
  viaAi: string | null;
  addedAt: number | null;
  changedBy: number | null;
  changedAt: number | null;
  changedViaAi: string | null;
  foldedText: string | null;
  details: string | null;
}

export interface CategoryRow {
  id: number;
  roomId: number;
  name: string;
  foldedName: string;
  emoji: string | null;
  groupName: string | null;
  hidden: number;
  viaAi: string | null;
}

/** The days on which a sub event occurs. */
export interface Schedule {
  date: string;
  endDate?: string | null;
  daysMask?: number | null;
}

export interface SubEventRow extends Schedule {
  id: number;
  entryId: number;
  title: string;
  endDate: string | null;
  daysMask: number | null;
  startTime: string | null;
  endTime: string | null;
  addedBy: number;
  viaAi: string | null;
}
