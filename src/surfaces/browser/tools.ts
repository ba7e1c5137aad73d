import { hash } from 'node:crypto';
import type { Action } from '../../engine/action.ts';
import { isConsequential } from '../../engine/publish.ts';
import { UNTRUSTED_TEXT } from '../../engine/safety/deliver.ts';
import { toolOf } from '../../engine/tools.ts';
import { memoize } from '../../lib/memoize.ts';

const definitionOf = memoize((action: Action): { json: string; digest: string } => {
  const tool = toolOf(action);
  // Even a change's summary quotes titles and names.
  const annotations = { ...tool.annotations, untrustedContentHint: true, consequentialHint: isConsequential(action) };
  const json = JSON.stringify({ ...tool, annotations });
  return { json, digest: hash('sha1', moduleOf([json]), 'base64url').slice(0, 8) };
});

function moduleOf(tools: string[]): string {
  return `import { offer } from '/assets/scripts/agent.js';\noffer([${tools.join()}], ${JSON.stringify(UNTRUSTED_TEXT)});\n`;
}

/** The script that offers these actions in the page. */
export function toolsModule(actions: Action[]): string {
  return moduleOf(actions.map((action) => definitionOf(action).json));
}

/** Changes whenever that script would, so that a browser can keep it for good. */
export function toolsVersion(actions: Action[]): string {
  return hash('sha1', actions.map((action) => definitionOf(action).digest).join(''), 'base64url').slice(0, 12);
}
