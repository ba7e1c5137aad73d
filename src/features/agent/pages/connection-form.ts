import { z } from 'zod';
import type { ScopeGroup } from '../../../../views/agent/connection-fields.tsx';
import { denialReason } from '../../../engine/access/permissions.ts';
import type { Context } from '../../../engine/context.ts';
import { name } from '../../../engine/input/fields.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { quote } from '../../../lib/text/wording.ts';
import { DAY } from '../../../lib/time/durations.ts';

/** What the forms of a new and an existing key have in common, besides `keyFields`. */
export const accessFields = {
  scopes: z.array(name).default([]),
  expiresInDays: z.enum(['never', '1', '7', '30', '90', '365']).optional(),
};

/** Undefined leaves the expiry as it is. */
export function expiryOf(ctx: Context, expiresInDays: string | undefined): number | null | undefined {
  if (expiresInDays === undefined) return undefined;
  return expiresInDays === 'never' ? null : ctx.now + Number(expiresInDays) * DAY;
}

export function knownScopes({ registry }: Context, scopes: string[]): string[] {
  const unknown = scopes.find((scope) => !registry.scopes.some((known) => known.name === scope));
  if (unknown) throw invalidField('scopes', `There is no scope ${quote(unknown)}.`);
  return scopes;
}

/** The scopes worth ticking: those that this person can use, or could with the feature on, and any that the connection holds already. */
export function scopeGroups(ctx: Context, held: string[] = []): ScopeGroup[] {
  const usable = ctx.registry.actions.filter((action) =>
    [undefined, 'featureOff'].includes(denialReason(ctx.registry, ctx, action)),
  );
  const offered = new Set([...usable.map((action) => action.scope), ...held]);
  return ctx.registry.features
    .map(({ name: feature, title, optional, readScope, scopes }) => ({
      feature,
      title,
      optional,
      readScope,
      scopes: scopes.filter((scope) => scope.name !== 'read' && offered.has(scope.name)),
    }))
    .filter((group) => group.scopes.length > 0);
}
