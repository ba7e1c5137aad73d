import MarkdownIt from 'markdown-it';
import type { VNode } from 'preact';
import { ActionPage } from '../../../views/discovery/action-page.tsx';
import { type ActionGroup, ConnectPage, type ShownSection } from '../../../views/discovery/connect-page.tsx';
import type { Registry } from '../../engine/registry.ts';
import { type GuideSection, LEAD, REFERENCE_LEAD, rules, TITLE, waysIn } from './guide.ts';
import { actionPath, detailsOf, exampleCall, type ReferenceAction, referenceOf } from './reference.ts';

// By default it escapes any HTML in its input.
const markdown = new MarkdownIt();
// A browsing AI reads the whole page, so it has only the first snippets.
const MAX_SNIPPETS = 2;

function shown(section: GuideSection): ShownSection {
  const blocks = section.blocks.map((block) => (typeof block === 'string' ? { html: markdown.render(block) } : block));
  return { ...section, blocks };
}

function groupsOf(registry: Registry): ActionGroup[] {
  return referenceOf(registry).map(({ feature, actions }) => ({
    title: feature.title,
    actions: actions.map(({ name, title }) => ({ name, title, href: actionPath(name) })),
  }));
}

export function actionPage(action: ReferenceAction): VNode {
  return <ActionPage {...action} html={markdown.render(detailsOf(action))} example={exampleCall(action)} />;
}

export function connectPage(registry: Registry, origin: string): VNode {
  return (
    <ConnectPage
      title={TITLE}
      lead={LEAD}
      ways={waysIn(registry, origin, MAX_SNIPPETS).map(shown)}
      rules={rules(registry).map(shown)}
      referenceLead={REFERENCE_LEAD}
      groups={groupsOf(registry)}
    />
  );
}
