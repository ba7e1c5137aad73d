import { setImmediate } from 'node:timers/promises';
import type { Context } from '../../engine/context.ts';
import { mayRead } from '../../engine/permissions.ts';
import { isoInstant } from '../../engine/time.ts';

/** JSON of everything that the member can see, under each feature's name. Other requests get a turn between features. */
export async function* accountExport(ctx: Context): AsyncGenerator<string> {
  yield `{"exportedAt": "${isoInstant(ctx.now)}",\n"member": ${JSON.stringify(ctx.member)}`;
  for (const feature of ctx.registry.features) {
    if (!feature.export || !mayRead(ctx, feature)) continue;
    await setImmediate();
    yield `,\n"${feature.name}": ${JSON.stringify(feature.export(ctx), null, 1)}`;
  }
  yield '}\n';
}
