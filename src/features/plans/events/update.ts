import type { ChangeOutcome } from '../../../engine/action.ts';
import { hasGuest } from '../../../engine/changes/audience.ts';
import { affirm } from '../../../engine/changes/effect.ts';
import { type Context, requireApproval } from '../../../engine/context.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { listed, quote } from '../../../lib/text/wording.ts';
import { formatDate } from '../../../lib/time/formatting.ts';
import { differing } from '../../../store/columns.ts';
import type { EventUpdate } from '../actions/update-event.ts';
import { amend, amendmentOutcome, mayCancel, mayEdit, requireMaker, whatChanged } from '../commitments/amend.ts';
import { candidatesFor, doerOf, participantCandidates, withChildren } from '../commitments/inputs.ts';
import { invite, isAsked, listenersOf, notifyParticipants, titleWithTime, uninvite } from '../commitments/invite.ts';
import { type CommitmentRecord, editedRecordOf } from '../commitments/records.ts';
import { type EventRow, findEvent, householdOf, participantsOf } from '../commitments/rows.ts';
import { setProjects } from '../commitments/tags.ts';
import { pastWarning, type Span, spanOf } from '../commitments/when.ts';
import { knownChildren, knownPeople, type Person } from '../people/contacts.ts';
import { nameLookup } from '../people/names.ts';
import { checkNotBoth, resolvePeople } from '../people/resolve.ts';
import { overlapWarning } from './busy.ts';
import { carryExceptions } from './carry-exceptions.ts';
import { requireHousehold } from './inputs.ts';
import { firstDayOf } from './occurrences.ts';
import { exceptionOn, occurrenceRow, writeOccurrence } from './one-occurrence.ts';
import { setReminders } from './reminders.ts';
import { endBefore, splitAt } from './split.ts';
import { changedWhen } from './timing.ts';
import { exceptionsOf, setExceptions } from './write.ts';

type Outcome = ChangeOutcome<{ event: CommitmentRecord }>;

/** What only a whole series has. */
const SERIES_FIELDS = [
  'repeat',
  'household',
  'whoDoesIt',
  'addParticipants',
  'removeParticipants',
  'remindBefore',
  'projects',
] as const;

function textsOf({ title, place, notes, clear = [] }: EventUpdate): Partial<EventRow> {
  return { title, place: clear.includes('place') ? null : place, notes: clear.includes('notes') ? null : notes };
}

function spanFor(ctx: Context, old: EventRow, input: EventUpdate): Span {
  const ends = input.clear?.includes('end') ? null : old.ends;
  return spanOf(input, input.timezone ?? ctx.zone, { starts: old.starts, ends });
}

function checkRights(ctx: Context, old: EventRow, { cancelled, household, ...edits }: Record<string, unknown>): void {
  if (household !== undefined) {
    requireMaker(ctx, old, 'change who may see it');
    requireHousehold(ctx);
  }
  if (cancelled !== undefined && !mayCancel(ctx, old))
    requireMaker(ctx, old, cancelled ? 'cancel it' : 'bring it back');
  if (Object.keys(edits).length > 0 && !mayEdit(ctx, old)) requireMaker(ctx, old, 'change it');
}

function tell(ctx: Context, row: EventRow, did: (zone: string) => string, occurrence?: string): string {
  const ids = listenersOf(ctx, row);
  notifyParticipants(ctx, row, ids, did, occurrence);
  return ids.length > 0 ? ` Told: ${listed(ids.map(nameLookup(ctx)))}.` : '';
}

