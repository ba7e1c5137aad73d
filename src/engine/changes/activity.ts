import { memoize } from '../../lib/memoize.ts';
import type { Row } from '../../store/capture.ts';
import type { Role } from '../access/actor.ts';
import type { Action } from '../action.ts';
import type { Context } from '../context.ts';
import { Refusal } from '../refusal.ts';
import { detailsNeed, missingReadScopes } from '../safety/redact.ts';
import { isStillVisible } from './audience.ts';
import { type Change, describer } from './describe.ts';
import type { DryRun } from './dry-run.ts';
import { announce } from './events.ts';
import { authorOf, changesSeen, changesSeenIn, insertChanges, TO_UNDO } from './history.ts';
import { deedOf, sentenceOf, sentenceOfGroups } from './sentence.ts';

/** What a change took, and so what undoing it takes. */
export interface Needs {
  actions: string[];
  role: Role;
}

export interface Activity {
  id: number;
  memberId: number;
  /** The member's name. */
  by: string;
  connectionId: number | null;
  viaAi: string | null;
  action: string;
  isRead: number;
  outcome: string;
  summary: string | null;
  at: number;
  duration: number;
  shared: number;
  /** It is shared only in part. Admins see that part, and nothing of the rest. */
  mixed: number;
  cannotUndo: string | null;
  undoneAt: number | null;
  undoable: number;
}

export interface HistoryItem extends Change {
  activityId: number;
  at: number;
  by: string;
  viaAi: string | null;
  action: string;
  /** In a person's word: "ticked". */
  did: string;
  undone: boolean;
}

// A change is stored in the log and in its table, and its text once more for searching.
const COPIES = 3;
const BYTES_A_ROW = 300;

const WHO = 'JOIN members m ON m.id = a.memberId LEFT JOIN connections c ON c.id = a.connectionId';

const SELECT_ACTIVITY = `
  SELECT a.id, a.memberId, m.name AS "by", a.connectionId, c.name AS viaAi, a.action, a.isRead, a.outcome, a.summary,
    a.at, a.duration, a.shared, a.mixed, a.cannotUndo, a.undoneAt,
    a.reversible AND a.undoneAt IS NULL AS undoable
  FROM activity a ${WHO}`;

/**
 * The condition, on `a`, for the activity or approvals that an actor may see and act on. An agent has its own
 * connection's; a person has their own and their agents'; an admin also has any agent's work on shared things.
 */
export function visibleTo({ room, member, connection }: Context): { sql: string; values: Row } {
  if (connection) return { sql: 'a.connectionId = :viewer', values: { viewer: connection.id } };
  const others = member.role === 'admin' ? ' OR (a.shared AND a.connectionId IS NOT NULL)' : '';
  return {
    sql: `a.roomId = :viewerRoom AND (a.memberId = :viewer${others})`,
    values: { viewerRoom: room.id, viewer: member.id },
  };
}

/** Activities as the actor may read them. `rest` goes on from WHERE, and must include `visibleTo`. */
export function selectActivities(ctx: Context, rest: string, ...values: (number | string | Row)[]): Activity[] {
  return ctx.store
    .all<Activity>(`${SELECT_ACTIVITY} WHERE ${rest}`, ...values)
    .map((activity) =>
      activity.memberId === ctx.member.id ? withinScopes(ctx, activity) : sharedPartOf(ctx, activity),
    );
}

export function findActivity(ctx: Context, id: number): Activity {
  const { sql, values } = visibleTo(ctx);
  const [activity] = selectActivities(ctx, `a.id = ? AND ${sql}`, id, values);
  if (activity) return activity;
  const hint = 'Use the activityId from the reply to one of your own changes.';
  throw new Refusal('not_found', 'There is no such change.', hint);
}

/** Its summary, and whether it is undone, would tell of the private part. */
function sharedPartOf(ctx: Context, activity: Activity): Activity {
  if (!activity.mixed) return activity;
  const sql = `SELECT 1 FROM changes h WHERE h.activityId = ? AND h.audience IS NULL AND ${TO_UNDO}`;
  const stands = ctx.store.value(sql, activity.id) === 1;
  return {
    ...activity,
    summary: sentenceOf(ctx, activity.id) ?? null,
    undoable: Number(stands && activity.cannotUndo === null),
    undoneAt: stands ? null : activity.at,
  };
}

