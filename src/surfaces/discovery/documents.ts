import { MCP_PATH } from '../../domain/snippets.ts';
import type { Registry } from '../../engine/registry.ts';
import { UNTRUSTED_TEXT } from '../../engine/safety/deliver.ts';
import { AI_HOME } from '../../web/pages/render.tsx';
import { type GuideSection, LEAD, REFERENCE_LEAD, rules, TITLE, waysIn } from './guide.ts';
import { OPENAPI_PATH } from './openapi.ts';
import { actionPath, referenceMarkdown, referenceOf, scopeTable } from './reference.ts';

function sectionsOf(registry: Registry, origin: string): GuideSection[] {
  return [...waysIn(registry, origin), ...rules(registry)];
}

function bodyOf({ blocks }: GuideSection): string {
  return blocks
    .map((block) => (typeof block === 'string' ? block : `${block.label}:\n\n\`\`\`\n${block.text}\n\`\`\``))
    .join('\n\n');
}

function paragraphs(parts: string[]): string {
  return `${parts.join('\n\n')}\n`;
}

export function guideMarkdown(registry: Registry, origin: string): string {
  return paragraphs([
    `# ${TITLE}`,
    LEAD,
    ...sectionsOf(registry, origin).flatMap((section) => [`## ${section.title}`, bodyOf(section)]),
    '## Actions',
    `${REFERENCE_LEAD} Its link gives them, with an example. ${origin}/agents.json has every action whole.`,
    ...referenceOf(registry).flatMap(({ feature, actions }) => [
      `### ${feature.title}`,
      actions.map(({ name, title }) => `- [${name}](${actionPath(name)}.md): ${title}`).join('\n'),
    ]),
  ]);
}

export function guideJson(registry: Registry, origin: string): object {
  return {
    name: 'Ourlist',
    description: LEAD,
    addresses: {
      forms: origin + AI_HOME,
      rest: `${origin}/api/agent/call`,
      mcp: origin + MCP_PATH,
      openapi: origin + OPENAPI_PATH,
    },
    guide: sectionsOf(registry, origin).map((section) => ({
      id: section.id,
      title: section.title,
      markdown: bodyOf(section),
    })),
    scopes: registry.scopes,
    actions: referenceOf(registry).flatMap(({ feature, actions }) =>
      actions.map((action) => ({ feature: feature.name, ...action })),
    ),
  };
}

export function llmsText(origin: string): string {
  return paragraphs([
    '# Ourlist',
    `> ${LEAD}`,
    `You need a room code and an AI PIN, or a key. Ask your person to make one at ${origin}/settings/agents, and never ask for their own PIN. ${UNTRUSTED_TEXT}`,
    '## Ways in',
    [
      `- [Forms](${origin}${AI_HOME}): sign in with the room code and AI PIN, then choose AI. No JavaScript needed`,
      `- [REST](${origin}/api/agent/call): POST {"action": "…", "input": {…}} with the header "Authorization: Bearer KEY"`,
      `- [MCP](${origin}${MCP_PATH}): Streamable HTTP, with that header or by OAuth. ?tools=everyday and ?tools=compact list fewer tools`,
    ].join('\n'),
    '## Reference',
    [
      `- [${TITLE}](${origin}/agents.md): safety, replies, scopes, and a link to each action`,
      `- [Actions](${origin}/api/agent/actions): each action's JSON Schema`,
      `- [OpenAPI](${origin}${OPENAPI_PATH}): one operation for each action`,
    ].join('\n'),
  ]);
}

/** The manual's page of actions. */
export function actionsPage(registry: Registry): string {
  return paragraphs([
    '# Actions',
    "This page is generated from the actions' declarations by `npm run update`. A running server links to each from `/agents`.",
    `${REFERENCE_LEAD} Put your own ids in place of those in the examples. Every change also takes \`dryRun\`, \`idempotencyKey\` and \`reason\`, whether or not they are listed.`,
    '## Scopes',
    scopeTable(registry),
    referenceMarkdown(registry),
  ]);
}
