import { type Field, fieldOf } from '../../engine/input/field-schema.ts';
import type { Registry } from '../../engine/registry.ts';
import { memoize } from '../../lib/memoize.ts';
import { identifier } from '../../lib/text/folding.ts';
import type { FormValues } from '../../web/http/body.ts';

function namesIn({ properties = {}, items }: Field, kinds: Field['kind'][]): string[] {
  if (items) return namesIn(items, kinds);
  return Object.entries(properties).flatMap(([name, inner]) =>
    kinds.includes(inner.kind) ? [identifier(name)] : namesIn(inner, kinds),
  );
}

const namesByKind = memoize(({ actions }: Registry) => {
  const named = (...kinds: Field['kind'][]): Set<string> =>
    new Set(actions.flatMap((action) => namesIn(fieldOf(action.input), kinds)));
  return { secret: named('secret'), text: named('line', 'text') };
}, 1);

/**
 * The values that may be shown again. Any field but free text may be meant as JSON, as a batch call's input is, and
 * so hold any action's secret. It is not parsed, since broken JSON is just what comes back in a form.
 */
export function withoutSecrets(registry: Registry, values: FormValues): FormValues {
  const names = namesByKind(registry);
  return Object.fromEntries(
    Object.entries(values).filter(([name, value]) => {
      const path = name.split('.').map(identifier);
      const keys = names.text.has(path.at(-1) ?? '') ? [] : [value].flat().flatMap(keysIn);
      return ![...path, ...keys].some((key) => names.secret.has(key));
    }),
  );
}

function keysIn(text: string): string[] {
  return Array.from(text.matchAll(/\b(\w{1,30})[\\"'”\s]{0,9}[:=]/g), ([, key = '']) => identifier(key));
}
