import MarkdownIt from 'markdown-it';
import type { VNode } from 'preact';
import { type ActionGroup, ConnectPage, type ShownSection } from '../../../views/discovery/connect-page.tsx';
import type { Registry } from '../../engine/registry.ts';
import { type GuideSection, LEAD, REFERENCE_LEAD, rules, TITLE, waysIn } from './guide.ts';
import { exampleCall, fieldList, referenceOf, termsOf } from './reference.ts';

// By default it escapes any HTML in its input.
const markdown = new MarkdownIt();
const shownGroups = new WeakMap<Registry, ActionGroup[]>();

function shown(section: GuideSection): ShownSection {
  const blocks = section.blocks.map((block) => (typeof block === 'string' ? { html: markdown.render(block) } : block));
  return { ...section, blocks };
}

function groupsOf(registry: Registry): ActionGroup[] {
  const groups =
    shownGroups.get(registry) ??
    referenceOf(registry).map(({ feature, actions }) => ({
      title: feature.title,
      actions: actions.map((action) => ({
        name: action.name,
        title: action.title,
        html: markdown.render(
          [action.description, termsOf(action), fieldList(action.inputSchema).join('\n')].join('\n\n'),
        ),
        example: exampleCall(action),
      })),
    }));
  shownGroups.set(registry, groups);
  return groups;
}

export function connectPage(registry: Registry, origin: string): VNode {
  return (
    <ConnectPage
      title={TITLE}
      lead={LEAD}
      ways={waysIn(origin).map(shown)}
      rules={rules(registry).map(shown)}
      referenceLead={REFERENCE_LEAD}
      groups={groupsOf(registry)}
    />
  );
}
