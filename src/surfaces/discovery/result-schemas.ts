import { z } from 'zod';
import type { Action } from '../../engine/action.ts';
import type { Registry } from '../../engine/registry.ts';
import type { ResultMeta } from '../../engine/results.ts';
import { memoize } from '../../lib/memoize.ts';

type Schema = z.core.JSONSchema.JSONSchema;

interface ResultSchemas {
  /** By action name. */
  results: Record<string, Schema>;
  /** The records that results refer to, by component name. */
  records: Record<string, Schema>;
}

export function reference(component: string): Schema {
  return { $ref: `#/components/schemas/${component}` };
}

const pascalCase = (name: string): string => name.replace(/(?:^|_)(.)/g, (_all, first: string) => first.toUpperCase());

function describe({ description, of, continues }: Schema & ResultMeta): string | undefined {
  if (continues) return `Give it as \`${continues}\` for the next page. Absent on the last.`;
  return description ?? (of && `Names one ${of}.`);
}

/**
 * Keeps the standard keywords that give a shape, and passes each record to `share`. Objects stay open, so that a
 * generated client accepts a field that a later version adds.
 */
function standardise(node: Schema & ResultMeta, share: (kind: string, schema: Schema) => Schema): Schema {
  const inner = (schema: unknown): Schema | undefined =>
    typeof schema === 'object' ? standardise(schema as Schema, share) : undefined;
  const shape = {
    type: node.type,
    format: node.format,
    enum: node.enum,
    const: node.const,
    properties:
      node.properties && Object.fromEntries(Object.entries(node.properties).map(([name, one]) => [name, inner(one)])),
    required: node.required,
    additionalProperties: inner(node.additionalProperties),
    prefixItems: node.prefixItems?.map(inner),
    items: inner(node.items),
    anyOf: (node.anyOf ?? node.oneOf)?.map(inner),
    allOf: node.allOf?.map(inner),
  } as Schema;
  return { ...(node.record ? share(node.record, shape) : shape), description: describe(node) };
}

function build({ actions }: Registry): ResultSchemas {
  const names = new Map<string, string>();
  const records: Record<string, Schema> = {};
  const resultOf = ({ name: action, result }: Action): Schema =>
    standardise(z.toJSONSchema(result), (kind, schema) => {
      const key = kind + JSON.stringify(schema);
      let name = names.get(key);
      if (!name) {
        // A kind can have several shapes, such as a brief one for lists. Later ones are named for their first action.
        const base = pascalCase(kind) in records ? pascalCase(`${action}_${kind}`) : pascalCase(kind);
        name = base in records ? base + names.size : base;
        names.set(key, name);
        records[name] = schema;
      }
      return reference(name);
    });
  // Changes go first: they answer with whole records, which should have the plain names.
  const ordered = actions.toSorted((a, b) => Number(a.readOnly) - Number(b.readOnly));
  return { results: Object.fromEntries(ordered.map((action) => [action.name, resultOf(action)])), records };
}

/** Every action's result as JSON Schema, for OpenAPI. */
export const resultSchemasOf = memoize(build);