/** Nobody is asked again: an invitation to a series is answered once. */
export function updateOccurrence(ctx: Context, row: EventRow, day: string, input: EventUpdate): Outcome {
  const whole = SERIES_FIELDS.find((name) => input[name] !== undefined || input.clear?.some((field) => field === name));
  if (whole) {
    throw invalidField(
      whole,
      (name) => `${name(whole)} cannot change for one time alone. Change all, or this and the following ones.`,
      'Leave occurrence out, or give following: true.',
    );
  }
  const old = occurrenceRow(ctx, row, day);
  if (row.cancelled) throw invalidField('occurrence', 'The whole series is cancelled. Bring it back first.');
  const cancelled = input.cancelled === undefined ? undefined : Number(input.cancelled);
  const changed = differing(old, { ...textsOf(input), ...spanFor(ctx, old, input), cancelled });
  checkRights(ctx, row, changed);
  const wrote = Object.keys(changed).length > 0;
  const one = { ...old, ...changed } as EventRow;
  if (wrote) writeOccurrence(ctx, row, day, one);
  else if (exceptionOn(ctx, row.id, day)) affirm(ctx, 'eventExceptions', { commitmentId: row.id, day });
  const result = { event: editedRecordOf(ctx, row.id, wrote, day) };
  if (!wrote) return { summary: `Nothing to change in ${titleWithTime(old, ctx.zone)}.`, result };
  const what = (zone: string): string =>
    `${titleWithTime(old, zone)}, only this time${changed.cancelled ? '' : `: ${whatChanged(old, one, zone)}`}`;
  const told = tell(ctx, row, (zone) => `${changed.cancelled ? 'skipped' : 'changed'} ${what(zone)}`, day);
  const moved = 'starts' in changed || 'ends' in changed;
  return {
    summary: `${changed.cancelled ? 'Skipped' : 'Changed'} ${what(ctx.zone)}.${told}`,
    preview: `Would ${changed.cancelled ? 'skip' : 'change'} ${what(ctx.zone)}.`,
    result,
    warnings: moved ? [...(pastWarning(ctx, one.starts) ?? []), ...overlapWarning(ctx, one)] : undefined,
  };
}

/** "This and following" changes this one too, also where it differed from its series. */
export function updateFromFirst(ctx: Context, row: EventRow, input: EventUpdate): Outcome {
  const first = firstDayOf(row);
  const texts = Object.entries(textsOf(input)).flatMap(([name, text]) => (text === undefined ? [] : [[name, null]]));
  const given = { ...Object.fromEntries(texts), ...(input.start && { starts: null, ends: null }) };
  const exception = exceptionOn(ctx, row.id, first);
  if (exception && Object.keys(differing(exception, given)).length > 0) {
    checkRights(ctx, row, given);
    const others = exceptionsOf(ctx, row.id).filter(({ day }) => day !== first);
    setExceptions(ctx, row.id, [...others, { ...exception, ...given }]);
  }
  return updateWhole(ctx, row, input);
}

export function updateFollowing(ctx: Context, row: EventRow, day: string, input: EventUpdate): Outcome {
  occurrenceRow(ctx, row, day);
  const { id, occurrence, following, timezone, clear = [], ...edits } = input;
  if (clear.length === 0 && Object.values(edits).every((value) => value === undefined))
    return updateOccurrence(ctx, row, day, { id });
  const from = `from ${formatDate(day)} on`;
  if (input.cancelled) {
    checkRights(ctx, row, { cancelled: true });
    endBefore(ctx, row, day);
    const what = `${quote(row.title)} ${from}`;
    return {
      summary: `Cancelled ${what}.${tell(ctx, row, () => `cancelled ${what}`)}`,
      preview: `Would cancel ${what}.`,
      result: { event: editedRecordOf(ctx, row.id, true) },
    };
  }
  checkRights(ctx, row, { following: true });
  const later = splitAt(ctx, row, day);
  const present = participantsOf(ctx, later.id).map(({ id }) => id);
  const outcome = updateFromFirst(ctx, later, input);
  const people = participantsOf(ctx, later.id);
  const invites = people.some(({ id, answer }) => answer === 'pending' && !present.includes(id));
  const takenOff = present.filter((id) => !people.some((person) => person.id === id));
  // An invitation stays, and with it the split, so the earlier series has lost its later days for good.
  if (invites || hasGuest(ctx, takenOff)) requireApproval(ctx, 'delete');
  return {
    ...outcome,
    cannotUndo: invites ? 'The invitation cannot be unsent, so the series stays in two parts.' : undefined,
    summary: `${outcome.summary} The earlier ones stay as they were.`,
    hint: `The series ${from} has the new id ${later.id}.`,
  };
}

