import { setImmediate } from 'node:timers/promises';
import { isGeneratorObject } from 'node:util/types';
import type { Context } from '../../engine/context.ts';
import { mayRead } from '../../engine/permissions.ts';
import { isoInstant } from '../../engine/time.ts';

/** JSON of everything that the member can see, under each feature's name. Other requests get a turn between its parts. */
export async function* accountExport(ctx: Context): AsyncGenerator<string> {
  yield `{"exportedAt": "${isoInstant(ctx.now)}",\n"member": ${JSON.stringify(ctx.member)}`;
  for (const feature of ctx.registry.features) {
    if (!feature.export || !mayRead(ctx, feature)) continue;
    yield `,\n"${feature.name}": {`;
    const fields = Object.entries(feature.export(ctx)).filter(([, value]) => value !== undefined);
    for (const [index, [name, value]] of fields.entries()) {
      await setImmediate();
      yield `${index > 0 ? ',' : ''}\n"${name}": `;
      if (isGeneratorObject(value)) yield* listInParts(value as Generator<unknown[]>);
      else yield JSON.stringify(value, null, 1);
    }
    yield '}';
  }
  yield '}\n';
}

async function* listInParts(parts: Generator<unknown[]>): AsyncGenerator<string> {
  let separator = '';
  yield '[';
  for (const part of parts) {
    yield separator + JSON.stringify(part, null, 1).slice(1, -1);
    separator = ',';
    await setImmediate();
  }
  yield ']';
}
