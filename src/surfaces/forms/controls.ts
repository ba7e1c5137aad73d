import type { Control, Option } from '../../../views/forms/action-form.tsx';
import type { Field } from '../../engine/input/field.ts';
import type { Moment } from '../../engine/input/formats.ts';
import { isObject, unwrap } from '../../engine/input/normalise.ts';
import { readScalar } from '../../engine/input/scalars.ts';
import type { Problem } from '../../engine/refusal.ts';
import { identifier } from '../../engine/text.ts';
import { formatOf, hintOf } from './hints.ts';
import type { Known } from './known.ts';
import { plainText } from './show-result.ts';

const BLANK_ROWS = { optional: 2, required: 3 };
const MORE_ROWS = 10;
const MOST_ROWS = 200;
const YES_OR_NO = [
  { value: 'true', label: 'yes' },
  { value: 'false', label: 'no' },
];

/** What all the controls of one form share. */
export interface Filling {
  moment: Moment;
  choices: Known['choices'];
  problems: Problem[];
  /** How many rows the request had in each list, blank ones too. */
  rows: Map<string, number>;
  /** The kinds of record whose choices a list has already offered. */
  offered: Set<string>;
  /** This form's address, with one more field in it. */
  addressWith(name: string): string;
}

/** One field's place in a form. */
export interface Slot {
  name: string;
  typed: unknown;
  /** Set where the form states current values. */
  current?: { value: unknown };
  required: boolean;
  /** Inside something optional, where even a required field may stay blank. */
  mayBeBlank: boolean;
  /** In a list's later row, which does not repeat the descriptions. */
  repeated: boolean;
}

/** A field's value under any of its spellings. */
export function valueIn(typed: unknown, name: string): unknown {
  const fields = unwrap(typed);
  if (!isObject(fields)) return undefined;
  const wanted = identifier(name);
  return Object.entries(fields).find(([key]) => identifier(key) === wanted)?.[1];
}

export function controlsOf({ properties = {}, required = [] }: Field, slot: Slot, filling: Filling): Control[] {
  const record = slot.current?.value;
  return Object.entries(properties).map(([name, field]) => {
    const isRequired = required.includes(name);
    const inner: Slot = {
      name: slot.name ? `${slot.name}.${name}` : name,
      typed: valueIn(slot.typed, name),
      current: isObject(record) && !isRequired && record[name] !== undefined ? { value: record[name] } : undefined,
      required: isRequired,
      mayBeBlank: slot.mayBeBlank || !isRequired,
      repeated: slot.repeated,
    };
    return controlOf(field, inner, filling);
  });
}

function controlOf(field: Field, slot: Slot, filling: Filling): Control {
  const { name, typed, required } = slot;
  const isGroup = Boolean(field.properties ?? field.items?.properties);
  const labelled = (format?: string): Pick<Control, 'name' | 'hint' | 'required' | 'current' | 'error'> => ({
    name,
    hint: hintOf(field, { required, format, described: !slot.repeated }),
    required: !slot.mayBeBlank,
    current: slot.current && !field.properties ? plainText(slot.current.value) : undefined,
    error: filling.problems
      .filter(({ field: at }) => at === name || (!isGroup && at.startsWith(`${name}.`)))
      .map(({ message }) => message)
      .join(' '),
  });
  if (field.properties) return { ...labelled(), type: 'group', controls: controlsOf(field, slot, filling) };
  if (isGroup) return { ...labelled('leave spare rows blank'), type: 'group', ...rowsOf(field, slot, filling) };

  const given = field.items ? itemsOf(field.items, typed) : typed === undefined ? [] : [textOf(typed)];
  const options = optionsOf(field, filling);
  if (options) {
    const meant = given.map((text) => String(readScalar(field.items ?? field, text, filling.moment) ?? text));
    return { ...labelled(), type: field.items ? 'checkboxes' : 'select', options: withChosen(options, meant) };
  }
  const hasLines = field.items ? field.items.type === 'string' && !field.items.enum : field.type === 'object';
  const type = field.kind === 'secret' ? 'secret' : hasLines || field.kind === 'text' ? 'text' : 'line';
  return { ...labelled(formatOf(field)), type, value: given.join(hasLines ? '\n' : ', ') };
}

function rowsOf(field: Field, slot: Slot, filling: Filling): { controls: Control[]; moreRows?: string } {
  const item = field.items as Field;
  const given = [unwrap(slot.typed) ?? []].flat();
  const most = Math.min(field.maxItems ?? MOST_ROWS, MOST_ROWS);
  const blank = BLANK_ROWS[slot.required ? 'required' : 'optional'];
  const length = Math.min(most, Math.max(blank, given.length, filling.rows.get(slot.name) ?? 0));
  const controls = Array.from({ length }, (_, index) => {
    const row = { name: `${slot.name}.${index}`, typed: given[index], required: false, mayBeBlank: true };
    return controlOf(item, { ...row, repeated: slot.repeated || index > 0 }, filling);
  });
  const last = `${slot.name}.${Math.min(most, length + MORE_ROWS) - 1}.${Object.keys(item.properties ?? {})[0]}`;
  return { controls, moreRows: length < most ? filling.addressWith(last) : undefined };
}

/** Options have ids as their values, since a name could be another record's id. */
function optionsOf(field: Field, { choices, offered }: Filling): Omit<Option, 'chosen'>[] | undefined {
  if (field.type === 'boolean') return YES_OR_NO;
  if (field.enum) return field.enum.map((value) => ({ value, label: value }));
  const { of, type } = field.items ?? field;
  if (!of || (field.items && (type !== 'integer' || offered.has(of)))) return undefined;
  if (field.items) offered.add(of);
  return choices[of]?.map(({ id, name }) => ({ value: String(id), label: name }));
}

/** What was typed stays chosen even if it is no option, so that an error can point at it. */
function withChosen(options: Omit<Option, 'chosen'>[], meant: string[]): Option[] {
  const others = new Set(meant.slice(0, MOST_ROWS));
  const marked = options.map((option) => ({ ...option, chosen: others.delete(option.value) }));
  return [...marked, ...[...others].map((value) => ({ value, label: value, chosen: true }))];
}

function itemsOf(item: Field, typed: unknown): string[] {
  const texts = [unwrap(typed) ?? []].flat().map(textOf);
  return item.type === 'integer' ? texts.flatMap((text) => text.split(',').map((part) => part.trim())) : texts;
}

function textOf(typed: unknown): string {
  return typeof typed === 'string' ? typed : JSON.stringify(typed);
}
