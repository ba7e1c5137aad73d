import { z } from 'zod';
import { byIdOrName, idIn, idText, nameConflict, nameTaken, onlyOne } from '../../domain/names.ts';
import type { Context } from '../../engine/context.ts';
import { nameOf } from '../../engine/input/fields.ts';
import { Refusal } from '../../engine/refusal.ts';
import { fold, plainName, symbolsOf } from '../../lib/text/folding.ts';
import { differInNumber } from '../../lib/text/stems.ts';
import { nearest } from '../../lib/text/typos.ts';
import { clip, listed, quote } from '../../lib/text/wording.ts';
import { limitTo } from '../../store/sql.ts';

const MAX_CHECKLISTS = 100;
const MAX_NAMED = 10;
const EMOJI = /\p{Extended_Pictographic}|\p{Emoji_Presentation}/gu;

export interface ChecklistRow {
  id: number;
  roomId: number;
  name: string;
  foldedName: string;
  emoji: string | null;
  /** A JSON array of section names, in the household's order. */
  sections: string | null;
  viaAi: string | null;
}

export const listField = nameOf('checklist').meta({ label: 'Checklist', description: 'Name or id' });

export const checklistSchema = z
  .strictObject({
    id: z.int(),
    name: z.string(),
    emoji: z.string().optional(),
    open: z.int(),
    ticked: z.int(),
    viaAi: z.string().optional(),
  })
  .meta({ record: 'checklist' });

export type ChecklistRecord = z.output<typeof checklistSchema>;

const countOf = (done: number): string =>
  `(SELECT count(*) FROM checklistItems WHERE checklistId = c.id AND done = ${done})`;

function selectRecords({ store }: Context, rest: string, ...values: number[]): ChecklistRecord[] {
  const sql = `SELECT id, name, emoji, ${countOf(0)} AS open, ${countOf(1)} AS ticked, viaAi FROM checklists c WHERE ${rest}`;
  return store
    .all<ChecklistRecord>(sql, ...values)
    .map((list) => ({ ...list, emoji: list.emoji ?? undefined, viaAi: list.viaAi ?? undefined }));
}

export function checklistRecord(ctx: Context, { id }: ChecklistRow): ChecklistRecord {
  return selectRecords(ctx, 'id = ?', id)[0] as ChecklistRecord;
}

export function checklistRecords(ctx: Context): ChecklistRecord[] {
  return selectRecords(ctx, 'roomId = ? ORDER BY id', ctx.room.id);
}

/** Those with something left to tick. */
export function openChecklists(ctx: Context, limit = MAX_CHECKLISTS): ChecklistRecord[] {
  const ids = `SELECT id FROM checklists l WHERE roomId = ?
    AND EXISTS (SELECT 1 FROM checklistItems WHERE checklistId = l.id AND done = 0) ORDER BY id ${limitTo('?')}`;
  return selectRecords(ctx, `id IN (${ids}) ORDER BY id`, ctx.room.id, limit);
}

export function allChecklists({ store, room }: Context): ChecklistRow[] {
  return store.all<ChecklistRow>('SELECT * FROM checklists WHERE roomId = ? ORDER BY id', room.id);
}

/** "shopping" for "our shopping list". */
const shortName = (name: string): string => plainName(name).replace(/^(?:the|my|our) | (?:check)?list$/g, '');

/** `loosely`, "Groceries" finds "🛒 Groceries", since nobody says an emoji aloud. */
export function matchChecklist(ctx: Context, wanted: string, { loosely = false } = {}): ChecklistRow | undefined {
  const all = allChecklists(ctx);
  // A name such as “#1” must not make the checklist with that id unreachable.
  const meant = all.find(({ id }) => idText(id) === wanted);
  if (meant) return meant;
  const exact = byIdOrName(wanted, all, (list) => [list.foldedName]);
  if (exact.length > 0 || idIn(wanted) !== undefined) return onlyOne('list', wanted, exact);
  const short = shortName(wanted);
  const alike = all.filter(({ name }) => shortName(name) === short || differInNumber(shortName(name), short));
  const fitting = (shown: (name: string) => string): ChecklistRow | undefined =>
    onlyOne(
      'list',
      wanted,
      alike.filter(({ name }) => symbolsOf(shown(name)).join() === symbolsOf(wanted).join()),
    );
  return fitting((name) => name) ?? (loosely ? fitting((name) => name.replace(EMOJI, '')) : undefined);
}

export function findChecklist(ctx: Context, wanted: string, options?: { loosely: boolean }): ChecklistRow {
  const list = matchChecklist(ctx, wanted, options);
  if (list) return list;
  const message =
    idIn(wanted) === undefined ? `There is no checklist ${quote(clip(wanted, 60))}.` : 'There is no such checklist.';
  throw new Refusal('not_found', message, namesHint(ctx, wanted));
}

/** Names the room's checklists for an agent that asked for another. */
export function namesHint(ctx: Context, wanted: string): string {
  const names = allChecklists(ctx).map((list) => list.name);
  const shown = names.length > MAX_NAMED ? nearest(wanted, names, MAX_NAMED) : names;
  return shown.length > 0
    ? `The room has ${listed(shown.map((name) => quote(name)))}.`
    : 'The room has no checklist yet.';
}

export function nameColumns(ctx: Context, name: string, ownId?: number): { name: string; foldedName: string } {
  const holder = nameTaken<ChecklistRow>(ctx.store, 'checklists', { roomId: ctx.room.id }, name, ownId);
  if (holder) throw nameConflict(`There is a checklist ${quote(holder.name)} already. Choose another name.`);
  return { name, foldedName: fold(name) };
}

export function createChecklist(ctx: Context, name: string, emoji?: string): ChecklistRow {
  const { store, room } = ctx;
  if (store.count('SELECT count(*) FROM checklists WHERE roomId = ?', room.id) >= MAX_CHECKLISTS)
    throw new Refusal('conflict', `A room holds up to ${MAX_CHECKLISTS} checklists. Delete one first.`);
  const id = store.insert('checklists', { roomId: room.id, ...nameColumns(ctx, name), emoji });
  return store.find('checklists', { id }) as ChecklistRow;
}

export function sectionOrder(list: ChecklistRow): string[] {
  return JSON.parse(list.sections ?? '[]');
}
