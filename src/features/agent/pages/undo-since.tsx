import { z } from 'zod';
import { UndoSincePage } from '../../../../views/agent/undo-since-page.tsx';
import { type Activity, findActivity, SELECT_ACTIVITY } from '../../../engine/activity.ts';
import { write } from '../../../engine/change.ts';
import type { Context } from '../../../engine/context.ts';
import { idOf } from '../../../engine/fields.ts';
import { Refusal } from '../../../engine/refusal.ts';
import type { DryRun } from '../../../engine/reply.ts';
import { HOUR } from '../../../engine/time.ts';
import type { Pages } from '../../../web/pages.ts';
import { plainWords } from '../../../web/plain-words.ts';
import { noSuchPage, type Visit } from '../../../web/visit.ts';
import { undoSince } from '../actions/undo-since.ts';
import { callsOf } from './activity-feed.ts';
import { disconnect, findConnection, type ListedConnection } from './connection-list.ts';

const PATH = '/settings/agents/connections/:id/undo';
const MOST_STARTS = 50;

const startForm = z.strictObject({ since: idOf('activity').optional() });
const undoForm = z.strictObject({
  activityId: idOf('activity'),
  until: idOf('activity').optional(),
  skipConflicts: z.boolean().optional(),
  revoke: z.boolean().optional(),
});

/** The connection's latest changes that can still be undone, newest first. */
function standingChanges({ store }: Context, connection: ListedConnection): Activity[] {
  const sql = `${SELECT_ACTIVITY} WHERE ${callsOf(connection)} AND undoable ORDER BY a.id DESC LIMIT ?`;
  return store.all(sql, connection.id, MOST_STARTS);
}

function ownActivity(visit: Visit, activityId: number): Activity {
  const activity = findActivity(visit.ctx, activityId);
  if (activity.connectionId !== visit.id()) throw noSuchPage();
  return activity;
}

/** Undefined if none of it can be undone. */
async function rehearse(visit: Visit, activityId: number, until?: number): Promise<DryRun | undefined> {
  try {
    return await visit.preview(undoSince, { activityId, until, skipConflicts: true });
  } catch (error) {
    if (error instanceof Refusal && error.code === 'cannot_undo') return undefined;
    throw error;
  }
}

export function undoSincePages(pages: Pages): void {
  pages.show(PATH, async (visit) => {
    const connection = findConnection(visit.ctx, visit.id());
    const { since } = visit.form(startForm, visit.query);
    const starts = standingChanges(visit.ctx, connection);
    const lastHour = starts.findLast(({ at }) => at > (starts[0]?.at ?? 0) - HOUR);
    const start = since ? ownActivity(visit, since) : lastHour;
    if (start && !starts.some(({ id }) => id === start.id)) starts.push(start);
    // The agent may go on working, and what it does next is not in this preview.
    const until = start && Math.max(...starts.map(({ id }) => id));
    const rehearsal = start && (await rehearse(visit, start.id, until));
    const conflicts = rehearsal?.warnings?.map(({ message }) => plainWords(message)) ?? [];
    return (
      <UndoSincePage
        connection={connection}
        starts={starts}
        since={start?.id}
        until={until}
        rehearsal={rehearsal}
        conflicts={conflicts}
      />
    );
  });

  pages.change(PATH, undoSince, {
    async input(visit) {
      const { revoke, ...input } = visit.form(undoForm);
      ownActivity(visit, input.activityId);
      // First, so that it does nothing more, whatever becomes of the undo.
      if (revoke) await write(visit.ctx, (ctx) => disconnect(ctx, visit.id()));
      return input;
    },
    next: (visit) => `/settings/agents/connections/${visit.id()}`,
  });
}
