import type { Action } from '../../engine/action.ts';
import { keywordsOf, type Tool, toolOf } from '../../engine/tools.ts';
import { memoize } from '../../lib/memoize.ts';
import { COMPACT_TOOLS } from './compact.ts';
import { ALWAYS_LOADED } from './order.ts';
import type { ListSize } from './tool-set.ts';

/** Of tool definitions in o200k. A test holds the estimates that come from it to the real count. */
const BYTES_PER_TOKEN = 4.1;
/** With the compact tools, this stays under 5,000 tokens. */
const EVERYDAY = { maxTools: 30, maxBytes: 18_200 };

interface Listed {
  tool: Tool & { _meta: object };
  bytes: number;
}

const listingOf = memoize((action: Action): Listed => {
  const _meta = {
    'anthropic/searchHint': keywordsOf(action),
    ...(ALWAYS_LOADED.includes(action.name) && { 'anthropic/alwaysLoad': true }),
  };
  const tool = { ...toolOf(action), _meta };
  return { tool, bytes: Buffer.byteLength(JSON.stringify(tool)) };
});

/** The actions that get a tool of their own, from those offered, which are in everyday order. */
function listedActions(offered: Action[], size: ListSize): Action[] {
  if (size !== 'everyday') return size === 'full' ? offered : [];
  let bytes = 0;
  return offered.slice(0, EVERYDAY.maxTools).filter((action) => {
    bytes += listingOf(action).bytes;
    return bytes <= EVERYDAY.maxBytes;
  });
}

export function listTools(offered: Action[], size: ListSize): Tool[] {
  const own = listedActions(offered, size).map((action) => listingOf(action).tool);
  return size === 'full' ? own : [...own, ...COMPACT_TOOLS];
}

/** Roughly what a client that loads this whole list pays, in words. */
export function costOf(offered: Action[], size: ListSize): string {
  const shared = size === 'full' ? 0 : JSON.stringify(COMPACT_TOOLS).length;
  const bytes = listedActions(offered, size).reduce((sum, action) => sum + listingOf(action).bytes, shared);
  const tokens = (bytes / BYTES_PER_TOKEN).toLocaleString('en', { maximumSignificantDigits: 2 });
  return `about ${tokens} tokens`;
}
