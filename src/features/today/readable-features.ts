import { z } from 'zod';
import { mayRead } from '../../engine/access/permissions.ts';
import type { Context } from '../../engine/context.ts';
import type { Feature } from '../../engine/feature.ts';

/** Whether the actor gets this feature's part of whatever spans the features. */
export function isReadable(ctx: Context, feature: Feature): boolean {
  return mayRead(ctx, feature) && !(feature.shared && ctx.member.role === 'guest');
}

export function readableFeatures(ctx: Context): Feature[] {
  return ctx.registry.features.filter((feature) => isReadable(ctx, feature));
}

export const leftOutSchema = z
  .array(z.string())
  .optional()
  .describe('Features that are switched off, or that this connection or its member may not read');

export function leftOut(ctx: Context): string[] | undefined {
  const names = ctx.registry.features.flatMap((one) => (one.optional && !isReadable(ctx, one) ? one.name : []));
  return names.length > 0 ? names : undefined;
}
