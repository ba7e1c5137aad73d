import type { Control } from '../../../views/forms/action-form.tsx';
import type { Field } from '../../engine/input/field-schema.ts';
import type { ZonedNow } from '../../engine/input/formats.ts';
import { isObject, unwrap } from '../../engine/input/normalise.ts';
import type { Problem } from '../../engine/refusal.ts';
import { identifier } from '../../lib/text/folding.ts';
import { formatOf, hintOf } from './labels.ts';
import { optionsFor } from './options.ts';
import type { Prefill } from './prefill.ts';
import { plainText } from './result-view.ts';

const BLANK_ROWS = { optional: 2, required: 6 };
/** Wide rows are fewer, to keep the page small. */
const MAX_BLANK_CONTROLS = 45;
const MORE_ROWS = 10;
const MAX_ROWS = 200;

/** What all the controls of one form share. */
export interface FormState {
  moment: ZonedNow;
  choices: Prefill['choices'];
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

export function controlsOf({ properties = {}, required = [] }: Field, slot: Slot, state: FormState): Control[] {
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
    return controlOf(field, inner, state);
  });
}

function controlOf(field: Field, slot: Slot, state: FormState): Control {
  const { name, typed } = slot;
  const isGroup = Boolean(field.properties ?? field.items?.properties);
  const labelled = (format?: string): Pick<Control, 'name' | 'hint' | 'required' | 'current' | 'error'> => ({
    name,
    hint: hintOf(field, { required: !slot.mayBeBlank, format, described: !slot.repeated }),
    required: !slot.mayBeBlank,
    current: slot.current && !field.properties ? plainText(slot.current.value) : undefined,
    error: state.problems
      .filter(({ field: at }) => at === name || (!isGroup && at.startsWith(`${name}.`)))
      .map(({ message }) => message)
      .join(' '),
  });
  if (field.properties) return { ...labelled(), type: 'group', controls: controlsOf(field, slot, state) };
  if (isGroup) return { ...labelled('leave spare rows blank'), type: 'group', ...rowsOf(field, slot, state) };

  const given = field.items ? itemsOf(field.items, typed) : typed === undefined ? [] : [textOf(typed)];
  const options = optionsFor(field, slot, given, state);
  if (options) return { ...labelled(), type: field.items ? 'checkboxes' : 'select', options };
  const hasLines = field.items ? field.items.type === 'string' && !field.items.enum : field.type === 'object';
  const type = field.kind === 'secret' ? 'secret' : hasLines || field.kind === 'text' ? 'text' : 'line';
  const named = field.items ?? field;
  const names = named.type === 'string' && named.of ? state.choices[named.of]?.map((choice) => choice.name) : undefined;
  return { ...labelled(formatOf(field, names)), type, value: given.join(hasLines ? '\n' : ', ') };
}

function rowsOf(field: Field, slot: Slot, state: FormState): { controls: Control[]; moreRows?: string } {
  const item = field.items as Field;
  const given = [unwrap(slot.typed) ?? []].flat();
  const most = Math.min(field.maxItems ?? MAX_ROWS, MAX_ROWS);
  const fitting = Math.floor(MAX_BLANK_CONTROLS / Object.keys(item.properties ?? {}).length);
  const blank = Math.min(BLANK_ROWS[slot.required ? 'required' : 'optional'], fitting);
  const length = Math.min(most, Math.max(blank, given.length, state.rows.get(slot.name) ?? 0));
  const controls = Array.from({ length }, (_, index) => {
    const row = { name: `${slot.name}.${index}`, typed: given[index], required: false, mayBeBlank: true };
    return controlOf(item, { ...row, repeated: slot.repeated || index > 0 }, state);
  });
  const last = `${slot.name}.${Math.min(most, length + MORE_ROWS) - 1}.${Object.keys(item.properties ?? {})[0]}`;
  return { controls, moreRows: length < most ? state.addressWith(last) : undefined };
}

function itemsOf(item: Field, typed: unknown): string[] {
  const texts = [unwrap(typed) ?? []].flat().map(textOf);
  return item.type === 'integer' ? texts.flatMap((text) => text.split(',').map((part) => part.trim())) : texts;
}

function textOf(typed: unknown): string {
  return typeof typed === 'string' ? typed : JSON.stringify(typed);
}
