import type { Action } from '../../src/engine/action.ts';
import { FORMS, MCP, type Surface } from './surfaces.ts';

const PAGE_TARGET = 10;
const MONTH_PAGE_TARGET = 20;
const MONTH_TARGET = 10;
/** The widest gap between an MCP target and its REST target in `scenarios.ts`. */
const MCP_EXTRA = 1.6;

// Searches, overviews, and lists that give 100 rows here.
const WIDE_READS = /search|briefing|snapshot|agenda|stats|free_time|list_chores|get_checklist/;
// These hash a PIN, which is slow on purpose.
export const HASHES = /^(add_member|set_member_pin)/;
// Changes to any number of things.
const MANY_THINGS = /^(batch|import_|bulk_|undo_since|delete_(category|label|habit|checklist|room)|remove_member)/;

/** In E, the CPU time of one request to `echo.ts`. `span` is the time that a read of the agenda asks for. */
export function actionTarget({ name, readOnly }: Action, surface: Surface, span?: string): number | undefined {
  if (HASHES.test(name) || MANY_THINGS.test(name)) return undefined;
  const isMonth = name === 'get_calendar' || span === 'month';
  if (surface === FORMS) return isMonth ? MONTH_PAGE_TARGET : PAGE_TARGET;
  const onRest = isMonth ? MONTH_TARGET : WIDE_READS.test(name) ? 6 : readOnly ? 1.5 : 2.5;
  return onRest + (surface === MCP ? MCP_EXTRA : 0);
}

export function pageTarget(kind: string): number {
  return /^\/calendar(\?|$)/.test(kind) ? MONTH_PAGE_TARGET : PAGE_TARGET;
}
