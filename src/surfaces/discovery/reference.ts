import type { Action } from '../../engine/action.ts';
import type { Feature } from '../../engine/feature.ts';
import { type PlainSchema, type PublishedAction, publish } from '../../engine/publish.ts';
import type { Registry } from '../../engine/registry.ts';
import { memoize } from '../../lib/memoize.ts';
import { listed } from '../../lib/text/wording.ts';

export interface ReferenceAction extends PublishedAction {
  example: object;
}

interface ReferenceGroup {
  feature: Feature;
  actions: ReferenceAction[];
}

function withExample(action: Action): ReferenceAction {
  return { ...publish(action), example: action.example };
}

export const referenceOf = memoize(({ features }: Registry): ReferenceGroup[] =>
  features
    .filter((feature) => feature.actions.length > 0)
    .map((feature) => ({ feature, actions: feature.actions.map(withExample) })),
);

const ROLES = { guest: '', member: ', for members and admins', admin: ', for admins' };

/** Who may call it and what follows, in Markdown. */
export function termsOf({ readOnly, scope, role, approval, undoable }: PublishedAction): string {
  const waits =
    approval === 'always' ? 'Always waits for a person.' : approval.length > 0 && `Waits as ${listed(approval)}.`;
  return [
    `${readOnly ? 'Reads' : 'Changes'}, with scope \`${scope}\`${ROLES[role]}.`,
    waits,
    !readOnly && !undoable && 'Cannot be undone.',
  ]
    .filter(Boolean)
    .join(' ');
}

function typeOf({ type, items, enum: values, minimum, maximum, maxItems }: PlainSchema): string {
  if (items) return `list of ${typeOf(items)}${maxItems ? `; at most ${maxItems}` : ''}`;
  if (values)
    return listed(
      values.map((value) => `\`${value}\``),
      'or',
    );
  return [type, minimum !== undefined && `from ${minimum}`, maximum !== undefined && `up to ${maximum}`]
    .filter(Boolean)
    .join(' ');
}

/** A schema's fields as a nested Markdown list. */
function fieldList({ properties = {}, required = [] }: PlainSchema, indent = ''): string[] {
  return Object.entries(properties).flatMap(([name, field]) => {
    const notes = [
      typeOf(field),
      required.includes(name) && '**required**',
      field.default !== undefined && `default \`${JSON.stringify(field.default)}\``,
    ].filter(Boolean);
    const description = field.description ?? field.items?.description;
    return [
      `${indent}- \`${name}\` (${notes.join('; ')})${description ? `: ${description}` : ''}`,
      ...fieldList(field.items ?? field, `${indent}  `),
    ];
  });
}

export function exampleCall({ name, example }: ReferenceAction): string {
  return JSON.stringify({ action: name, input: example });
}

export function actionPath(name: string): string {
  return `/agents/${name}`;
}

/** Refuses an unknown name. */
export function referenceAction(registry: Registry, name: string): ReferenceAction {
  return withExample(registry.action(name));
}

/** What an action does, who may call it and what it takes, in Markdown. */
export function detailsOf(action: ReferenceAction): string {
  return [action.description, termsOf(action), fieldList(action.inputSchema).join('\n')].filter(Boolean).join('\n\n');
}

export function actionMarkdown(action: ReferenceAction, heading = '#'): string {
  const example = `\`\`\`json\n${exampleCall(action)}\n\`\`\``;
  return [`${heading} ${action.name}`, `**${action.title}**`, detailsOf(action), example].join('\n\n');
}

export function referenceMarkdown(registry: Registry): string {
  return referenceOf(registry)
    .flatMap(({ feature, actions }) => [
      `## ${feature.title}`,
      feature.instructions,
      ...actions.map((action) => actionMarkdown(action, '###')),
    ])
    .filter(Boolean)
    .join('\n\n');
}

export function scopeTable({ scopes }: Registry): string {
  const rows = scopes.map(({ name, label, preset }) => `| \`${name}\` | ${label} | ${preset} |`);
  return ['| Scope | Allows | Preset |', '|---|---|---|', ...rows].join('\n');
}
