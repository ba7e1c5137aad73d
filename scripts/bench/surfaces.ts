import { newToken } from '../../src/auth/secrets.ts';
import type { Action } from '../../src/engine/action.ts';
import { fieldOf } from '../../src/engine/input/field-schema.ts';
import { formFields } from '../support/examples.ts';
import type { HttpReply, HttpRequest } from './client.ts';
import { mcpCall, restCall } from './requests.ts';
import type { ServedRoom } from './served-room.ts';

export interface Surface {
  name: string;
  request(served: ServedRoom, action: Action, input: object): HttpRequest;
  succeeded(reply: HttpReply): boolean;
}

export const isPage = ({ status, text }: HttpReply): boolean => status === 200 && text.endsWith('</html>');

export const REST: Surface = {
  name: 'REST',
  request: ({ room }, action, input) => restCall(room.key, action.name, input),
  succeeded: ({ status, text }) => status === 200 && text.startsWith('{"ok":true'),
};

export const MCP: Surface = {
  name: 'MCP',
  request: ({ room }, action, input) => mcpCall(room.key, action.name, input),
  succeeded: ({ text }) => /"structuredContent":\{"ok":true,"status":"(done|dry_run)"/.test(text),
};

export const FORMS: Surface = {
  name: 'form',
  request({ ai: { headers, csrf } }, action, input) {
    const fields = new URLSearchParams(formFields(fieldOf(action.input), input));
    const path = `/api/ai/do/${action.name}`;
    if (action.readOnly) return { path: `${path}?${fields}`, headers };
    return {
      path,
      headers: { ...headers, 'content-type': 'application/x-www-form-urlencoded' },
      body: `${fields}&_csrf=${csrf}&_nonce=${newToken()}`,
    };
  },
  succeeded: isPage,
};

export const SURFACES = [REST, MCP, FORMS];
