import { memoize } from '../lib/memoize.ts';
import type { Action } from './action.ts';
import { type Hints, hintsOf, type PlainSchema, publish } from './publish.ts';

/** An action as MCP clients and in-page agents see it. */
export interface Tool {
  name: string;
  title: string;
  description: string;
  inputSchema: PlainSchema;
  annotations: Hints;
}

/** The same object each time: copy it to change it. */
export const toolOf = memoize((action: Action): Tool => {
  const { name, title, description, inputSchema } = publish(action);
  return { name, title, description, inputSchema, annotations: hintsOf(action) };
});

export function keywordsOf({ keywords, title }: Action): string {
  return keywords ?? title;
}
