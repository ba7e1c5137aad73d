import { z } from 'zod';
import { sourceMessage } from '../../../domain/messages.ts';
import { fillReply } from '../../../domain/pagination.ts';
import { repeatSchema } from '../../../domain/repeat.ts';
import type { Context } from '../../../engine/context.ts';
import { idOf } from '../../../engine/input/fields.ts';
import { aiMark, aiMarkSchema, guestWrote, outsiderWrote } from '../authors.ts';
import type { GroupRow } from '../chats/groups.ts';
import { describeRepeats } from '../events/describe.ts';
import { exceptionOn, occurrenceRow } from '../events/one-occurrence.ts';
import { remindersOf } from '../events/reminders.ts';
import { type NameLookup, nameLookup } from '../people/names.ts';
import { STRANGER } from '../people/visibility.ts';
import { concernedBy } from './invite.ts';
import {
  allParticipantsOf,
  answerSchema,
  type CommitmentRow,
  type EventRow,
  findCommitment,
  type Participant,
} from './rows.ts';
import { readableProjects } from './tags.ts';
import { inZone, isDay, isPast } from './when.ts';

const statusSchema = z.enum([...answerSchema.options, 'cancelled']);
export type Status = z.output<typeof statusSchema>;

const participantSchema = z.strictObject({
  name: z.string(),
  handle: z.string().optional(),
  answer: answerSchema,
  left: z.literal(true).optional(),
  viaAi: z.string().optional(),
});

// People go by their full names, which are unique in a room.
const commonFields = {
  id: z.int(),
  title: z.string(),
  status: statusSchema,
  by: z.string().describe('Who made it'),
  makerLeft: z.literal(true).optional(),
  leftTheRoom: z.array(z.string()).optional().describe('Those in it who have left. Their answers stay as they were'),
  notes: z.string().optional(),
  whoDoesIt: z.string().optional(),
  group: z.string().optional(),
  projects: z.array(z.string()).optional(),
  fromMessageId: idOf('message').optional(),
  ...aiMarkSchema.shape,
  fromOutside: z.literal(true).optional(),
};

const exceptionSchema = z.strictObject({
  occurrence: z.string(),
  cancelled: z.literal(true).optional(),
  start: z.string().optional(),
  end: z.string().optional(),
  title: z.string().optional(),
  place: z.string().optional(),
  notes: z.string().optional(),
});

export const eventSchema = z
  .strictObject({
    ...commonFields,
    start: z.string().optional(),
    end: z.string().optional(),
    allDay: z.literal(true).optional(),
    household: z.literal(true).optional(),
    repeat: repeatSchema.optional(),
    repeats: z.string().optional().describe('The rule in words. An imported one may have no repeat'),
    timezone: z.string().optional(),
    occurrence: z.string().optional().describe('Its original day, if this is one occurrence of a series'),
    exceptions: z.array(exceptionSchema).optional().describe('Only from get_event'),
    remindBefore: z.array(z.int()).optional(),
    place: z.string().optional(),
    participants: z.array(participantSchema).optional(),
  })
  .meta({ record: 'event' });

export const requestSchema = z
  .strictObject({
    ...commonFields,
    assignee: z.string().optional(),
    due: z.string().optional(),
    overdue: z.literal(true).optional(),
    answeredViaAi: z.string().optional().describe('The connection through which it was answered'),
  })
  .meta({ record: 'request' });

/** An event or a request. */
export const commitmentSchema = z.strictObject({ ...eventSchema.shape, ...requestSchema.shape });
export type CommitmentRecord = z.output<typeof commitmentSchema>;

export function statusOf(
  ctx: Context,
  row: Pick<CommitmentRow, 'kind' | 'cancelled' | 'addedBy' | 'household'>,
  people: Participant[],
): Status {
  if (row.cancelled) return 'cancelled';
  const asked = people.filter(({ id }) => id !== row.addedBy);
  if (row.kind === 'request') return asked[0]?.answer ?? 'cancelled';
  // The household's event takes place whatever its guests say.
  if (row.household) return people.find(({ id, guest }) => guest && id === ctx.member.id)?.answer ?? 'confirmed';
  if (people.some(({ answer }) => answer === 'pending')) return 'pending';
  return people.length > 1 && people.filter(({ answer }) => answer !== 'declined').length < 2
    ? 'declined'
    : 'confirmed';
}

