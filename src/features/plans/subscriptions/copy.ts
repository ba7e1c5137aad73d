import { hash } from 'node:crypto';
import type { Services } from '../../../engine/context.ts';
import { addDays, daysBetween } from '../../../lib/time/days.ts';
import type { Row } from '../../../store/capture.ts';
import type { OutsideEvent } from '../ics/event.ts';

const LAST_DAY = '9999-12-31';
const NO_END_FROM = '9000';

export type CopiedEvent = Row & { uid: string; digest: string };

/** The first and last day, in UTC or on its own clock, that any of its occurrences touches. */
function dayRangeOf({ timing: { starts, ends, rule, until }, exceptions }: OutsideEvent): Row {
  const dayOf = (moment: string): string => moment.slice(0, 10);
  const moved = exceptions.flatMap((one) => (one.starts ? [one.starts, one.ends ?? one.starts] : []));
  const days = [starts, ends ?? starts, ...moved].map(dayOf);
  const length = daysBetween(dayOf(starts), dayOf(ends ?? starts));
  if (rule) days.push(until && until < NO_END_FROM && length < 366 ? addDays(until, length + 1) : LAST_DAY);
  days.sort();
  return { firstDay: days[0] ?? null, lastDay: days.at(-1) ?? null };
}

/** An event as a row of `subscribedEvents`. `secret` is the calendar's address, which some of them quote. */
export function copiedEvent(event: OutsideEvent, secret: string): CopiedEvent {
  const { uid, timing, texts, exceptions, isPrivate, isFree } = event;
  const redacted = ({ title, place, notes }: Record<keyof typeof texts, string | null>): Row => ({
    title: title?.replaceAll(secret, '…') ?? null,
    place: place?.replaceAll(secret, '…') ?? null,
    notes: notes?.replaceAll(secret, '…') ?? null,
  });
  const withOwnTexts = exceptions.filter(({ title, place, notes }) => (title ?? place ?? notes) !== null);
  const row = {
    ...timing,
    ...redacted(texts),
    ...dayRangeOf(event),
    private: Number(isPrivate),
    free: Number(isFree),
    moves: JSON.stringify(exceptions.map(({ day, skipped, starts, ends }) => ({ day, skipped, starts, ends }))),
    texts: JSON.stringify(Object.fromEntries(withOwnTexts.map((one) => [one.day, redacted(one)]))),
  };
  return { ...row, uid, digest: hash('sha1', JSON.stringify(row), 'base64url') };
}

/** Within a write: makes these a subscription's events, writing only what differs. */
export function replaceCopy({ store }: Services, subscriptionId: number, events: CopiedEvent[]): void {
  const sql = 'SELECT id, uid, digest FROM subscribedEvents WHERE subscriptionId = ?';
  const old = new Map(store.all<CopiedEvent & { id: number }>(sql, subscriptionId).map((row) => [row.uid, row]));
  for (const event of events) {
    const was = old.get(event.uid);
    if (!was) store.insert('subscribedEvents', { ...event, subscriptionId });
    else if (was.digest !== event.digest) store.update('subscribedEvents', was.id, event);
    old.delete(event.uid);
  }
  for (const { id } of old.values()) store.delete('subscribedEvents', { id });
}
