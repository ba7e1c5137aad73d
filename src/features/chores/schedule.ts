import type { z } from 'zod';
import { type repeatInput, settleRepeat } from '../../domain/repeat.ts';
import { type Context, roomToday } from '../../engine/context.ts';
import { invalidField } from '../../engine/refusal.ts';
import { quote } from '../../lib/text/wording.ts';
import { daysBetween } from '../../lib/time/days.ts';
import { formatDate } from '../../lib/time/formatting.ts';
import { firstOccurrence } from '../../lib/time/recurrence.ts';
import { dueAfter, type Repeat, seriesOf } from '../../lib/time/repeat.ts';
import type { ChoreRow } from './chore.ts';
import { type Person, whoseTurn } from './turns.ts';

type Schedule = Pick<ChoreRow, 'due' | 'repeat' | 'repeatFrom'>;

export function repeatOf({ repeat }: Pick<ChoreRow, 'repeat'>): Repeat | undefined {
  return repeat ? JSON.parse(repeat) : undefined;
}

/** The day on which it would be done if that were as soon as it is due. */
export function soonestDay(due: string, today: string): string {
  return daysBetween(today, due) > 0 ? due : today;
}

/** The day on which it is next due if it is done on `doneOn`, or null if it is then over. */
export function dueWhenDone(chore: Schedule, doneOn: string): string | null {
  const { due, repeatFrom: start } = chore;
  const repeat = repeatOf(chore);
  return (repeat && due && start && dueAfter(repeat, { start, due, doneOn })) ?? null;
}

/** The first day from `earliest` on that is one of the repeat's weekdays, if it has any. */
function firstFit({ every, days, week }: Repeat, earliest: string): string {
  return (days && firstOccurrence(seriesOf({ every, interval: 1, days, week }, earliest), earliest)) ?? earliest;
}

/** A `repeat` of null ends the repeating, and undefined leaves it. */
export function scheduleColumns(
  ctx: Context,
  given: { due?: string; repeat?: z.output<typeof repeatInput> | null },
  before?: Schedule,
): Schedule {
  const rule = given.repeat && settleRepeat(given.repeat);
  const repeat = rule === undefined ? (before?.repeat ?? null) : rule && JSON.stringify(rule);
  const isNewRule = repeat !== before?.repeat;
  let due = given.due ?? before?.due ?? null;
  if (rule && isNewRule && (!due || firstFit(rule, due) !== due)) due = firstFit(rule, given.due ?? roomToday(ctx));
  if (!before) due ??= roomToday(ctx);
  if (isNewRule && due && rule?.until && rule.until < due)
    throw invalidField('repeat.until', 'The repeat would end before the chore is next due.');
  // Moving the day moves the later ones too, but a number of times must not start afresh.
  const sameSeries = !isNewRule && (due === before?.due || repeatOf({ repeat })?.count);
  return { due, repeat, repeatFrom: repeat && (sameSeries ? (before?.repeatFrom ?? due) : due) };
}

/** "“Bins” is due Mon 11 Jan at 07:00, and it is Alex’s turn." */
export function describeNext(ctx: Context, chore: ChoreRow, people: Person[], subject = quote(chore.title)): string {
  if (!chore.due) return `${subject} is not due again.`;
  const turn = whoseTurn(chore, people);
  const when = formatDate(chore.due, roomToday(ctx)) + (chore.time ? ` at ${chore.time}` : '');
  return `${subject} is due ${when}${turn ? `, and it is ${turn.name}’s turn` : ''}.`;
}
