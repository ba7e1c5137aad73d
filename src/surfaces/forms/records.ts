import type { Link } from '../../../views/forms/layout.tsx';
import { denialReason, mayRead } from '../../engine/access/permissions.ts';
import type { Action } from '../../engine/action.ts';
import type { Context } from '../../engine/context.ts';
import type { RecordKind } from '../../engine/feature.ts';
import { type Field, fieldOf } from '../../engine/input/field-schema.ts';
import type { Registry } from '../../engine/registry.ts';
import { memoize } from '../../lib/memoize.ts';
import { actionPath } from './visit.ts';

/** A field that names the one record that an action is about. */
interface IdField {
  path: string;
  of: string;
}

/** The ids that a place in a result knows, by kind of record. */
export type Ids = Record<string, string>;

/** Among the ids, the day that this part of the result is about. */
export const DAY = 'day';

/** Among the ids, the occurrence of a series that it is about. Without it, a change would be to the whole series. */
export const OCCURRENCE = 'occurrence';

export interface NextStep extends Link {
  action: Action;
}

/** A required list of objects counts by its first row. Where nothing is required, the record is named first. */
export function idFields({ properties = {}, required = [] }: Field, prefix = ''): IdField[] {
  const names = required.length === 0 && !prefix ? Object.keys(properties).slice(0, 1) : required;
  return names.flatMap((name) => {
    const field = properties[name] as Field;
    if (field.of) return [{ path: prefix + name, of: field.of }];
    return field.items ? idFields(field.items, `${prefix}${name}.0.`) : idFields(field, `${prefix}${name}.`);
  });
}

/** The field for the day that an action is about. In an update, a date is one more thing to change. */
function dayField({ properties = {}, required = [], update }: Field): IdField[] {
  if (properties[OCCURRENCE]) return [{ path: OCCURRENCE, of: OCCURRENCE }];
  if (update) return [];
  if (properties.date?.kind === 'date') return [{ path: 'date', of: DAY }];
  return required
    .filter((name) => properties[name]?.items?.properties?.date)
    .map((name) => ({ path: `${name}.0.date`, of: DAY }));
}

/** How to read or choose a kind of record, if its feature is open to this agent. */
export function readableKind(ctx: Context, kind: string): RecordKind | undefined {
  const feature = ctx.registry.features.find(({ records = {} }) => Object.hasOwn(records, kind));
  return feature && mayRead(ctx, feature) ? feature.records?.[kind] : undefined;
}

interface Taker {
  action: Action;
  /** The ids that it needs, and the day that it can take. */
  needs: IdField[];
  takes: IdField[];
}

/** By kind of record, the actions that take one. */
const takersIn = memoize(({ actions }: Registry) => {
  const takers = actions.map((action): Taker => {
    const needs = idFields(fieldOf(action.input));
    return { action, needs, takes: [...needs, ...dayField(fieldOf(action.input))] };
  });
  return memoize((kind) => takers.filter(({ needs }) => needs.some(({ of }) => of === kind)));
}, 1);

/** For a record, the permitted actions that take it and need no id but those known. */
export function nextSteps(ctx: Context, kind: string, ids: Ids, isWanted = (_action: Action) => true): NextStep[] {
  const steps: NextStep[] = [];
  for (const { action, needs, takes } of takersIn(ctx.registry)(kind)) {
    if (!isWanted(action) || !needs.every(({ of }) => of in ids) || denialReason(ctx.registry, ctx, action)) continue;
    const values: Ids = {};
    for (const { path, of } of takes) if (of in ids) values[path] = ids[of] as string;
    steps.push({ action, text: action.title, href: actionPath(action, values) });
  }
  return steps;
}
