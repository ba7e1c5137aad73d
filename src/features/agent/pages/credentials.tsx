import { z } from 'zod';
import { AiPinMadePage, NewAiPinPage } from '../../../../views/agent/ai-pin-pages.tsx';
import { KeyMadePage, NewKeyPage } from '../../../../views/agent/key-pages.tsx';
import { createKey, keyFields } from '../../../auth/keys.ts';
import { createAiPin } from '../../../auth/pins.ts';
import { connectionSnippets } from '../../../domain/snippets.ts';
import { DEFAULT_RATE } from '../../../engine/access/limits.ts';
import { write } from '../../../engine/changes/change.ts';
import type { Context } from '../../../engine/context.ts';
import { PRESETS } from '../../../engine/feature.ts';
import { name } from '../../../engine/input/fields.ts';
import { invalidField } from '../../../engine/refusal.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import { AI_HOME } from '../../../web/pages/render.tsx';
import { ignoreResubmit } from '../../../web/pages/resubmit.ts';
import { accessFields, expiryOf, knownScopes, scopeGroups } from './connection-form.ts';

const aiPinForm = z.strictObject({ name });
const keyForm = z.strictObject({
  ...keyFields,
  ...accessFields,
  preset: z.enum(PRESETS).default('read-only'),
  without: z.array(name).default([]),
});

/** The preset's scopes, less the features left out, with those ticked one by one. */
function chosenScopes(ctx: Context, { preset, without, scopes }: z.output<typeof keyForm>): string[] {
  const optional = ctx.registry.features.filter((feature) => feature.optional);
  if (without.some((left) => !optional.some((feature) => feature.name === left)))
    throw invalidField('without', 'Leave out only features that the form offers.');
  const allowed = ctx.registry.presetScopes('full', without);
  const clash = knownScopes(ctx, scopes).find((scope) => !allowed.includes(scope));
  if (clash) throw invalidField('without', 'Something is ticked in a feature that is left out. Untick one of them.');
  return [...ctx.registry.presetScopes(preset, without), ...scopes];
}

/** A new secret is shown in the answer to its form. A redirect would have to keep it somewhere. */
export function credentialPages(pages: Pages): void {
  pages.show('/settings/agents/new-key', ({ ctx }) => <NewKeyPage groups={scopeGroups(ctx)} rate={DEFAULT_RATE} />);

  pages.post(
    '/settings/agents/new-key',
    ignoreResubmit('/settings/agents', async (visit) => {
      await visit.confirmPin();
      const form = visit.form(keyForm);
      const { name: keyName, autonomy, autoApprove, rate } = form;
      const { key } = await write(visit.ctx, (ctx) =>
        createKey(ctx, ctx.member.id, {
          name: keyName,
          autonomy,
          autoApprove,
          rate,
          scopes: chosenScopes(ctx, form),
          expiresAt: expiryOf(ctx, form.expiresInDays),
        }),
      );
      return <KeyMadePage name={keyName} secret={key} snippets={connectionSnippets(visit.ctx.origin, key)} />;
    }),
  );

  pages.show('/settings/agents/new-ai-pin', () => <NewAiPinPage />);

  pages.post(
    '/settings/agents/new-ai-pin',
    ignoreResubmit('/settings/agents', async (visit) => {
      const { ctx } = visit;
      await visit.confirmPin();
      const form = visit.form(aiPinForm);
      const pin = await createAiPin(ctx, form.name);
      return <AiPinMadePage name={form.name} pin={pin} code={ctx.room.code} address={ctx.origin + AI_HOME} />;
    }),
  );
}
