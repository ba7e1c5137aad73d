import { affirm } from '../../engine/changes/effect.ts';
import { standingChanges } from '../../engine/changes/history.ts';
import { type Context, roomToday, via } from '../../engine/context.ts';
import { notFound, type Refusal } from '../../engine/refusal.ts';
import { DAY } from '../../lib/time/durations.ts';
import { differing } from '../../store/columns.ts';
import type { EntryRow } from './rows.ts';

const CHANGES_SEARCHED = 20;

export function noSuchEntry(id: number | string): Refusal {
  return notFound('entry', id, 'list_entries and search_entries give the ids.');
}

export function findEntry({ store, room }: Context, id: number): EntryRow {
  const entry = store.get<EntryRow>('SELECT * FROM entries WHERE id = ? AND roomId = ?', id, room.id);
  if (!entry) throw noSuchEntry(id);
  return entry;
}

/** Each of these entries once. Refuses, naming all that are missing. */
export function findEntries({ store, room }: Context, ids: number[]): EntryRow[] {
  const unique = [...new Set(ids)];
  const entries = unique.map((id) => store.find<EntryRow>('entries', { id, roomId: room.id }));
  const missing = unique.filter((_id, index) => !entries[index]);
  if (missing.length > 0) throw noSuchEntry(missing.join(', '));
  return entries as EntryRow[];
}

/** Writes the columns that differ, and who changed them. `partsChanged` counts as a change too. */
export function writeEntry(ctx: Context, entry: EntryRow, columns: Partial<EntryRow>, partsChanged = false): void {
  const changed = differing(entry, columns);
  if (Object.keys(changed).length === 0 && !partsChanged) return;
  ctx.store.update('entries', entry.id, {
    ...changed,
    changedBy: ctx.member.id,
    changedAt: ctx.now,
    changedViaAi: via(ctx),
  });
}

/** The day that an untick has just taken. After longer, ticking means that it was done again. */
function dayJustLost(ctx: Context, entryId: number): string | undefined {
  const lost = standingChanges(ctx, 'entries', entryId, { limit: CHANGES_SEARCHED })
    .filter(({ at }) => at > ctx.now - DAY)
    .flatMap(({ rows }) => rows)
    .find(({ table, after }) => table === 'entries' && after?.visited === 0)?.before?.visitedOn;
  return typeof lost === 'string' ? lost : undefined;
}

/** Without a date, an entry that is ticked already keeps its day, and one that was just unticked gets it back. */
export function markVisited(ctx: Context, entry: EntryRow, visited: boolean, date?: string): void {
  if (visited && entry.visited) affirm(ctx, 'entries', entry, ['visited']);
  if (entry.visited === Number(visited) && !date) return;
  writeEntry(ctx, entry, {
    visited: Number(visited),
    visitedOn: visited ? (date ?? dayJustLost(ctx, entry.id) ?? roomToday(ctx)) : null,
  });
}

/** Sets the acting member's stars; 0 removes them. The entry's own row stays as it is. */
export function rateEntry(ctx: Context, entryId: number, stars: number): void {
  const { store, member, room } = ctx;
  const key = { entryId, memberId: member.id };
  const before = store.find<{ stars: number }>('ratings', key)?.stars ?? 0;
  if (stars === 0) store.delete('ratings', key);
  else if (stars === before) affirm(ctx, 'ratings', key, ['stars']);
  else if (before) store.update('ratings', key, { stars, viaAi: via(ctx) });
  else store.insert('ratings', { ...key, roomId: room.id, stars, viaAi: via(ctx) });
}
