import { hash } from 'node:crypto';
import { newToken } from '../../auth/secrets.ts';
import type { Action } from '../../engine/action.ts';
import { isConsequential } from '../../engine/publish.ts';
import { UNTRUSTED_TEXT } from '../../engine/safety/deliver.ts';
import { toolOf } from '../../engine/tools.ts';
import { memoize } from '../../lib/memoize.ts';
import { type Meter, mapPaced } from '../../lib/pacing.ts';

/** Stands for the definitions, which can change only with a restart, and take a tenth of a second to make. */
const START = newToken(6);

const definitionOf = memoize((action: Action): string => {
  const tool = toolOf(action);
  // Even a change's summary quotes titles and names.
  const annotations = { ...tool.annotations, untrustedContentHint: true, consequentialHint: isConsequential(action) };
  return JSON.stringify({ ...tool, annotations });
});

/** The script that offers these actions in the page. */
export async function toolsModule(meter: Meter, actions: Action[]): Promise<string> {
  const tools = await mapPaced(meter, actions, definitionOf);
  return `import { offer } from '/assets/scripts/agent.js';\noffer([${tools.join()}], ${JSON.stringify(UNTRUSTED_TEXT)});\n`;
}

/** Changes whenever that script could, so that a browser can keep it for good. */
export function toolsVersion(actions: Action[]): string {
  return hash('sha1', START + actions.map(({ name }) => name).join(), 'base64url').slice(0, 12);
}
