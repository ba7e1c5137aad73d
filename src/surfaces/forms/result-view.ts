import { z } from 'zod';
import type { Fact, Shown, ShownRecord } from '../../../views/forms/result.tsx';
import type { Action } from '../../engine/action.ts';
import { previewSchema } from '../../engine/changes/preview.ts';
import type { Context } from '../../engine/context.ts';
import { isObject } from '../../engine/input/normalise.ts';
import type { ReplyPreview } from '../../engine/reply.ts';
import { Declared } from '../../engine/results.ts';
import { DAY, type Ids, type NextStep, nextSteps, OCCURRENCE } from './records.ts';
import { actionPath } from './visit.ts';

/** In a longer list, a record that has a page of its own links only to that. */
const MAX_ROWS_WITH_ALL_LINKS = 3;

type Row = Record<string, unknown>;
type Fields = [name: string, field: Declared][];

/** Any value in a line of words. */
export function plainText(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map(plainText).join(value.some(isObject) ? '; ' : ', ') || 'none';
  if (!isObject(value)) return String(value ?? 'none');
  const given = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return plainText(given.map(([name, inner]) => `${name}: ${plainText(inner)}`));
}

export function titleOf({ title, name }: Row): string | undefined {
  return [title, name].find((text) => typeof text === 'string');
}

function withDay(outer: Ids, { date, occurrence }: Row): Ids {
  const ids = { ...outer };
  if (typeof date === 'string') ids[DAY] = date;
  if (typeof occurrence === 'string') ids[OCCURRENCE] = occurrence;
  return ids;
}

/** Turns a result, as its action declares it, into records, lists and text, each record with its next steps. */
export class ResultView {
  readonly #ctx: Context;
  readonly #action: Action;
  readonly #home: string;
  /** Links each record only to its own page. */
  readonly #brief: boolean;

  constructor(ctx: Context, action: Action, { brief = false } = {}) {
    this.#ctx = ctx;
    this.#action = action;
    this.#home = `${ctx.origin}/`;
    this.#brief = brief;
  }

  /** `ids` are those of the call's input, which a result need not repeat. */
  show(result: object, ids: Ids = {}): ShownRecord {
    const fields = this.#fields(result);
    return { type: 'record', facts: this.#facts(fields, withDay(ids, result as Row), false), links: [] };
  }

  /** The input field and its value that give the page after this one. */
  continuation(result: object): [field: string, value: string] | undefined {
    for (const [, { meta, value }] of this.#fields(result))
      if (meta.continues && value !== null) return [meta.continues, String(value)];
  }

  /** The undo of a reply or a record that says it has one, and the checking or cancelling of a waiting request. */
  followUps({ undoable, activityId, approvalId }: Row): NextStep[] {
    if (approvalId) return nextSteps(this.#ctx, 'approval', { approval: String(approvalId) });
    return undoable && activityId ? nextSteps(this.#ctx, 'activity', { activity: String(activityId) }) : [];
  }

  #fields(result: object): Fields {
    return new Declared(this.#ctx.registry, this.#action.result, result).fields();
  }

  #facts(fields: Fields, ids: Ids, inLongList: boolean): Fact[] {
    return fields.map(([name, field]) => [name, this.#value(field, ids, inLongList)]);
  }

  #value(declared: Declared, ids: Ids, inLongList: boolean): Shown {
    const { schema, value } = declared;
    if (schema === previewSchema) return { type: 'preview', preview: value as ReplyPreview };
    const fields = isObject(value) ? declared.fields() : undefined;
    if (fields?.length) return this.#record(declared, fields, ids, inLongList);
    if (Array.isArray(value) && value.some((item) => typeof item === 'object'))
      return this.#list(declared.items(), ids, inLongList);
    const text = plainText(value);
    const isOurPage = text.startsWith(this.#home) && schema instanceof z.ZodURL;
    return { type: 'text', text, href: isOurPage ? text : undefined };
  }

  #list(rows: Declared[], ids: Ids, inLongList: boolean): Shown {
    const isLong = rows.length > MAX_ROWS_WITH_ALL_LINKS;
    const items = rows.map((row) => this.#value(row, ids, isLong || inLongList));
    const kinds = new Set(rows.map(({ meta }) => meta.record));
    const [kind] = kinds.size === 1 ? kinds : [];
    const steps = kind && isLong && !this.#brief ? nextSteps(this.#ctx, kind, { [kind]: '' }) : [];
    const leftOut = steps.some(({ action }) => action.readOnly) ? steps.filter(({ action }) => !action.readOnly) : [];
    return {
      type: 'list',
      items,
      links: leftOut.map(({ action }) => ({ text: action.title, href: actionPath(action) })),
    };
  }

  #record(declared: Declared, fields: Fields, outer: Ids, inLongList: boolean): ShownRecord {
    const { kind } = declared;
    const row = declared.value as Row;
    const ids = withDay(outer, row);
    for (const [, { meta, value }] of fields) if (meta.of && typeof value === 'number') ids[meta.of] = String(value);
    const isKnown = kind !== undefined && row.id !== undefined;
    if (isKnown) ids[kind] = String(row.id);
    const [page] = isKnown ? nextSteps(this.#ctx, kind, ids, ({ readOnly }) => readOnly) : [];
    const name = titleOf(row);
    const inTitle = name ? ['emoji', name === row.title ? 'title' : 'name'] : [];
    const isShort = this.#brief || (inLongList && page !== undefined);
    // A title already opens the record's page.
    const isLinked = (action: Action): boolean =>
      !(action === this.#action && action.readOnly) && (action === page?.action ? !name : !isShort);
    const links = isKnown
      ? nextSteps(this.#ctx, kind, ids, (action) => isLinked(action) && stillApplies(action, kind, row))
      : [];
    return {
      type: 'record',
      title: name && [row.emoji, name].filter(Boolean).join(' '),
      href: page?.action === this.#action ? undefined : page?.href,
      facts: this.#facts(
        fields.filter(([field]) => !inTitle.includes(field)),
        ids,
        inLongList,
      ),
      links: [...links, ...this.followUps(row)],
    };
  }
}

/** The engine's own records say whether anything is left to do with them. */
function stillApplies(action: Action, kind: string, row: Row): boolean {
  if (action.readOnly) return true;
  if (kind === 'activity') return row.undoable === true && !row.undone;
  return kind !== 'approval' || row.status === 'pending';
}
