import { type Context, via } from '../../../engine/context.ts';
import type { Series } from '../../../lib/time/recurrence.ts';
import { differing } from '../../../store/columns.ts';
import type { Columns } from '../../../store/store.ts';
import { isDay, localMoment, type Span } from '../commitments/when.ts';
import type { Exception, Timing } from './occurrences.ts';
import { AS_SERIES } from './occurrences.ts';

/** The columns that say when an event is. `time` is needed only where the clocks skip the first occurrence's. */
export function timingOf(span: Span, zone: string, series?: Series, time?: string | null): Timing {
  return {
    starts: span.starts,
    ends: span.ends,
    zone,
    time: series && !isDay(span.starts) ? (time ?? localMoment(span.starts, zone).slice(11)) : null,
    rule: series?.rule ?? null,
    until: series?.until ?? null,
  };
}

export function exceptionsOf({ store }: Pick<Context, 'store'>, commitmentId: number): Exception[] {
  const sql = `SELECT day, ${Object.keys(AS_SERIES)} FROM eventExceptions WHERE commitmentId = ? ORDER BY day`;
  return store.all<Exception>(sql, commitmentId);
}

type GivenException = Pick<Exception, 'day'> & Partial<Exception>;

/** Makes these an event's only exceptions, writing just what differs. One that changes nothing is left out. */
export function setExceptions(ctx: Context, commitmentId: number, exceptions: GivenException[]): void {
  const { store } = ctx;
  const old = new Map(exceptionsOf(ctx, commitmentId).map((exception) => [exception.day, exception]));
  for (const { day, ...given } of new Map(exceptions.map((exception) => [exception.day, exception])).values()) {
    const changes = differing(AS_SERIES, given);
    if (Object.keys(changes).length === 0) continue;
    const was = old.get(day);
    if (was) store.update('eventExceptions', { commitmentId, day }, differing(was, { ...AS_SERIES, ...changes }));
    else store.insert('eventExceptions', { commitmentId, day, ...changes });
    old.delete(day);
  }
  for (const day of old.keys()) store.delete('eventExceptions', { commitmentId, day });
}

/** Adds an event that is the member's alone, or else the whole household's. It invites and tells nobody. */
export function insertEvent(ctx: Context, columns: Timing & Columns, exceptions: GivenException[] = []): number {
  const { store, room, member } = ctx;
  const id = store.insert('commitments', {
    ...columns,
    roomId: room.id,
    kind: 'event',
    addedBy: member.id,
    via: via(ctx),
  });
  if (!columns.household) store.insert('participants', { commitmentId: id, memberId: member.id, answer: 'confirmed' });
  if (exceptions.length > 0) setExceptions(ctx, id, exceptions);
  return id;
}
