import type { Context } from '../../engine/context.ts';
import { mayRead } from '../../engine/permissions.ts';
import { isoInstant } from '../../engine/time.ts';

/** Everything that the member can see, under each feature's name. */
export function accountExport(ctx: Context): object {
  const readable = ctx.registry.features.filter((feature) => mayRead(ctx, feature));
  return {
    exportedAt: isoInstant(ctx.now),
    member: ctx.member,
    ...Object.fromEntries(readable.map((feature) => [feature.name, feature.export?.(ctx)])),
  };
}
