import { z } from 'zod';
import { OneActivityPage } from '../../../../views/agent/one-activity-page.tsx';
import { type Activity, changesOf, findActivity } from '../../../engine/changes/activity.ts';
import { UndoConflict } from '../../../engine/changes/conflicts.ts';
import { needsPinToUndo } from '../../../engine/changes/undo.ts';
import type { Context } from '../../../engine/context.ts';
import { idOf, offset } from '../../../engine/input/fields.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import { undoAction } from '../actions/undo-action.ts';

const PAGE_SIZE = 50;

const query = z.strictObject({ offset, conflict: z.boolean().optional() });
const undoForm = z.strictObject({ activityId: idOf('activity'), skipConflicts: z.boolean().optional() });

/** The things of an activity that have been put back. */
function undoneThings(ctx: Context, { id: activityId, memberId }: Activity): { thing: string; id: number }[] {
  const { store, registry, member } = ctx;
  const sql = 'SELECT thing, thingId AS id FROM changes WHERE activityId = ? AND undone AND (audience IS NULL OR ?)';
  return store
    .all<{ thing: string; id: number }>(sql, activityId, Number(memberId === member.id))
    .map(({ thing, id }) => ({ thing: registry.thingTable(thing).thing, id }));
}

export function oneActivityPages(pages: Pages): void {
  pages.show('/activity/:id', (visit) => {
    const { ctx } = visit;
    const activity = findActivity(ctx, visit.id());
    const { offset: skipped = 0, conflict = false } = visit.form(query, visit.query);
    const { sentence, ...changed } = changesOf(ctx, activity.id, PAGE_SIZE, skipped);
    return (
      <OneActivityPage
        activity={{ ...activity, summary: sentence ?? activity.summary }}
        title={ctx.registry.find(activity.action)?.title ?? 'A change'}
        {...changed}
        undone={activity.undoable ? undoneThings(ctx, activity) : []}
        paging={{ limit: PAGE_SIZE, offset: skipped }}
        conflict={conflict}
        takesPin={needsPinToUndo(ctx, activity)}
      />
    );
  });

  pages.changes.set('/undo', undoAction.name);
  pages.post('/undo', async (visit) => {
    const { ctx, body } = visit;
    if ('pin' in body) await visit.confirmPin();
    const input = visit.form(undoForm);
    const activity = findActivity(ctx, input.activityId);
    const page = `/activity/${activity.id}`;
    if (activity.undoneAt) return visit.redirect(visit.back, 'That is undone.');
    if (!ctx.gavePin && needsPinToUndo(ctx, activity)) return visit.redirect(page, 'Undoing this takes your PIN.');
    try {
      await visit.announce(await visit.change(undoAction, input), input.skipConflicts ? page : undefined);
    } catch (error) {
      if (!(error instanceof UndoConflict) || changesOf(ctx, activity.id, 0).total < 2) throw error;
      if (input.skipConflicts) await visit.redirect(page, `What is left has to stay. ${error.why}`);
      else await visit.redirect(`${page}?conflict=true`, { text: error.message, tone: 'problem' });
    }
  });
}