/** A connection may have lost the scope to read what it once did. */
function withinScopes(ctx: Context, activity: Activity): Activity {
  if (!ctx.connection?.scopes) return activity;
  const called = ctx.registry.find(activity.action);
  const missing = missingReadScopes(ctx, [...(called ? [called] : []), ...actionsOf(ctx, activity.id)]);
  return missing.length > 0 && activity.summary ? { ...activity, summary: detailsNeed(missing) } : activity;
}

/** The actions that an activity stands for. */
export function actionsOf(ctx: Context, activityId: number): Action[] {
  return needsOf(ctx, activityId).actions.map((name) => ctx.registry.action(name));
}

export function needsOf({ store }: Context, activityId: number): Needs {
  const needs = store.value<string>('SELECT needs FROM activity WHERE id = ?', activityId);
  return needs ? JSON.parse(needs) : { actions: [], role: 'guest' };
}

export function storedNeeds(steps: Action[], role: Role): string {
  return JSON.stringify({ actions: [...new Set(steps.map((step) => step.name))], role } satisfies Needs);
}

/** Logs a change in its own commit. Returns the activity's id. */
export function recordChange(ctx: Context, dryRun: DryRun, reversible: boolean, duration: number): number {
  const { store, trace } = ctx;
  const mixed = !dryRun.shared && dryRun.changes.some(({ audience, verb }) => audience === 'room' && verb !== 'kept');
  const id = store.insert('activity', {
    roomId: ctx.room.id,
    memberId: ctx.member.id,
    connectionId: ctx.connection?.id ?? null,
    action: dryRun.action.name,
    isRead: false,
    outcome: 'done',
    summary: dryRun.outcome.summary,
    at: ctx.now,
    duration,
    shared: dryRun.shared || mixed,
    mixed,
    needs: storedNeeds(dryRun.steps, trace.role),
    cannotUndo: dryRun.cannotUndo ?? null,
    reversible,
    approved: trace.approved ?? false,
    undoes: trace.undo ? JSON.stringify(trace.undo.activities) : null,
  });
  const written = insertChanges(ctx, id, dryRun.changes) + Buffer.byteLength(dryRun.outcome.summary);
  trace.bytes += COPIES * written + BYTES_A_ROW * (dryRun.changes.length + 1);
  const things = dryRun.things
    .filter(({ verb }) => verb !== 'kept')
    .map(({ table, id: thingId, audience }) => ({
      thing: table.name,
      id: thingId,
      audiences: [audience.before, audience.after],
    }));
  for (const { untracked, thing, thingId } of dryRun.changes)
    if (untracked) things.push({ thing, id: thingId, audiences: ['room'] });
  if (things.length > 0) announce(ctx, { type: 'change', roomId: ctx.room.id, activityId: id, things });
  return id;
}

/** A thing's history, newest first. The caller has checked that the actor may see the thing. */
export function historyOf(ctx: Context, table: string, id: number, limit: number, before?: number): HistoryItem[] {
  const describe = describer(ctx);
  return changesSeen(ctx, table, id, limit, before).map((change) => {
    const { activityId, at, action, undone } = change;
    return {
      ...describe(change),
      ...authorOf(ctx, change),
      activityId,
      at,
      action,
      did: deedOf(ctx, change),
      undone: undone === 1,
    };
  });
}

export interface HistoryPage {
  history: HistoryItem[];
  nextBefore?: number;
}

/** A page of a thing's history, with the activity before which the next page starts. */
export function historyPage(ctx: Context, table: string, id: number, size: number, before?: number): HistoryPage {
  const found = historyOf(ctx, table, id, size + 1, before);
  const history = found.slice(0, size);
  return { history, nextBefore: found.length > size ? history.at(-1)?.activityId : undefined };
}

/** What one activity changed, of the things that the actor could see then and can now, and `sentenceOf` all of that. */
export function changesOf(
  ctx: Context,
  activityId: number,
  limit: number,
  offset = 0,
): { changes: Change[]; total: number; sentence?: string } {
  const { changes, total } = changesSeenIn(ctx, activityId, limit, offset);
  const visible = changes.filter((change) => isStillVisible(ctx, change));
  const describe = memoize(describer(ctx));
  // Most activities changed one thing, which is then read and described only once.
  const only = total === 1 ? visible[0] : undefined;
  return {
    changes: visible.map(describe),
    total: total - (changes.length - visible.length),
    sentence: only ? sentenceOfGroups(ctx, [{ first: only, count: 1 }], describe) : sentenceOf(ctx, activityId),
  };
}
