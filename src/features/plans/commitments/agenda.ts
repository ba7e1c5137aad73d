import type { AgendaItem, DateRange, Scheduled } from '../../../engine/agenda.ts';
import type { Context } from '../../../engine/context.ts';
import { addDays } from '../../../lib/time/days.ts';
import { ZONE_MARGIN } from '../../../lib/time/zones.ts';
import { limitTo } from '../../../store/sql.ts';
import { localSpan, scheduleEvent } from '../events/schedule.ts';
import { eventsNear } from '../events/sources.ts';
import { detailsReader } from './agenda-item.ts';

const OPEN_REQUESTS = `
  SELECT c.id, c.starts FROM participants theirs CROSS JOIN commitments c ON c.id = theirs.commitmentId
  WHERE theirs.memberId IN (SELECT id FROM members WHERE roomId = :room) AND theirs.answer IN ('pending', 'accepted')
    AND :me IN (theirs.memberId, c.addedBy) AND c.kind = 'request' AND NOT c.cancelled AND c.starts < :before
  ORDER BY c.starts DESC ${limitTo(':limit')}`;
/** For those of today that the margin lets in. */
const SPARE_ROWS = 100;

/** The events that the member can see, and their due requests. */
export function* agenda(ctx: Context, range: DateRange): Generator<Scheduled | undefined> {
  for (const event of eventsNear(ctx, range)) {
    const scheduled = event.visible ? scheduleEvent(event, range, ctx.zone) : [];
    if (scheduled.length > 0) yield* scheduled;
    else yield undefined;
  }
}

export function overdue(ctx: Context, today: string, limit: number): AgendaItem[] {
  const { store, room, member, zone } = ctx;
  const detailsOf = detailsReader(ctx);
  const given = { room: room.id, me: member.id, before: addDays(today, ZONE_MARGIN - 1), limit: limit + SPARE_ROWS };
  return store
    .all<{ id: number; starts: string }>(OPEN_REQUESTS, given)
    .map(({ id, starts }) => ({ id, ...localSpan({ starts, ends: null }, zone) }))
    .filter(({ first }) => first < today)
    .slice(0, limit)
    .flatMap(({ id, first: date, time }) => {
      const details = detailsOf(id);
      return details ? { ...details, date, time, zone } : [];
    });
}
