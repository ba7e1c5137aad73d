import { hasScope } from '../../../engine/access/permissions.ts';
import { UndoConflict } from '../../../engine/changes/conflicts.ts';
import { type Context, via } from '../../../engine/context.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { quote } from '../../../lib/text/wording.ts';
import { addDays } from '../../../lib/time/days.ts';
import { occurrences, type Series } from '../../../lib/time/recurrence.ts';
import type { Repeat } from '../../../lib/time/repeat.ts';
import { type CommitmentRow, type EventRow, findEvent, lookUpCommitment } from '../commitments/rows.ts';
import { occursOn, seriesIn, spanOn } from './occurrences.ts';
import { hasOccurrence } from './one-occurrence.ts';
import { exceptionsOf, setExceptions } from './write.ts';

function changedRepeat({ repeat }: EventRow, change: (old: Repeat) => Partial<Repeat>): string | null {
  const old: Repeat | undefined = repeat ? JSON.parse(repeat) : undefined;
  return old ? JSON.stringify({ ...old, ...change(old) }) : null;
}

/** Makes a series end before one of its days. */
export function endBefore(ctx: Context, row: EventRow, day: string): void {
  const until = addDays(day, -1);
  ctx.store.update('commitments', row.id, { until, repeat: changedRepeat(row, () => ({ until, count: undefined })) });
  setExceptions(
    ctx,
    row.id,
    exceptionsOf(ctx, row.id).filter((exception) => exception.day < day),
  );
}

/** Makes a day's occurrence and all later ones a series of their own, with the same maker, people and answers. */
export function splitAt(ctx: Context, row: EventRow, day: string): EventRow {
  const { store, member } = ctx;
  if (!occursOn(row, day))
    throw invalidField('following', 'This one is outside the series’ rule, so it can only be changed by itself.');
  const series = seriesIn(row) as Series;
  const past = (): number => occurrences(series, { from: series.start, to: addDays(day, -1) }).length;
  const id = store.insert('commitments', {
    ...row,
    ...spanOn(row, day),
    id: undefined,
    uid: null,
    via: via(ctx) ?? row.via,
    repeat: changedRepeat(row, ({ count }) => ({ count: count && count - past() })),
    splitFrom: row.id,
    splitOn: day,
  });
  const ids = { id, old: row.id };
  store.run(
    'INSERT INTO participants SELECT :id, memberId, answer, via FROM participants WHERE commitmentId = :old ORDER BY rowid',
    ids,
  );
  store.run(
    `INSERT INTO commitmentTags (memberId, commitmentId, labelId)
     SELECT memberId, :id, labelId FROM commitmentTags WHERE commitmentId = :old AND memberId = :me AND :mayTag`,
    { ...ids, me: member.id, mayTag: Number(hasScope(ctx, 'tasks:write')) },
  );
  setExceptions(
    ctx,
    id,
    exceptionsOf(ctx, row.id).filter((exception) => exception.day >= day),
  );
  endBefore(ctx, row, day);
  return findEvent(ctx, id);
}

/** The part of a series that has a day's occurrence now, if the member can see one. */
export function partWith(ctx: Context, row: EventRow, day: string): EventRow | undefined {
  if (hasOccurrence(ctx, row, day)) return row;
  const sql = 'SELECT id FROM commitments WHERE splitFrom = ? AND splitOn <= ? ORDER BY splitOn DESC';
  const id = ctx.store.value<number>(sql, row.id, day);
  const later = id ? (lookUpCommitment(ctx, id) as EventRow | undefined) : undefined;
  return later && (partWith(ctx, later, day) ?? later);
}

// The two halves of a split are undone together, or occurrences would be doubled or lost.

const DOUBLED = `
  SELECT old.title FROM commitments old CROSS JOIN commitments c ON c.splitFrom = old.id
  WHERE old.id = :id AND old.rule IS NOT NULL AND NOT c.cancelled AND c.splitOn <= ifnull(old.until, '9999')
    AND EXISTS (SELECT 1 FROM changes WHERE thing = 'commitments' AND thingId = c.id AND verb = 'added' AND activityId >= :since)`;

function brokenSplit(title: string): UndoConflict {
  return new UndoConflict(`${quote(title)} was split in two, and the other part has been changed since.`);
}

/** After a series' times from before an activity have been put back. */
export function checkNotDoubled({ store }: Context, id: number, since: number): void {
  const title = store.value<string>(DOUBLED, { id, since });
  if (title !== undefined) throw brokenSplit(title);
}

/** After an undo has removed an event. */
export function checkNotLost({ store }: Context, { title, splitFrom, splitOn }: CommitmentRow): void {
  if (splitFrom && store.value('SELECT 1 FROM commitments WHERE id = ? AND until < ?', splitFrom, splitOn))
    throw brokenSplit(title);
}
