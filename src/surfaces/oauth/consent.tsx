import type Provider from 'oidc-provider';
import { type Client, errors, type Interaction, type InteractionResults } from 'oidc-provider';
import type { VNode } from 'preact';
import { z } from 'zod';
import { ConsentPage } from '../../../views/oauth/consent-page.tsx';
import { ReturnPage } from '../../../views/oauth/return-page.tsx';
import { PATHS, SCOPES } from '../../auth/oauth/constants.ts';
import { providerFor } from '../../auth/oauth/providers.ts';
import { createConnection } from '../../engine/access/connections.ts';
import { mayRead } from '../../engine/access/permissions.ts';
import { write } from '../../engine/changes/change.ts';
import type { Context, Services } from '../../engine/context.ts';
import { type Feature, PRESETS } from '../../engine/feature.ts';
import { isLoopback } from '../../lib/hosts.ts';
import type { Visit } from '../../web/pages/visit.ts';
import { requestEnded } from './authorize.ts';

const choices = z.strictObject({
  preset: z.enum(PRESETS).meta({ label: 'What it may do' }),
  features: z.array(z.string()).default([]).meta({ label: 'Where' }),
});

/** An app's request to connect, which the provider has tied to this browser by a cookie. */
interface ConsentRequest {
  provider: Provider;
  interaction: Interaction;
  clientId: string;
  app: string;
}

export async function ask(visit: Visit): Promise<VNode> {
  const request = await consentRequestOf(visit);
  const { uid, params, result } = request.interaction;
  if (result) return returnPage(request, result);
  const { ctx } = visit;
  return (
    <ConsentPage
      action={`${PATHS.consent}/${uid}`}
      app={request.app}
      publisher={URL.parse(request.clientId)?.host}
      returnsTo={destinationOf(String(params.redirect_uri))}
      member={ctx.member.name}
      room={ctx.room.name}
      preset={params.scope === 'read' ? 'read-only' : 'standard'}
      features={offeredFeatures(ctx)}
    />
  );
}

/** The name of the app whose request has this id, while that is open. */
export async function requestingApp(services: Services, origin: string, uid: string): Promise<string | undefined> {
  const provider = await providerFor(services, origin);
  const interaction = await provider.Interaction.find(uid);
  return interaction && (await clientOf(provider, interaction))?.clientName;
}

function clientOf(provider: Provider, { params }: Interaction): Promise<Client | undefined> {
  return provider.Client.find(String(params.client_id)).catch(() => undefined);
}

export function allow(visit: Visit): Promise<VNode> {
  return answer(visit, (request) => grantAccess(visit, request));
}

export function deny(visit: Visit): Promise<VNode> {
  return answer(visit, async () => ({ error: 'access_denied', error_description: 'The person said no.' }));
}

async function consentRequestOf({ site, ctx, req, res, params }: Visit): Promise<ConsentRequest> {
  const provider = await providerFor(site.engine, ctx.origin);
  const interaction = await provider.interactionDetails(req, res).catch((error: unknown) => {
    throw error instanceof errors.SessionNotFound ? requestEnded() : error;
  });
  const client = await clientOf(provider, interaction);
  if (!client || interaction.uid !== params.uid) throw requestEnded();
  return { provider, interaction, clientId: client.clientId, app: client.clientName ?? 'Unnamed app' };
}

/** The first answer stands, so that a form sent twice makes one connection. */
async function answer(visit: Visit, decide: (request: ConsentRequest) => Promise<InteractionResults>): Promise<VNode> {
  const request = await consentRequestOf(visit);
  const result = request.interaction.result ?? (await decide(request));
  await request.provider.interactionResult(visit.req, visit.res, result);
  return returnPage(request, result);
}

async function grantAccess(visit: Visit, { provider, clientId, app }: ConsentRequest): Promise<InteractionResults> {
  await visit.confirmPin();
  const { preset, features } = visit.form(choices);
  const { registry, member, origin } = visit.ctx;
  const leftOut = registry.features.map(({ name }) => name).filter((name) => !features.includes(name));
  const scopes = registry.presetScopes(preset, leftOut);
  const connectionId = await write(visit.ctx, (ctx) =>
    createConnection(ctx, { memberId: member.id, kind: 'oauth', name: app, scopes }),
  );
  const accountId = String(member.id);
  const grant = Object.assign(new provider.Grant({ accountId, clientId }), { jti: String(connectionId) });
  grant.addResourceScope(origin + PATHS.resource, preset === 'read-only' ? 'read' : SCOPES.join(' '));
  return { login: { accountId }, consent: { grantId: await grant.save() } };
}

function returnPage({ app, interaction }: ConsentRequest, result: InteractionResults): VNode {
  return <ReturnPage app={app} allowed={!result.error} href={interaction.returnTo} />;
}

function offeredFeatures(ctx: Context): Feature[] {
  return ctx.registry.features.filter((feature) => feature.optional && mayRead(ctx, feature));
}

/** The part of a redirect URI by which a person can tell who will get the access. */
function destinationOf(uri: string): { name: string; onThisDevice: boolean } {
  const { protocol, host, hostname } = new URL(uri);
  if (!/^https?:$/.test(protocol)) return { name: `${protocol}//${host}`, onThisDevice: true };
  return { name: host, onThisDevice: isLoopback(hostname) };
}
