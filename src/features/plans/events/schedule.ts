import type { AgendaItem, DateRange, Scheduled } from '../../../engine/agenda.ts';
import { addDays } from '../../../lib/time/days.ts';
import { momentParts, type Span } from '../commitments/when.ts';
import { type Move, type Occurrence, occurrencesNear, type Timing } from './occurrences.ts';

/** An agenda item but for its days and times. */
export type Details = Omit<AgendaItem, 'date' | 'time' | 'endTime' | 'endDate' | 'startDate' | 'zone' | 'occurrence'>;

/** An event as the agenda and free time need it. */
export interface RoomEvent {
  /** Its id, if it is a commitment. */
  id?: number;
  timing: Timing;
  moves: Move[];
  /** The ids of those whose time it takes. */
  people: number[];
  /** Whose it is, if it is private. */
  ownerId: number;
  /** Whether it is on the reader's agenda. If not, `read` is never called. */
  visible: boolean;
  /** False for what only falls due. */
  takesTime: boolean;
  /** Other requests may have run since it was found: undefined if it is gone. */
  read(occurrence: Occurrence): Details | undefined;
}

/** The first and last day that something is on in a zone, and its times there. */
export function localSpan(
  { starts, ends }: Span,
  zone: string,
): { first: string; last: string; time?: string; endDate: string; endTime?: string } {
  const { date: first, time } = momentParts(starts, zone);
  const { date: endDate, time: endTime } = ends === null ? { date: first, time: undefined } : momentParts(ends, zone);
  const last = endTime === '00:00' && endDate > first ? addDays(endDate, -1) : endDate;
  return { first, last, time, endDate, endTime };
}

/** An event's occurrences in a range of the days of a zone. */
export function scheduleEvent(event: RoomEvent, range: DateRange, zone: string): Scheduled[] {
  const scheduled: Scheduled[] = [];
  for (const occurrence of occurrencesNear(event.timing, event.moves, range)) {
    const { first, last, time, endDate, endTime } = localSpan(occurrence, zone);
    if (first > range.to || last < range.from) continue;
    const read = (date: string): AgendaItem | undefined => {
      const details = event.read(occurrence);
      return (
        details && {
          ...details,
          occurrence: occurrence.day,
          date,
          time: time && (date === first ? time : '00:00'),
          endTime,
          startDate: date === first ? undefined : first,
          endDate: endDate === date ? undefined : endDate,
          zone,
        }
      );
    };
    scheduled.push({ date: first, time, lastDate: last, people: event.people, read });
  }
  return scheduled;
}
