import { idsFrom, inBatch, inBatches } from '../../../domain/scan.ts';
import type { DateRange } from '../../../engine/agenda.ts';
import { isGuest } from '../../../engine/changes/audience.ts';
import type { Context } from '../../../engine/context.ts';
import { memoize } from '../../../lib/memoize.ts';
import { widened } from '../../../lib/time/days.ts';
import { ZONE_MARGIN } from '../../../lib/time/zones.ts';
import { detailsReader } from '../commitments/agenda-item.ts';
import { type Answer, type CommitmentRow, householdOf } from '../commitments/rows.ts';
import { subscribedNear } from '../subscriptions/events.ts';
import { daysAround, type Move, type Timing } from './occurrences.ts';
import type { RoomEvent } from './schedule.ts';

type Row = Timing &
  Pick<CommitmentRow, 'id' | 'kind' | 'household' | 'addedBy' | 'doerId'> & { answers: string; hasExceptions: number };

type Answers = [id: number, answer: Answer, guest: boolean][];

const NEAR = `
  SELECT id FROM commitments INDEXED BY commitments_by_room
    WHERE roomId = :room AND coalesce(ends, starts) >= :from AND starts < :to
  UNION SELECT id FROM commitments c INDEXED BY commitments_in_series WHERE roomId = :room AND rule IS NOT NULL
    AND (until IS NULL OR julianday(until) + ifnull(julianday(ends) - julianday(starts), 0) + ${ZONE_MARGIN} >= julianday(:from)
      OR EXISTS (SELECT 1 FROM eventExceptions e WHERE commitmentId = c.id AND coalesce(e.ends, e.starts) >= :from))`;
const TIMES = `
  SELECT id, kind, household, addedBy, doerId, starts, ends, zone, time, rule, until,
    (SELECT json_group_object(memberId, answer) FROM participants WHERE commitmentId = c.id) AS answers,
    rule IS NOT NULL AND EXISTS (SELECT 1 FROM eventExceptions WHERE commitmentId = c.id) AS hasExceptions
  FROM commitments c WHERE ${inBatch('id')} AND NOT cancelled AND starts IS NOT NULL`;
const MOVES = `SELECT day, skipped, starts, ends FROM eventExceptions WHERE commitmentId = :id
  AND (day BETWEEN :firstDay AND :lastDay OR (starts < :to AND coalesce(ends, starts) >= :from))`;

/** The exceptions that `occurrencesNear` needs for a range. */
export function movesNear({ store }: Pick<Context, 'store'>, row: Timing & { id: number }, range: DateRange): Move[] {
  if (!row.rule) return [];
  const { from: firstDay, to: lastDay } = daysAround(row, range);
  return store.all<Move>(MOVES, { id: row.id, firstDay, lastDay, ...widened(range, ZONE_MARGIN) });
}

function readAnswers(json: string, guest: (id: number) => boolean): { answers: Answers; coming: number[] } {
  const given = Object.entries<Answer>(JSON.parse(json));
  const answers: Answers = given.map(([id, answer]) => [Number(id), answer, guest(Number(id))]);
  return { answers, coming: answers.filter(([, answer]) => answer !== 'declined').map(([id]) => id) };
}

/** Whom else a household event is for: everybody if it names none of them, or else whoever does it. */
function unnamedIn(household: number[], { doerId }: Row, answers: Answers): number[] {
  if (answers.every(([, , guest]) => guest)) return household;
  return household.filter((id) => id === doerId && !answers.some(([named]) => named === id));
}

/** The room's own events, and its requests that have a due day. */
export function* commitmentsNear(ctx: Context, range: DateRange): Generator<RoomEvent & { id: number }> {
  const { store, room, member } = ctx;
  const household = householdOf(ctx, room.id);
  const detailsOf = detailsReader(ctx);
  const guest = memoize((id: number) => isGuest(ctx, id));
  const answersIn = memoize((json) => readAnswers(json, guest));
  const ids = idsFrom(store, NEAR, { room: room.id, ...widened(range, ZONE_MARGIN) });
  for (const row of inBatches<Row>(store, ids, TIMES)) {
    const { answers, coming } = answersIn(row.answers);
    // A request is off once it is declined; an event only for whoever declined it.
    if (row.kind === 'request' && coming.length < answers.length) continue;
    yield {
      id: row.id,
      timing: row,
      moves: row.hasExceptions ? movesNear(ctx, row, range) : [],
      people: row.household ? [...unnamedIn(household, row, answers), ...coming] : coming,
      ownerId: row.addedBy,
      visible: (row.household === 1 && member.role !== 'guest') || coming.includes(member.id),
      takesTime: row.kind === 'event',
      read: ({ day }) => detailsOf(row.id, day),
    };
  }
}

/** Each gives all of the room's events of its kind that may touch a range, whoever can see them. */
const EVENT_SOURCES: ((ctx: Context, range: DateRange) => Iterable<RoomEvent>)[] = [commitmentsNear, subscribedNear];

export function* eventsNear(ctx: Context, range: DateRange): Generator<RoomEvent> {
  for (const source of EVENT_SOURCES) yield* source(ctx, range);
}
