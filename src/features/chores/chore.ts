import { z } from 'zod';
import { idIn, idText, onlyOne } from '../../domain/names.ts';
import { repeatSchema } from '../../domain/repeat.ts';
import type { Context } from '../../engine/context.ts';
import { roomToday } from '../../engine/context.ts';
import { notFound } from '../../engine/refusal.ts';
import { duplicateKeyOf, isSameTitle } from '../../lib/text/duplicates.ts';
import { fold } from '../../lib/text/folding.ts';
import { matchNames } from '../../lib/text/matching.ts';
import { listed, quote } from '../../lib/text/wording.ts';
import { repeatOf } from './schedule.ts';
import { type Person, turnsOf, whoseTurn } from './turns.ts';

const MAX_SUGGESTIONS = 5;

export interface ChoreRow {
  id: number;
  roomId: number;
  title: string;
  foldedTitle: string;
  duplicateKey: string;
  /** Null once it is over. */
  due: string | null;
  time: string | null;
  repeat: string | null;
  repeatFrom: string | null;
  /** The day of the last skip, and the due day that it gave. */
  skippedOn: string | null;
  skippedTo: string | null;
  /** Members' ids, as a JSON list. Those who have left stay in it, and are passed over. */
  turns: string | null;
  turnId: number | null;
  /** Who has this one turn in place of `turnId`. */
  standInId: number | null;
  timesDone: number;
  viaAi: string | null;
  notes: string | null;
}

export interface CompletionRow {
  id: number;
  choreId: number;
  doerId: number;
  doneOn: string;
  /** The day on which that turn was due. */
  due: string;
}

export const choreSchema = z
  .strictObject({
    id: z.int(),
    title: z.string(),
    due: z.string().optional(),
    time: z.string().optional(),
    overdue: z.literal(true).optional(),
    turn: z.string().optional(),
    turns: z.array(z.string()).optional(),
    repeat: repeatSchema.optional(),
    notes: z.string().optional(),
    viaAi: z.string().optional(),
  })
  .meta({ record: 'chore' });

export type ChoreRecord = z.output<typeof choreSchema>;

export function choreRecord(chore: ChoreRow, people: Person[], today: string): ChoreRecord {
  const turns = turnsOf(chore, people).map(({ name }) => name);
  return {
    id: chore.id,
    title: chore.title,
    due: chore.due ?? undefined,
    time: chore.time ?? undefined,
    overdue: chore.due && chore.due < today ? true : undefined,
    turn: whoseTurn(chore, people)?.name,
    turns: turns.length > 0 ? turns : undefined,
    repeat: repeatOf(chore),
    notes: chore.notes ?? undefined,
    viaAi: chore.viaAi ?? undefined,
  };
}

export const chorePath = (id: number): string => `/chores/${id}`;

const OPEN = 'FROM chores WHERE roomId = ? AND due IS NOT NULL';
const SOONEST_FIRST = "ORDER BY due, ifnull(time, '~'), id";

/** The chores that are not over, the soonest first. */
export function openChores({ store, room }: Context, dueBy = '9999-12-31'): ChoreRow[] {
  return store.all<ChoreRow>(`SELECT * ${OPEN} AND due <= ? ${SOONEST_FIRST}`, room.id, dueBy);
}

/** The same, by name alone. */
export function openChoreNames({ store, room }: Context): { id: number; name: string }[] {
  return store.all(`SELECT id, title AS name ${OPEN} ${SOONEST_FIRST}`, room.id);
}

export function countOpenChores({ store, room }: Context): number {
  return store.count(`SELECT count(*) ${OPEN}`, room.id);
}

/** Another open chore whose title differs only in stop words, order, plurals and typos. */
export function findDuplicate({ store, room }: Context, title: string, ownId = 0): ChoreRow | undefined {
  const sql = `SELECT * ${OPEN} AND duplicateKey = ? AND id != ? ${SOONEST_FIRST}`;
  return store
    .all<ChoreRow>(sql, room.id, duplicateKeyOf(title), ownId)
    .find((other) => isSameTitle(other.title, title));
}

export function lookUpChore({ store, room }: Context, id: number): ChoreRow | undefined {
  return store.find<ChoreRow>('chores', { id, roomId: room.id });
}

/** By id or title, or `loosely` by some of the title's words. One that is over goes only by its id or whole title. */
export function findChore(ctx: Context, wanted: string, { loosely = false } = {}): ChoreRow {
  const meant = wanted.startsWith('#') && lookUpChore(ctx, idIn(wanted) ?? 0);
  if (meant) return meant;
  const exact = ctx.store.all<{ id: number; name: string }>(
    `SELECT id, title AS name ${OPEN} AND (id = ? OR foldedTitle = ?) ${SOONEST_FIRST}`,
    ctx.room.id,
    idIn(wanted) ?? 0,
    fold(wanted),
  );
  const known = lookUpChore(ctx, onlyOne('chore', wanted, exact)?.id ?? idIn(wanted) ?? 0);
  if (known) return known;

  const { matches, fit } = matchNames(wanted, idIn(wanted) === undefined ? openChoreNames(ctx) : [], ({ name }) => [
    name,
  ]);
  const open = fit === 'plain' || (loosely && fit !== 'typo') ? matches : [];
  const finished = fit === 'plain' ? undefined : findFinished(ctx, wanted);
  // The second of two people who tick a chore must not complete another that merely has those words.
  const isCandidate = finished && (open.length === 0 || wasDoneToday(ctx, finished));
  const chore = onlyOne('chore', wanted, isCandidate ? [...open, { id: finished.id, name: finished.title }] : open);
  if (chore) return lookUpChore(ctx, chore.id) as ChoreRow;
  if (fit !== 'typo') onlyOne('chore', wanted, matches);
  const close = matches.slice(0, MAX_SUGGESTIONS).map(({ id, name }) => `${quote(name)} (${idText(id)})`);
  const advice = close.length > 0 ? `Did you mean ${listed(close, 'or')}?` : 'list_chores gives the titles.';
  throw notFound('chore', quote(wanted), `${advice} To add one, call save_chore with a title and without chore.`);
}

function findFinished(ctx: Context, wanted: string): ChoreRow | undefined {
  const sql = 'SELECT * FROM chores WHERE roomId = ? AND foldedTitle = ? ORDER BY id DESC';
  return ctx.store.get<ChoreRow>(sql, ctx.room.id, fold(wanted));
}

export function wasDoneToday(ctx: Context, { id }: ChoreRow): boolean {
  return ctx.store.has('choreCompletions', { choreId: id, doneOn: roomToday(ctx) });
}
