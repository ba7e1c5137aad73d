import { LABEL_KINDS, type LabelKind, type LabelRow, lookUpLabel, ownLabels } from '../../common/labels.ts';
import type { Context } from '../../engine/context.ts';
import { notFound, Refusal } from '../../engine/refusal.ts';
import { fold, nearest, quote } from '../../engine/text.ts';

export interface LabelRecord {
  id: number;
  kind: LabelKind;
  name: string;
  color: string;
  viaAi?: string;
}

export function labelRecord({ id, kind, name, color, viaAi }: LabelRow): LabelRecord {
  return { id, kind, name, color, viaAi: viaAi ?? undefined };
}

/** A number is an id. Text is a name, or else an id. */
export function findLabel(ctx: Context, wanted: string | number, kind?: LabelKind): LabelRow {
  const kinds = kind ? [kind] : LABEL_KINDS;
  const found = kinds.flatMap(
    (each) =>
      (typeof wanted === 'number'
        ? ctx.store.find<LabelRow>('labels', { id: wanted, memberId: ctx.member.id, kind: each })
        : lookUpLabel(ctx, each, wanted)) ?? [],
  );
  const named = found.filter((label) => label.foldedName === fold(String(wanted)));
  const [label, other] = named.length > 0 ? named : found;
  if (label && !other) return label;
  if (label)
    throw new Refusal('ambiguous', `Both a list and a project are called ${quote(label.name)}.`, 'Give its kind.');
  const names = ownLabels(ctx).flatMap((own) => (kinds.includes(own.kind) ? own.name : []));
  const near = nearest(String(wanted), names, 3).map(quote).join(', ');
  throw notFound(
    kind ?? 'list or project',
    quote(String(wanted)),
    `${near && `The nearest: ${near}. `}list_projects gives them all.`,
  );
}
