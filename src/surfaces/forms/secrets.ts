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
  const isSecret = (name: string): boolean => names.has(identifier(name));
  return Object.fromEntries(
    Object.entries(values).filter(
      ([name, value]) => ![...name.split('.'), ...[value].flat().flatMap(keysIn)].some(isSecret),
    ),
  );
}

/** The keys in what is meant as JSON. It is not parsed, since broken JSON is just what comes back in a form. */
function keysIn(text: string): string[] {
  return /^[\s[]*\{/.test(text)
    ? Array.from(text.matchAll(/\b(\w{1,30})[\\"'”\s]{0,9}[:=]/g), ([, key]) => key as string)
    : [];
}
