import type { Context } from '../../../engine/context.ts';
import { memoize } from '../../../lib/memoize.ts';
import { listed, plural } from '../../../lib/text/wording.ts';
import { aiMark, hasOtherGuests, outsiderWrote } from '../authors.ts';
import { exceptionOn, textsWith } from '../events/one-occurrence.ts';
import type { Details } from '../events/schedule.ts';
import { type NameLookup, nameLookup } from '../people/names.ts';
import { STRANGER } from '../people/visibility.ts';
import { waitsForMe } from './pending.ts';
import { statusOf } from './records.ts';
import { allParticipantsOf, type CommitmentRow, commitmentPath, IS_VISIBLE, type Participant } from './rows.ts';

const MAX_NAMED = 3;
const MAX_SERIES_KEPT = 500;
const SHOWN = ['id', 'kind', 'title', 'place', 'notes', 'cancelled', 'addedBy', 'via', 'household', 'source'] as const;
const LOOK_UP = `SELECT ${SHOWN},
    (SELECT iif(count(*) > 1, c.id, concat(memberId, answer, quote(via))) FROM participants WHERE commitmentId = c.id)
      AS peopleKey,
    rule IS NOT NULL AND EXISTS (SELECT 1 FROM eventExceptions WHERE commitmentId = c.id) AS hasExceptions
  FROM commitments c WHERE id = :id AND NOT cancelled AND ${IS_VISIBLE}`;

type Shown = Pick<CommitmentRow, (typeof SHOWN)[number]> & { hasExceptions: number; peopleKey: number | string };

function whoIsIn(row: Shown, people: Participant[], me: number, plainName: NameLookup): string | undefined {
  const nameOf = ({ id, hasLeft }: Participant): string => plainName(id) + (hasLeft ? ' (has left)' : '');
  const names = (some: Participant[]): string => {
    const rest = some.length > MAX_NAMED ? [`${some.length - MAX_NAMED} more`] : [];
    return listed([...some.slice(0, MAX_NAMED).map(nameOf), ...rest]);
  };
  if (row.kind === 'request') {
    const [maker, asked] = [true, false].map((made) => people.filter(({ id }) => (id === row.addedBy) === made));
    return `${names(maker ?? [])} asks ${names(asked ?? [])}`;
  }
  const isFor = row.household === 1 && people.some(({ guest }) => !guest);
  const coming = people.filter(({ id, answer }) => answer !== 'declined' && (isFor || id !== me));
  const out = people.filter(({ answer }) => answer === 'declined');
  const parts = [
    coming.length > 0 && `${isFor ? 'for' : 'with'} ${names(coming)}`,
    out.length > 0 && `${names(out)} ${plural(out.length, 'is', 'are')} not coming`,
  ];
  return parts.filter(Boolean).join('; ') || undefined;
}

function detailsOf(ctx: Context, row: Shown, people: Participant[], nameOf: NameLookup, hasGuests: boolean): Details {
  const { id } = row;
  const status = statusOf(ctx, row, people);
  const declined = people.filter(({ answer }) => answer === 'declined').map((person) => nameOf(person.id));
  const shown = people.filter((person) => person.answer !== 'declined' && nameOf(person.id) !== STRANGER);
  const isOpen = people.some(({ answer }) => answer === 'pending' || answer === 'accepted');
  return {
    type: row.kind,
    id,
    title: row.title,
    status: status === 'completed' ? 'done' : status === 'pending' ? status : undefined,
    who: whoIsIn(row, people, ctx.member.id, nameOf),
    declined: declined.length > 0 ? declined : undefined,
    people: shown.map((person) => person.id),
    household: row.household ? true : undefined,
    toAnswer: isOpen && waitsForMe(ctx, row) ? { id } : undefined,
    viaAi: aiMark(ctx, row, nameOf).viaAi,
    fromOutside: outsiderWrote(ctx, row, hasGuests),
    path: commitmentPath(row),
  };
}

/** Reads what the agenda shows of a commitment, or of its occurrence of a day. What a series' occurrences share is worked out once. */
export function detailsReader(ctx: Context): (id: number, day?: string) => Details | undefined {
  const nameOf = nameLookup(ctx);
  const hasGuests = hasOtherGuests(ctx);
  // Most have nobody in them, or one person with the same answer as in the others.
  const peopleWith = new Map<Shown['peopleKey'], Participant[]>();
  const lookUp = (id: number): { row: Shown; details: Details } | null => {
    const row = ctx.store.get<Shown>(LOOK_UP, { id, me: ctx.member.id });
    if (!row) return null;
    const people = peopleWith.get(row.peopleKey) ?? allParticipantsOf(ctx, id);
    peopleWith.set(row.peopleKey, people);
    return { row, details: detailsOf(ctx, row, people, nameOf, hasGuests) };
  };
  const lookUpSeries = memoize(lookUp, MAX_SERIES_KEPT);
  return (id, day) => {
    const found = day ? lookUpSeries(id) : lookUp(id);
    if (!found) return undefined;
    const { row, details } = found;
    const { title, place, notes } = textsWith(row, day && row.hasExceptions ? exceptionOn(ctx, id, day) : undefined);
    return {
      ...details,
      title,
      place: place ?? undefined,
      details: notes ?? undefined,
      path: commitmentPath(row, day),
    };
  };
}
