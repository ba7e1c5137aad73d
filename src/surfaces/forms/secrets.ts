import { type Field, fieldOf } from '../../engine/input/field.ts';
import type { Registry } from '../../engine/registry.ts';
import { identifier } from '../../engine/text.ts';
import type { FormValues } from '../../web/body.ts';

const secretNames = new WeakMap<Registry, Set<string>>();

function secretsIn({ properties = {}, items }: Field): string[] {
  const own = Object.entries(properties).flatMap(([name, inner]) =>
    inner.kind === 'secret' ? [identifier(name)] : secretsIn(inner),
  );
  return items ? secretsIn(items) : own;
}

/** The values that may be shown again. JSON text, such as a batch call's input, can hold any action's secret. */
export function withoutSecrets(registry: Registry, values: FormValues): FormValues {
  const names =
    secretNames.get(registry) ?? new Set(registry.actions.flatMap((action) => secretsIn(fieldOf(action.input))));
  secretNames.set(registry, names);
  const mentionsOne = (text: string): boolean => text.split(/[^\w-]+/).some((word) => names.has(identifier(word)));
  return Object.fromEntries(
    Object.entries(values).filter(
      ([name, value]) =>
        !mentionsOne(name) && ![value].flat().some((text) => /^\s*[[{]/.test(text) && mentionsOne(text)),
    ),
  );
}
