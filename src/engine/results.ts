import { z } from 'zod';
import { memoize } from '../lib/memoize.ts';
import { isObject } from './input/normalise.ts';
import type { Registry } from './registry.ts';

/** What `.meta()` can say of a part of an action's result. */
export interface ResultMeta {
  /** The kind of record that this object is. */
  record?: string;
  /** For an object that can be any of several kinds of record, its field that names the kind. */
  recordIn?: string;
  /** The kind of record whose id this is. */
  of?: string;
  /** The input field that takes this value to give the next page. */
  continues?: string;
  /** See `anyResult`. */
  anyResult?: true;
}

/** The result of another action, which the reply passes on. */
export const anyResult = z.record(z.string(), z.unknown()).meta({ anyResult: true });

interface Unwrapped {
  schema: z.ZodType;
  meta: ResultMeta;
  /** What a value can be one of. */
  options?: z.ZodType[] | 'any result';
}

const unwrapped: (declared: z.ZodType) => Unwrapped = memoize((schema: z.ZodType): Unwrapped => {
  const meta = { ...schema.meta() } as ResultMeta;
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodDefault) {
    const inner = unwrapped(schema.unwrap() as z.ZodType);
    return { ...inner, meta: { ...inner.meta, ...meta } };
  }
  const options = schema instanceof z.ZodUnion ? (schema.options as z.ZodType[]) : undefined;
  return { schema, meta, options: meta.anyResult ? 'any result' : options };
});

const NO_META: ResultMeta = {};

/** A value in a result, with what its action declares of it. */
export class Declared<Value = unknown> {
  readonly value: Value;
  /** Without `optional` and its like, and narrowed to the option of a union that the value is. */
  readonly schema: z.ZodType | undefined;
  readonly meta: ResultMeta = NO_META;
  readonly #registry: Registry;

  constructor(registry: Registry, declared: z.core.$ZodType | undefined, value: Value) {
    this.#registry = registry;
    this.value = value;
    for (let next = declared as z.ZodType | undefined; next; ) {
      const { schema, meta, options } = unwrapped(next);
      this.meta = this.schema ? { ...meta, ...this.meta } : meta;
      this.schema = schema;
      next = options && this.#option(options);
    }
  }

  /** The kind of record that it is, if any. */
  get kind(): string | undefined {
    const { record, recordIn } = this.meta;
    return recordIn && isObject(this.value) ? String(this.value[recordIn]) : record;
  }

  /** An object's fields that have a value. */
  fields(): [name: string, field: Declared][] {
    const { schema, value } = this;
    const shape = schema instanceof z.ZodObject ? schema.shape : {};
    const rest = schema instanceof z.ZodRecord ? schema.valueType : undefined;
    const fields: [string, Declared][] = [];
    for (const name in isObject(value) ? value : {}) {
      const inner: unknown = value[name as keyof Value];
      if (inner !== undefined)
        fields.push([name, new Declared(this.#registry, Object.hasOwn(shape, name) ? shape[name] : rest, inner)]);
    }
    return fields;
  }

  items(): Declared[] {
    const element = this.schema instanceof z.ZodArray ? this.schema.element : undefined;
    return Array.isArray(this.value) ? this.value.map((item) => new Declared(this.#registry, element, item)) : [];
  }

  #option(options: z.ZodType[] | 'any result'): z.ZodType | undefined {
    const all =
      options === 'any result' ? this.#registry.actions.flatMap((one) => (one.readOnly ? [] : one.result)) : options;
    return all.find((option) => option.safeParse(this.value).success);
  }
}
