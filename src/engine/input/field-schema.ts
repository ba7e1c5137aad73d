import { z } from 'zod';
import { memoize } from '../../lib/memoize.ts';

/** `line`, `text` and `secret` are free text, which is never reinterpreted. The others are read by `formats.ts`. */
export type Kind =
  'line' | 'text' | 'secret' | 'date' | 'dateOrNone' | 'month' | 'time' | 'moment' | 'zone' | 'todayZone' | 'emoji';

/** One node of an action's input: its JSON Schema, with what `fields.ts` adds. */
export interface Field {
  type: 'object' | 'array' | 'string' | 'integer' | 'number' | 'boolean';
  description?: string;
  /** What people call it. A name of one word is its own label. */
  label?: string;
  enum?: string[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  items?: Field;
  /** Absent from an object that takes any fields. */
  properties?: Record<string, Field>;
  required?: string[];
  kind?: Kind;
  /** The kind of record that it names: by id if it is an integer, by id or name if it is a string. */
  of?: string;
  /** What a number measures, which decides how it may be written. */
  unit?: 'money' | 'minutes' | 'degrees';
  /** Marks a day or moment that is meant to lie ahead. One in the past is taken, with a warning. */
  ahead?: true;
  /** Marks the text of a whole file, which the action checks itself, line by line. */
  verbatim?: true;
  /** Marks text in which the first line's indent means something. */
  indented?: true;
  /** Marks an object whose optional fields are the things to change. */
  update?: true;
}

const MAX_SCHEMAS = 1000;

export const fieldOf = memoize(
  (schema: z.ZodType) =>
    z.toJSONSchema(schema, {
      io: 'input',
      override({ jsonSchema }) {
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
        if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      },
    }) as Field,
  MAX_SCHEMAS,
);

export function isFreeText({ kind }: Field): boolean {
  return kind === 'line' || kind === 'text' || kind === 'secret';
}
