import { quote } from '../../lib/text/wording.ts';
import type { Action } from '../action.ts';
import type { Context } from '../context.ts';
import type { Feature } from '../feature.ts';
import { Refusal } from '../refusal.ts';
import type { Registry } from '../registry.ts';
import { type Actor, hasRole, type Role } from './actor.ts';

type DenialReason = 'scope' | 'role' | 'aiOnly' | 'featureOff' | 'switchedOff';

export function hasScope({ connection }: Actor, scope: string): boolean {
  return !connection?.scopes || connection.scopes.includes(scope);
}

function featureDenialReason({ room, member }: Actor, feature: Feature): DenialReason | undefined {
  if (!feature.optional) return undefined;
  if (member.aiOnly && !feature.shared) return 'aiOnly';
  return room.features.includes(feature.name) ? undefined : 'featureOff';
}

/** Whether the feature is on for this actor, with the scope to read it. */
export function mayRead(actor: Actor, feature: Feature): boolean {
  return hasScope(actor, feature.readScope) && !featureDenialReason(actor, feature);
}

export function minimumRole({ connection }: Actor, { role, personRole = role }: Action): Role {
  return connection ? role : personRole;
}

/** What keeps this actor from ever calling the action, if anything. */
export function denialReason(registry: Registry, actor: Actor, action: Action): DenialReason | undefined {
  if (!hasScope(actor, action.scope)) return 'scope';
  if (!hasRole(actor.member, minimumRole(actor, action))) return 'role';
  if (actor.connection?.disabledActions.includes(action.name)) return 'switchedOff';
  return featureDenialReason(actor, registry.featureOf(action));
}

export function permittedActions(registry: Registry, actor: Actor): Action[] {
  return registry.actions.filter((action) => !denialReason(registry, actor, action));
}

export function authorize(ctx: Context, action: Action): void {
  const found = denialReason(ctx.registry, ctx, action);
  if (found) throw refusalFor(ctx, action, found);
}

/** For a role that depends on the input. `doing` completes "Only an admin can…". An undo will need it too. */
export function requireRole(ctx: Context, role: Role, doing: string): void {
  if (!hasRole(ctx.member, role)) throw missingRole(ctx, role, doing);
  if (!hasRole(ctx.trace, role)) ctx.trace.role = role;
}

function missingRole({ member }: Actor, role: Role, doing: string, hint?: string): Refusal {
  const only = `Only ${role === 'admin' ? 'an admin' : 'a member'} can ${doing}, and ${member.name} is a ${member.role}.`;
  return new Refusal('missing_role', `${only} An admin can change roles under Settings → People.`, hint);
}

function refusalFor(ctx: Context, action: Action, found: DenialReason): Refusal {
  const { title } = ctx.registry.featureOf(action);
  const agents = `Settings → AI agents (${ctx.origin}/settings/agents)`;
  switch (found) {
    case 'scope': {
      const role = hasRole(ctx.member, action.role) ? '' : ` It also needs the role ${action.role}.`;
      const needs = `${action.name} needs the scope ${action.scope}, which this connection lacks.${role}`;
      const remedy =
        ctx.connection?.kind === 'ai_session'
          ? `Someone else chose this PIN. Sign in again once ${ctx.member.name} has picked their own.`
          : `${ctx.member.name} can grant it under ${agents}.`;
      return new Refusal(
        'missing_scope',
        `This connection has no permission for ${quote(action.title)}.`,
        `${needs} ${remedy}`,
      );
    }
    case 'role':
      return missingRole(ctx, minimumRole(ctx, action), 'do that', `${action.name} needs the role ${action.role}.`);
    case 'aiOnly':
      return new Refusal(
        'missing_role',
        `${title} are private, and an AI-only member has none.`,
        'Connect as a person.',
      );
    case 'featureOff':
      return new Refusal(
        'action_disabled',
        `This room has switched off ${title}. An admin can switch it on under Settings → Room.`,
      );
    case 'switchedOff':
      return new Refusal(
        'action_disabled',
        `${ctx.member.name} has switched off ${quote(action.title)} for agents.`,
        `They can switch ${action.name} on under ${agents}.`,
      );
  }
}

/** What this actor cannot call and why, in a sentence; empty if nothing is withheld. */
export function describeWithheld(ctx: Context): string {
  const reasons = new Map<string, Set<string>>();
  const add = (reason: string, name: string): unknown =>
    reasons.set(reason, (reasons.get(reason) ?? new Set()).add(name));
  for (const action of ctx.registry.actions) {
    const found = denialReason(ctx.registry, ctx, action);
    if (found === 'scope') add('scopes missing', action.scope);
    else if (found === 'role') add('actions for the role', action.role);
    else if (found === 'switchedOff') add('actions switched off', action.name);
    else if (found) add('features off', ctx.registry.featureOf(action).name);
  }
  if (reasons.size === 0) return '';
  const parts = [...reasons].map(([reason, names]) => `${reason}: ${[...names].join(', ')}`);
  return `Withheld (${parts.join('; ')}). A person can grant more at ${ctx.origin}/settings/agents.`;
}
