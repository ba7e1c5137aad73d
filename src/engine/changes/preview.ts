import { hash } from 'node:crypto';
import { z } from 'zod';
import { clip, counted } from '../../lib/text/wording.ts';
import { hasScope } from '../access/permissions.ts';
import type { Context } from '../context.ts';
import type { ReplyPreview } from '../reply.ts';
import { holdsOutsideText } from '../safety/deliver.ts';
import { detailsNeed } from '../safety/redact.ts';
import { type Change, describer, headline, isVisible, withoutKeys } from './describe.ts';
import type { DryRun } from './dry-run.ts';

const THINGS_FOR_AGENTS = 20;
const VALUE_FOR_AGENTS = 200;

const shownValue = z.string().nullable();

/** A preview as a reply holds it. */
export const previewSchema = z.strictObject({
  summary: z.string(),
  changes: z.array(
    z.strictObject({
      thing: z.string(),
      id: z.int(),
      title: z.string(),
      verb: z.enum(['added', 'changed', 'removed']),
      fields: z.array(z.strictObject({ label: z.string(), from: shownValue, to: shownValue })),
    }),
  ),
  more: z.int().optional(),
  cannotUndo: z.string().optional(),
  fromOutside: z.literal(true).optional(),
});

/** A change that was run and rolled back, as a person is shown it: whole, and the riskiest first. */
export interface Preview extends ReplyPreview {
  /** Covers the whole change, also where `changes` has been shortened. */
  fingerprint: string;
  /** The scopes that reading it takes. */
  readScopes: string[];
  /** What a person must give to approve it, as they would to do the same by hand. */
  needs: ('pin' | 'code')[];
}

/** Within the dry run, while what it wrote can still be looked up. */
export function previewOf(ctx: Context, dryRun: DryRun): Preview {
  const { registry } = ctx;
  const { outcome, things, steps, cannotUndo } = dryRun;
  const visible = dryRun.changes.filter(isVisible);
  const describe = describer(ctx, visible);
  const changes = visible.map(describe);
  let added = 0;
  // A new thing's id is provisional: the real run may give it another.
  const stable = changes.map((change) => (change.verb === 'added' ? { ...change, id: --added } : change));
  const readScopes = [
    ...steps.map((step) => registry.featureOf(step).readScope),
    ...things.map(({ table }) => registry.readScopeOf(table)),
  ];
  const would = visible.length > 0 && headline(ctx, visible, describe);
  return {
    summary: outcome.preview ?? (would || `Would change nothing. ${outcome.summary}`),
    changes,
    cannotUndo,
    fromOutside: holdsOutsideText(JSON.stringify(outcome.result)) || undefined,
    fingerprint: hash('sha256', JSON.stringify([stable, things.map(({ audience }) => audience)]), 'base64url'),
    readScopes: [...new Set(readScopes)],
    needs: needsOf(ctx, dryRun),
  };
}

/** The same preview in a person's words and date style, with `limit` of its changes from `offset` on. */
export function previewForPerson(
  person: Context,
  dryRun: DryRun,
  preview: Preview,
  offset = 0,
  limit = THINGS_FOR_AGENTS,
): Preview {
  const visible = dryRun.changes.filter(isVisible);
  const describe = describer(person, visible);
  const changes = visible.slice(offset, offset + limit).map(describe);
  const summary =
    dryRun.outcome.preview ?? (visible.length > 0 ? headline(person, visible, describe) : preview.summary);
  return { ...preview, summary, changes, more: visible.length - changes.length };
}

/** Whatever leaves no image is a secret being set or an erasure. */
function needsOf({ registry }: Context, { things, changes }: DryRun): Preview['needs'] {
  const untracked = changes.flatMap((change) => change.untracked ?? []);
  if (untracked.some(({ thing, verb }) => thing === 'room' && verb === 'removed')) return ['pin', 'code'];
  const widens = things.some(({ rows }) => rows.some((change) => registry.table(change.table).needsPin?.(change)));
  return widens || untracked.length > 0 ? ['pin'] : [];
}

/** The start of each list and text. This is what is stored, since a waiting request gets a new dry run to be shown. */
export function shortened(preview: Preview): Preview {
  const { changes, more = 0 } = preview;
  const brief = (value: string | null): string | null => value && clip(value, VALUE_FOR_AGENTS);
  return {
    ...preview,
    changes: changes.slice(0, THINGS_FOR_AGENTS).map((change) => ({
      ...change,
      fields: change.fields.map((field) => ({ ...field, from: brief(field.from), to: brief(field.to) })),
    })),
    more: more + Math.max(0, changes.length - THINGS_FOR_AGENTS) || undefined,
  };
}

/** An agent knows what it asked for and pays for each token, so it gets a short preview, within its scopes. */
export function previewForAgent(ctx: Context, preview: Preview): ReplyPreview {
  const { summary, changes, more, cannotUndo, fromOutside, readScopes } = shortened(preview);
  const missing = readScopes.filter((scope) => !hasScope(ctx, scope));
  const published = changes.map((change) => ({ ...change, fields: withoutKeys(change.fields) }));
  if (missing.length === 0) return { summary, changes: published, more, cannotUndo, fromOutside };
  return {
    summary: `Would touch ${counted(changes.length + (more ?? 0), 'thing')}. ${detailsNeed(missing)}`,
    changes: changes.map(({ thing, id, verb }): Change => ({ thing, id, title: '', verb, fields: [] })),
    more,
    cannotUndo,
  };
}
