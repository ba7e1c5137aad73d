import type { Context } from '../../engine/context.ts';
import { fold } from '../../lib/text/folding.ts';
import { MAX_TEXT_LENGTH, type NoteHead, type NoteRow, visibleNotes } from './note.ts';

// A link goes by title. A rename cannot rewrite the notes that link to it, which may be someone else's private ones, so
// it records in `renamedLinks` what their links meant.

export const LINK = /\[\[([^[\]\n]{1,200})\]\]/g;

export const linkName = (written: string): string => fold(written.trim());

/** For the column `links`. */
export function linksOf({ text }: Pick<NoteRow, 'text'>): string {
  return JSON.stringify([...new Set(Array.from(text.matchAll(LINK), ([, written = '']) => linkName(written)))]);
}

/** Gives the note that a link in `source` leads to, among those that the reader may see. */
type Resolver = (source: NoteHead, name: string) => NoteHead | undefined;

/** By `linkName`, the notes that had that title when the link was written. */
function renamesIn({ store }: Context, source: NoteHead): Map<string, number[]> {
  const sql = 'SELECT name, targetId FROM renamedLinks WHERE noteId = ?';
  const renames = new Map<string, number[]>();
  for (const { name, targetId } of store.all<{ name: string; targetId: number }>(sql, source.id))
    renames.set(name, [...(renames.get(name) ?? []), targetId]);
  return renames;
}

const NAMES = '(SELECT value FROM json_each(:names))';
const ONCE_OR_NOW_NAMED = `id IN (SELECT id FROM notes WHERE roomId = :room AND foldedTitle IN ${NAMES}
  UNION ALL SELECT targetId FROM renamedLinks WHERE roomId = :room AND name IN ${NAMES})`;

/** `names`, a JSON list like the column `links`, spares reading the notes that none of them can mean. */
export function linkResolver(ctx: Context, names?: string): Resolver {
  const notes = names === '[]' ? [] : names ? visibleNotes(ctx, ONCE_OR_NOW_NAMED, { names }) : visibleNotes(ctx);
  const byId = new Map(notes.map((note) => [note.id, note]));
  const byTitle = new Map(notes.map((note) => [`${note.private} ${note.foldedTitle}`, note]));
  const renames = new Map<number, Map<string, number[]>>();
  return (source, name) => {
    const renamed = renames.get(source.id) ?? renamesIn(ctx, source);
    renames.set(source.id, renamed);
    const candidates = [
      ...(renamed.get(name) ?? []).map((id) => byId.get(id)),
      byTitle.get(`0 ${name}`),
      byTitle.get(`1 ${name}`),
    ].filter((note) => note !== undefined);
    return candidates.find((note) => note.private === source.private) ?? candidates[0];
  };
}

/** Whether a link in `note` can be spelt with the target's title. Saved again, a shared note must name no private one. */
const canName = (note: NoteHead, target: NoteHead): boolean =>
  target.private <= note.private && !/[[\]]/.test(target.title);

/** The note's text with the present title in each link, and by `linkName` the notes that those lead to. */
export function withLinks(
  ctx: Context,
  note: NoteRow,
  resolve = linkResolver(ctx, note.links),
): { text: string; targets: Map<string, NoteHead> } {
  const resolved = new Map((JSON.parse(note.links) as string[]).map((name) => [name, resolve(note, name)]));
  const targets = new Map<string, NoteHead>();
  // Thousands of short links to a long title would make megabytes. Those past the limit stay as written, and still work.
  let spare = MAX_TEXT_LENGTH - note.text.length;
  const text = note.text.replace(LINK, (link, written: string) => {
    const name = linkName(written);
    const target = resolved.get(name);
    if (!target) return link;
    const growth = target.title.length - written.length;
    const stays = name === target.foldedTitle || !canName(note, target) || growth > Math.max(spare, 0);
    if (!stays) spare -= growth;
    targets.set(stays ? name : target.foldedTitle, target);
    return stays ? link : `[[${target.title}]]`;
  });
  return { text, targets };
}

const HAS_LINK = 'instr(links, json_quote(:name))';

export function backlinksOf(ctx: Context, note: NoteHead, limit: number): NoteHead[] {
  const renamed = ctx.store.all<{ noteId: number; name: string }>(
    'SELECT noteId, name FROM renamedLinks r CROSS JOIN notes n ON n.id = r.noteId WHERE targetId = ? AND instr(links, json_quote(name))',
    note.id,
  );
  const visible = new Map((renamed.length > 0 ? visibleNotes(ctx) : []).map((source) => [source.id, source]));
  const links = [
    ...visibleNotes(ctx, HAS_LINK, { name: note.foldedTitle }).map((source) => ({ source, name: note.foldedTitle })),
    ...renamed.map(({ noteId, name }) => ({ source: visible.get(noteId), name })),
  ];
  const resolve = linkResolver(ctx, JSON.stringify([...new Set(links.map(({ name }) => name))]));
  const sources = new Map<number, NoteHead>();
  for (const { source, name } of links) {
    if (sources.size === limit) break;
    if (source && source.id !== note.id && resolve(source, name)?.id === note.id) sources.set(source.id, source);
  }
  return [...sources.values()];
}

/** Before a note loses its title: keeps the links that lead to it by that title. */
export function keepLinksTo({ store, room }: Context, note: NoteHead): void {
  store.run(
    `INSERT OR IGNORE INTO renamedLinks (noteId, name, targetId, roomId)
     SELECT id, :name, :target, roomId FROM notes n
     WHERE roomId = :room AND ${HAS_LINK} AND (NOT :private OR NOT private OR addedBy = :maker) AND NOT EXISTS (
       SELECT 1 FROM renamedLinks r JOIN notes t ON t.id = r.targetId
       WHERE r.noteId = n.id AND r.name = :name AND t.private = :private AND (NOT t.private OR t.addedBy = :maker))`,
    { name: note.foldedTitle, target: note.id, room: room.id, private: note.private, maker: note.addedBy },
  );
}

/** The titles that `text` links to, among those that a note has now. */
function presentTitlesIn(ctx: Context, note: NoteHead, text: string): string[] {
  const written = new Set<string>(JSON.parse(linksOf({ text })));
  if (written.size === 0) return [];
  return visibleNotes(ctx, 'private <= :private', { private: note.private })
    .map(({ foldedTitle }) => foldedTitle)
    .filter((name) => written.has(name));
}

/** A link that is written now, to a note that has that title now, no longer means one that had it before. */
export function forgetRenames(ctx: Context, note: NoteHead, text: string): void {
  for (const name of presentTitlesIn(ctx, note, text)) ctx.store.delete('renamedLinks', { noteId: note.id, name });
}

/**
 * Before lines are added that link to a title which has passed to another note: gives the note's text with its older
 * links spelt as their targets are called now, so that the old links and the new each lead where they were meant to.
 */
export function freeTitles(ctx: Context, note: NoteRow, added: string): string {
  const resolve = linkResolver(ctx, linksOf({ text: added }));
  const titles = new Map<string, string>();
  for (const name of presentTitlesIn(ctx, note, added)) {
    const target = resolve(note, name);
    if (!target || target.foldedTitle === name || !canName(note, target)) continue;
    titles.set(name, target.title);
    ctx.store.delete('renamedLinks', { noteId: note.id, name });
  }
  return note.text.replace(LINK, (link, written: string) => {
    const title = titles.get(linkName(written));
    return title ? `[[${title}]]` : link;
  });
}
