import { hasScope } from '../../../engine/access/permissions.ts';
import type { Warning } from '../../../engine/action.ts';
import type { DateRange } from '../../../engine/agenda.ts';
import type { Context } from '../../../engine/context.ts';
import { listed, plural, quote } from '../../../lib/text/wording.ts';
import { addDays } from '../../../lib/time/days.ts';
import { HOUR } from '../../../lib/time/durations.ts';
import { concernedBy } from '../commitments/invite.ts';
import { allParticipantsOf, type EventRow } from '../commitments/rows.ts';
import { formatMoment, isDay, type Span } from '../commitments/when.ts';
import { nameLookup } from '../people/names.ts';
import { describeSpan } from './describe.ts';
import { type Occurrence, occurrencesNear } from './occurrences.ts';
import type { Details, RoomEvent } from './schedule.ts';
import { eventsNear, movesNear } from './sources.ts';

/** How long an event without an end is taken to last. */
const USUAL_LENGTH = HOUR;
/** A series, or a long event, is compared with the others for this many days. */
const DAYS_COMPARED = 28;
const MAX_NAMED = 3;

export interface Interval {
  start: number;
  end: number;
}

interface Busy extends Interval {
  event: RoomEvent;
  occurrence: Occurrence;
  /** Those of the people asked about for whom it may count. */
  people: number[];
}

/** The time that something takes. One that lasts all day takes none. */
export function busySpan({ starts, ends }: Span): Interval | undefined {
  const start = Date.parse(starts);
  return isDay(starts) ? undefined : { start, end: ends ? Date.parse(ends) : start + USUAL_LENGTH };
}

/** Whose private events count for the member: those of people who allow it, and for a guest nobody's. */
export function sharingBusy({ store, room, member }: Context): number[] {
  if (member.role === 'guest') return [];
  return store.values<number>('SELECT id FROM members WHERE roomId = ? AND shareBusy = 1 AND NOT removed', room.id);
}

/** A title for a summary or warning, which cannot be marked as holding text from outside. */
function safeTitle({ connection }: Context, { title, fromOutside }: Details): string {
  return fromOutside && connection ? 'another event' : quote(title);
}

/** For each event near a range, its first all-day occurrence there in words, if the member sees it and it is for one of these people. */
export function* allDayEvents(ctx: Context, range: DateRange, asked: number[]): Generator<string | undefined> {
  const isIn = ({ starts, ends }: Span): boolean =>
    isDay(starts) && starts <= range.to && (ends ?? starts) >= range.from;
  for (const { visible, takesTime, people, timing, moves, read } of eventsNear(ctx, range)) {
    const counts = visible && takesTime && isDay(timing.starts) && people.some((id) => asked.includes(id));
    const one = counts ? occurrencesNear(timing, moves, range).find(isIn) : undefined;
    const details = one && read(one);
    yield one && details && `${safeTitle(ctx, details)} on ${describeSpan(one, ctx.zone)}`;
  }
}

/** For each event near a range, when it keeps any of these people busy, as far as the member may know. */
export function* busyTimes(ctx: Context, range: DateRange, asked: number[]): Generator<Busy[]> {
  const { store, room, member } = ctx;
  const sharing = sharingBusy(ctx);
  const children = store.values<number>('SELECT id FROM members WHERE roomId = ? AND child', room.id);
  const wanted = member.role === 'guest' ? asked.filter((id) => id === member.id) : asked;
  for (const event of eventsNear(ctx, range)) {
    const mayCount = (id: number): boolean =>
      event.visible || sharing.includes(children.includes(id) ? event.ownerId : id);
    const people = event.takesTime ? event.people.filter((id) => wanted.includes(id) && mayCount(id)) : [];
    yield (people.length > 0 ? occurrencesNear(event.timing, event.moves, range) : []).flatMap((occurrence) => {
      const span = busySpan(occurrence);
      return span ? { ...span, event, occurrence, people } : [];
    });
  }
}

/** Says what else its people have on during an event, or during one occurrence given as a row of its own. */
export function overlapWarning(ctx: Context, row: EventRow): Warning[] {
  if (row.cancelled || isDay(row.starts) || !hasScope(ctx, 'plans:read')) return [];
  const today = new Date(ctx.now).toISOString().slice(0, 10);
  const from = row.rule && row.starts < today ? today : row.starts.slice(0, 10);
  const limit = addDays(from, DAYS_COMPARED);
  const last = (row.ends ?? row.starts).slice(0, 10);
  const range = { from, to: row.rule || last > limit ? limit : last };
  const own = occurrencesNear(row, movesNear(ctx, row, range), range).flatMap((one) => busySpan(one) ?? []);
  const declined = allParticipantsOf(ctx, row.id).flatMap(({ id, answer }) => (answer === 'declined' ? id : []));
  const people = concernedBy(ctx, row).filter((id) => !declined.includes(id));
  const nameOf = nameLookup(ctx);
  const clashes = new Set<string>();
  for (const times of busyTimes(ctx, range, people)) {
    const clash = times
      .filter(({ event, occurrence }) => event.id !== row.id || (!row.rule && occurrence.starts !== row.starts))
      .find(({ start, end }) => own.some((mine) => mine.start < end && start < mine.end));
    if (!clash) continue;
    const details = clash.event.visible ? clash.event.read(clash.occurrence) : undefined;
    const who = `${listed(clash.people.map(nameOf))} ${plural(clash.people.length, 'is', 'are')} busy then`;
    const title = details && safeTitle(ctx, details);
    clashes.add(title ? `It overlaps ${title} on ${formatMoment(clash.occurrence.starts, ctx.zone)}` : who);
    if (clashes.size === MAX_NAMED) break;
  }
  return clashes.size > 0 ? [{ code: 'overlaps', message: `${[...clashes].join('. ')}.` }] : [];
}
