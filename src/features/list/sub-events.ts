import { latestChanges, type StoredChange } from '../../engine/changes/history.ts';
import { knownOf, wrote } from '../../engine/changes/rows.ts';
import { type Context, via } from '../../engine/context.ts';
import { invalidField, notFound } from '../../engine/refusal.ts';
import { fold } from '../../lib/text/folding.ts';
import { maskOf } from '../../lib/time/weekday-masks.ts';
import { findEntry, markVisited, writeEntry } from './entries.ts';
import { MAX_SUB_EVENTS, type NewSubEvent } from './fields.ts';
import { scheduledDays } from './occurrences.ts';
import type { EntryRow, Schedule, SubEventRow } from './rows.ts';
import { readableDay } from './wording.ts';

const MAX_YEARS = 3;
const MAX_CHANGES_READ = 100;

export function findSubEvent(ctx: Context, entryId: number, id: number): SubEventRow {
  const subEvent = ctx.store.find<SubEventRow>('subEvents', { id, entryId: findEntry(ctx, entryId).id });
  if (!subEvent) throw notFound('sub event', `${id} in entry ${entryId}`, 'get_entry gives its sub events.');
  return subEvent;
}

export function tickedDates({ store }: Context, subEventId: number): string[] {
  return store.values<string>('SELECT date FROM subEventTicks WHERE subEventId = ?', subEventId);
}

/** The weekdays, in whichever of the two ways they are given. `path` is where the sub event is in the input. */
export function givenMask({ days, daysMask }: Partial<NewSubEvent>, path = ''): number | undefined {
  if (days && daysMask && maskOf(days) !== daysMask) {
    throw invalidField(
      `${path}daysMask`,
      (name) => `${name(`${path}days`)} and ${name(`${path}daysMask`)} name different weekdays. Give one of them.`,
    );
  }
  return days ? maskOf(days) : daysMask;
}

export function checkSchedule(ctx: Context, schedule: Schedule, path = ''): void {
  const { date, endDate } = schedule;
  const field = `${path}endDate`;
  const hint = `date would be ${date}${endDate ? `, and endDate ${endDate}` : ''}. Nothing was changed.`;
  if (endDate && endDate < date)
    throw invalidField(field, (name) => `${name(field)} is before ${name(`${path}date`)}.`, hint);
  if (endDate && Number(endDate.replaceAll('-', '')) - Number(date.replaceAll('-', '')) > MAX_YEARS * 10_000) {
    throw invalidField(field, `A sub event can span ${MAX_YEARS} years at most.`);
  }
  if (scheduledDays(schedule).length === 0) {
    const day = readableDay(ctx);
    const when = endDate ? `between ${day(date)} and ${day(endDate)}` : `on ${day(date)}`;
    throw invalidField(
      `${path}days`,
      (name) => `None of those weekdays falls ${when}. Give a later ${name(field)}, or other days.`,
      hint,
    );
  }
}

export function insertSubEvent(
  ctx: Context,
  entry: Pick<EntryRow, 'id' | 'kind'>,
  input: NewSubEvent,
  path = '',
): number {
  const { store } = ctx;
  const field = path ? 'subEvents' : 'entryId';
  if (entry.kind !== 'idea') throw invalidField(field, 'Only an idea can have sub events, and this is a movie.');
  if (store.count('SELECT count(*) FROM subEvents WHERE entryId = ?', entry.id) >= MAX_SUB_EVENTS) {
    throw invalidField(field, `An idea can have ${MAX_SUB_EVENTS} sub events at most.`);
  }
  const schedule = { date: input.date, endDate: input.endDate ?? null, daysMask: givenMask(input, path) ?? null };
  checkSchedule(ctx, schedule, path);
  return store.insert('subEvents', {
    entryId: entry.id,
    roomId: ctx.room.id,
    title: input.title,
    foldedTitle: fold(input.title),
    ...schedule,
    startTime: input.startTime,
    endTime: input.endTime,
    addedBy: ctx.member.id,
    viaAi: via(ctx),
  });
}

/** Whether the entry's sub events say that it is done. Undefined if it is ticked by hand, or has none. */
function doneByTicks(ctx: Context, { id, subTickMode }: EntryRow): boolean | undefined {
  if (subTickMode === 'independent') return undefined;
  const subEvents = ctx.store.all<SubEventRow>('SELECT * FROM subEvents WHERE entryId = ?', id);
  if (subEvents.length === 0) return undefined;
  return subTickMode === 'any'
    ? subEvents.some((subEvent) => tickedDates(ctx, subEvent.id).length > 0)
    : subEvents.every((subEvent) => tickedDates(ctx, subEvent.id).length === scheduledDays(subEvent).length);
}

/** Runs `work`, then ticks the entry if that has met its tick mode, or unticks it if the mode is no longer met. */
export function withTickMode<T>(ctx: Context, entryId: number, work: () => T): T {
  const before = doneByTicks(ctx, findEntry(ctx, entryId)) ?? false;
  const result = work();
  const entry = findEntry(ctx, entryId);
  const after = doneByTicks(ctx, entry) ?? before;
  if (after !== before) markVisited(ctx, entry, after);
  return result;
}

/**
 * Where the ticks have changed since the one being undone, the entry follows those that are left, unless it was last
 * ticked or unticked by hand.
 */
export function followTicksAfterUndo(ctx: Context, change: StoredChange): (() => void) | undefined {
  const affectsTickMode = (one: StoredChange): boolean =>
    wrote(ctx, one, 'subTickMode', 'subEventTime', 'subEventDone');
  if (change.verb !== 'changed' || !affectsTickMode(change) || !ctx.store.has('entries', { id: change.thingId }))
    return undefined;
  const history = latestChanges(ctx, change.thing, change.thingId, MAX_CHANGES_READ);
  const writers = history.filter(
    ({ undone, reverses, rows }) => !undone && !reverses && wrote(ctx, { rows: rows.slice(0, 1) }, 'visited'),
  );
  const byHand = writers[0]?.verb === 'changed' && !affectsTickMode(writers[0]);
  if (byHand || !history.some((one) => one.id > change.id && affectsTickMode(one))) return undefined;
  const before = doneByTicks(ctx, findEntry(ctx, change.thingId));
  return () => {
    const entry = findEntry(ctx, change.thingId);
    const after = doneByTicks(ctx, entry);
    if (after === undefined) {
      // An earlier undo may have followed a mode that this one takes back.
      const own = writers.find(({ id }) => id !== change.id)?.rows[0];
      const { visited, visitedOn = null } = own ? (knownOf(own) as Partial<EntryRow>) : entry;
      if (visited !== entry.visited) writeEntry(ctx, entry, { visited, visitedOn });
    } else if (entry.visited !== Number(after) && (after !== (before ?? false) || wrote(ctx, change, 'visited'))) {
      markVisited(ctx, entry, after);
    }
  };
}