export function commitmentRecord(
  ctx: Context,
  row: CommitmentRow,
  nameOf: NameLookup = nameLookup(ctx),
): CommitmentRecord {
  const people = allParticipantsOf(ctx, row.id);
  const gone = people.filter(({ hasLeft }) => hasLeft).map(({ id }) => id);
  const projects = readableProjects(ctx, row.id);
  const starts = row.starts === null ? undefined : inZone(row.starts, ctx.zone);
  const assignee = people.find(({ id }) => id !== row.addedBy);
  const group = row.groupId === null ? undefined : ownGroup(ctx, row.groupId);
  const status = statusOf(ctx, row, people);
  const isLate =
    row.starts !== null && ['pending', 'accepted'].includes(status) && isPast(row.starts, ctx.now, ctx.zone);
  const own =
    row.kind === 'request'
      ? {
          assignee: assignee && nameOf(assignee.id),
          due: starts,
          overdue: isLate || undefined,
          answeredViaAi: assignee?.via ?? undefined,
        }
      : {
          start: starts,
          end: row.ends === null ? undefined : inZone(row.ends, ctx.zone),
          allDay: isDay(String(starts)) || undefined,
          ...calendarFields(ctx, row as EventRow),
          place: row.place ?? undefined,
          participants:
            people.length > (row.household ? 0 : 1) || people[0]?.answer === 'declined'
              ? people.map((person) => shown(person, nameOf(person.id)))
              : undefined,
        };
  return {
    id: row.id,
    title: row.title,
    status,
    by: nameOf(row.addedBy),
    makerLeft: gone.includes(row.addedBy) || undefined,
    leftTheRoom: gone.length > 0 ? gone.map(nameOf) : undefined,
    ...own,
    notes: row.notes ?? undefined,
    whoDoesIt:
      row.doerId !== null ? nameOf(row.doerId) : [undefined, undefined, 'both', 'everyone'][Math.min(people.length, 3)],
    group: group?.name,
    projects: projects.length > 0 ? projects : undefined,
    fromMessageId: row.fromMessageId !== null && sourceMessage(ctx, row.fromMessageId) ? row.fromMessageId : undefined,
    ...aiMark(ctx, row, nameOf),
    fromOutside: outsiderWrote(ctx, row) ?? (group && guestWrote(ctx, 'chatGroups', group)),
  };
}

function calendarFields(ctx: Context, row: EventRow): Partial<CommitmentRecord> {
  const reminders = remindersOf(ctx, row, ctx.member.id, concernedBy(ctx, row).includes(ctx.member.id));
  return {
    household: row.household ? true : undefined,
    repeat: row.repeat ? JSON.parse(row.repeat) : undefined,
    repeats: describeRepeats(row, ctx.zone),
    timezone: row.zone && (row.rule || row.zone !== ctx.zone) ? row.zone : undefined,
    remindBefore: reminders.length > 0 ? reminders : undefined,
  };
}

/** With a series' latest exceptions, a few more than fit in a reply, or else as one of its occurrences is. */
export function wholeRecord(ctx: Context, row: CommitmentRow, occurrence?: string): CommitmentRecord {
  const record = commitmentRecord(ctx, row);
  if (occurrence) {
    const one = occurrenceRow(ctx, row as EventRow, occurrence);
    return {
      ...record,
      occurrence,
      title: one.title,
      status: one.cancelled ? 'cancelled' : record.status,
      start: shownMoment(ctx, one.starts),
      end: shownMoment(ctx, one.ends),
      allDay: isDay(one.starts) || undefined,
      place: one.place ?? undefined,
      notes: one.notes ?? undefined,
    };
  }
  const exceptions = fillReply(exceptionRecords(ctx, row.id)).rows.reverse();
  return { ...record, exceptions: exceptions.length > 0 ? exceptions : undefined };
}

/** The latest first, each read when it is asked for. */
export function* exceptionRecords(ctx: Context, id: number): Generator<z.output<typeof exceptionSchema>> {
  const days = ctx.store.values<string>('SELECT day FROM eventExceptions WHERE commitmentId = ? ORDER BY day DESC', id);
  for (const day of days) {
    const exception = exceptionOn(ctx, id, day);
    if (!exception) continue;
    const { skipped, starts, ends, title, place, notes } = exception;
    yield {
      occurrence: day,
      cancelled: skipped ? true : undefined,
      start: shownMoment(ctx, starts),
      end: shownMoment(ctx, ends),
      title: title ?? undefined,
      place: place ?? undefined,
      notes: notes ?? undefined,
    };
  }
}

function shownMoment({ zone }: Context, moment: string | null): string | undefined {
  return moment ? inZone(moment, zone) : undefined;
}

export function recordOf(ctx: Context, id: number): CommitmentRecord {
  return commitmentRecord(ctx, findCommitment(ctx, id));
}

/** Within an edit, which the engine marks and logs only afterwards. */
export function editedRecordOf(ctx: Context, id: number, wrote: boolean, occurrence?: string): CommitmentRecord {
  const record = occurrence ? wholeRecord(ctx, findCommitment(ctx, id), occurrence) : recordOf(ctx, id);
  return wrote && ctx.connection ? { ...record, viaAi: ctx.connection.name, editedBy: ctx.member.name } : record;
}

function shown({ handle, answer, hasLeft, via }: Participant, name: string): z.output<typeof participantSchema> {
  const left = hasLeft ? true : undefined;
  return name === STRANGER ? { name, answer, left } : { name, handle, answer, left, viaAi: via ?? undefined };
}

/** Only for someone who is still in the group. */
function ownGroup({ store, member }: Context, groupId: number): GroupRow | undefined {
  const sql = 'SELECT chatGroups.* FROM chatGroups JOIN groupMembers ON groupId = id WHERE id = ? AND memberId = ?';
  return store.get<GroupRow>(sql, groupId, member.id);
}