function changePeople(ctx: Context, old: EventRow, input: EventUpdate): { added: Person[]; removed: Person[] } {
  const { addParticipants = [], removeParticipants = [] } = input;
  const household = input.household ?? old.household === 1;
  if (addParticipants.length + removeParticipants.length > 0 && !(old.household && mayEdit(ctx, old)))
    requireMaker(ctx, old, 'change who is in it');
  const removed = resolvePeople(ctx, 'removeParticipants', removeParticipants, participantCandidates(ctx, old.id));
  if (!household && removed.some(({ id }) => id === ctx.member.id)) {
    throw invalidField(
      'removeParticipants',
      'You made this event, so you stay in it. You can decline it, or cancel it.',
    );
  }
  const wanted = resolvePeople(
    ctx,
    'addParticipants',
    addParticipants,
    withChildren(ctx, candidatesFor(ctx, old.groupId)),
  );
  checkNotBoth('addParticipants', wanted, removed);
  const present = participantsOf(ctx, old.id).map(({ id }) => id);
  const added = wanted.filter(({ id }) => !present.includes(id) && (household || id !== ctx.member.id));
  for (const { id: memberId } of wanted.filter(({ id }) => present.includes(id)))
    affirm(ctx, 'participants', { commitmentId: old.id, memberId });
  if ([...added, ...removed].some(({ guest }) => guest)) requireMaker(ctx, old, 'change which guests may see it');
  if (added.length > 0 && (input.cancelled ?? old.cancelled)) {
    throw invalidField('addParticipants', 'This event is cancelled. Bring it back first.', 'Give cancelled: false.');
  }
  for (const person of removed) uninvite(ctx, old, person);
  return { added, removed };
}

/** On the household's calendar nobody of it is waited for. Off it, the maker is one of those who see it. */
function settleAnswers(ctx: Context, { id: commitmentId }: EventRow, household: boolean): void {
  const { store, member } = ctx;
  const people = participantsOf(ctx, commitmentId);
  const maker = { commitmentId, memberId: member.id };
  if (!household && store.has('participants', maker)) affirm(ctx, 'participants', maker);
  else if (!household) store.insert('participants', { ...maker, answer: 'confirmed' });
  for (const person of household ? people : []) {
    if (person.answer === 'pending' && !isAsked({ household: 1 }, person))
      store.update('participants', { commitmentId, memberId: person.id }, { answer: 'confirmed' });
  }
}

/** On the household's calendar anyone of it can do the thing, such as driving, whomever it is for. */
export function possibleDoers(ctx: Context, inIt: Person[], household: boolean): Person[] {
  const ids = household && ctx.member.role !== 'guest' ? householdOf(ctx, ctx.room.id) : [];
  const others = [...knownPeople(ctx), ...knownChildren(ctx)].filter(({ id }) => ids.includes(id));
  return [...inIt, ...others.filter(({ id }) => !inIt.some((person) => person.id === id))];
}

export function updateWhole(ctx: Context, old: EventRow, input: EventUpdate): Outcome {
  const { id } = old;
  const { clear: cleared = [], cancelled, household } = input;
  const { added, removed } = changePeople(ctx, old, input);
  const present = participantCandidates(ctx, id);
  const doers = possibleDoers(ctx, [...present.people, ...added], household ?? old.household === 1);
  const given = { zone: input.timezone, repeat: cleared.includes('repeat') ? null : input.repeat };
  const doerId = doerOf(ctx, input.whoDoesIt, { ...present, people: doers }, 'Add them with addParticipants.');
  const standing = findEvent(ctx, id);
  const changed = differing(standing, {
    ...textsOf(input),
    ...changedWhen(old, spanFor(ctx, old, input), given, ctx.zone),
    doerId:
      doerId === undefined &&
      household === false &&
      !doers.some((person) => person.id === standing.doerId) &&
      standing.doerId !== ctx.member.id
        ? null
        : doerId,
    cancelled,
    household,
  });
  checkRights(ctx, old, changed);
  if (changed.household !== undefined) settleAnswers(ctx, old, changed.household);
  const notice = amend(ctx, old, changed);
  const row = findEvent(ctx, id);
  const moved = ['starts', 'ends', 'rule', 'until'].some((column) => column in changed);
  if (moved) carryExceptions(ctx, old, row);
  invite(ctx, row, added);
  setReminders(ctx, id, cleared.includes('remindBefore') ? [] : input.remindBefore);
  const note = setProjects(ctx, id, cleared.includes('projects') ? [] : input.projects);
  const outcome = amendmentOutcome(ctx, old, { notice, added, removed, note });
  return {
    ...outcome,
    warnings: [...(outcome.warnings ?? []), ...(moved || added.length > 0 ? overlapWarning(ctx, row) : [])],
    result: { event: editedRecordOf(ctx, id, notice !== undefined) },
  };
}
