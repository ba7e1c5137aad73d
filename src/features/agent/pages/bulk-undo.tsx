import { z } from 'zod';
import { BulkUndoPage, BulkUndoResultPage, type BulkUndoState } from '../../../../views/agent/bulk-undo-page.tsx';
import { type Activity, findActivity } from '../../../engine/changes/activity.ts';
import { write } from '../../../engine/changes/change.ts';
import type { Context } from '../../../engine/context.ts';
import { idOf, offset } from '../../../engine/input/fields.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import type { Visit } from '../../../web/pages/visit.ts';
import { undoSince } from '../actions/undo-since.ts';
import { remainingOf, undoRun } from '../bulk-undo.ts';
import { inRun, latestOf, type Run, TO_THE_END } from '../runs.ts';
import { disconnectAgent, findConnection, isLive } from './connection-list.ts';

const PATH = '/settings/agents/connections/:id/undo';
const MAX_UNDOS = 200;
const PAGE_SIZE = 25;

const query = z.strictObject({ since: idOf('activity').optional(), offset });
const form = z.strictObject({
  since: idOf('activity').optional(),
  until: idOf('activity').optional(),
  revoke: z.boolean().optional(),
});

function runOf(visit: Visit, from = 0, until = TO_THE_END): Run {
  const { id, memberId } = findConnection(visit.ctx, visit.id());
  return { memberId, connectionId: id, from, until };
}

/** The id of the run's newest activity. */
const lastOf = (ctx: Context, run: Run): number | undefined => latestOf(ctx, run, 1)[0];

/** Those of the person's latest changes that took back some of the run, and still stand. */
function undosOf(ctx: Context, run: Run): Activity[] {
  const { store, member } = ctx;
  const own = inRun(ctx, { memberId: member.id, connectionId: null, from: run.from, until: TO_THE_END });
  const latest = store.all<{ id: number; undid: number | null }>(
    `SELECT a.id, iif(a.action = :action AND a.undoneAt IS NULL, a.undoes ->> 0, NULL) AS undid
     FROM activity a WHERE ${own.sql} ORDER BY a.id DESC LIMIT ${MAX_UNDOS}`,
    { ...own.values, action: undoSince.name },
  );
  return latest
    .filter(({ undid }) => undid && undid >= run.from && lastOf(ctx, { ...run, from: undid, until: undid }))
    .map(({ id }) => findActivity(ctx, id));
}

/** What both pages show. */
async function stateOf(visit: Visit): Promise<{ run: Run; shown: BulkUndoState }> {
  const { ctx } = visit;
  const connection = findConnection(ctx, visit.id());
  const { since, offset: skipped = 0 } = visit.form(query, visit.query);
  const run = runOf(visit, since);
  const remaining = { ...(await remainingOf(ctx, run, PAGE_SIZE, skipped)), limit: PAGE_SIZE, offset: skipped };
  const start = since ? findActivity(ctx, since) : undefined;
  return { run, shown: { connection, live: isLive(ctx, connection), remaining, start } };
}

export function bulkUndoPages(pages: Pages): void {
  pages.show(PATH, async (visit) => {
    // First, so that the form covers nothing that the agent does while the page is being made.
    const until = lastOf(visit.ctx, runOf(visit, visit.form(query, visit.query).since));
    return <BulkUndoPage {...(await stateOf(visit)).shown} until={until} />;
  });

  pages.changes.set(PATH, undoSince.name);
  pages.post(PATH, async (visit) => {
    const { since, until, revoke } = visit.form(form);
    // First, so that it does nothing more. All that it did up to then is covered, also what the page did not show.
    if (revoke) await write(visit.ctx, (ctx) => disconnectAgent(ctx, visit.id()));
    await undoRun(visit.ctx, runOf(visit, since, revoke ? undefined : until));
    await visit.redirect(`/settings/agents/connections/${visit.id()}/undone${since ? `?since=${since}` : ''}`);
  });

  pages.show('/settings/agents/connections/:id/undone', async (visit) => {
    const { run, shown } = await stateOf(visit);
    return <BulkUndoResultPage {...shown} undos={undosOf(visit.ctx, run)} />;
  });
}
