import type { Role } from './actor.ts';
import type { Context } from './context.ts';
import type { Change, FieldChange } from './effect.ts';
import { notFound } from './refusal.ts';
import type { Trial } from './trial.ts';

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
  cannotUndo: string | null;
  undoneAt: number | null;
  undoable: number;
}

export interface HistoryItem extends Pick<Change, 'title' | 'verb' | 'fields'> {
  activityId: number;
  at: number;
  by: string;
  viaAi: string | null;
  action: string;
  undoneAt: number | null;
}

const WHO = 'JOIN members m ON m.id = a.memberId LEFT JOIN connections c ON c.id = a.connectionId';

export const SELECT_ACTIVITY = `
  SELECT a.id, a.memberId, m.name AS "by", a.connectionId, c.name AS viaAi, a.action, a.isRead, a.outcome, a.summary,
    a.at, a.duration, a.shared, a.cannotUndo, a.undoneAt,
    a.changeSet IS NOT NULL AND a.cannotUndo IS NULL AND a.undoneAt IS NULL AS undoable
  FROM activity a ${WHO}`;

/**
 * The condition, on `a`, for the activity or approvals that an actor may see and act on. An agent has its own
 * connection's; a person has their own and their agents'; an admin also has any agent's work on shared things.
 */
export function visibleTo({ room, member, connection }: Context): { sql: string; values: number[] } {
  if (connection) return { sql: 'a.connectionId = ?', values: [connection.id] };
  const others = member.role === 'admin' ? ' OR (a.shared AND a.connectionId IS NOT NULL)' : '';
  return { sql: `a.roomId = ? AND (a.memberId = ?${others})`, values: [room.id, member.id] };
}

export function findActivity(ctx: Context, id: number): Activity {
  const { sql, values } = visibleTo(ctx);
  const activity = ctx.store.get<Activity>(`${SELECT_ACTIVITY} WHERE a.id = ? AND ${sql}`, id, ...values);
  if (!activity) throw notFound('activity', id, 'Use the activityId from the reply to one of your own changes.');
  return activity;
}

/** Logs a change in its own commit. Returns the activity's id. */
export function recordChange(ctx: Context, trial: Trial, duration: number): number {
  const { store, trace } = ctx;
  const needs: Needs = { actions: [...new Set(trial.steps.map((step) => step.name))], role: trace.role };
  const id = store.insert('activity', {
    roomId: ctx.room.id,
    memberId: ctx.member.id,
    connectionId: ctx.connection?.id ?? null,
    action: trial.action.name,
    isRead: false,
    outcome: 'done',
    summary: trial.outcome.summary,
    at: ctx.now,
    duration,
    shared: trial.shared,
    needs: JSON.stringify(needs),
    changeSet: trace.changeSet.length > 0 ? JSON.stringify(trace.changeSet) : null,
    cannotUndo: trial.cannotUndo ?? null,
  });
  for (const { thing, id: thingId, title, verb, fields } of trial.changes) {
    store.run('INSERT INTO history VALUES (?, ?, ?, ?, ?, ?)', id, thing, thingId, title, verb, JSON.stringify(fields));
  }
  return id;
}

function withFields<T extends { fields: FieldChange[] }>(row: T): T {
  return { ...row, fields: JSON.parse(row.fields as unknown as string) };
}

/** A thing's history, newest first. The caller has checked that the actor may see the thing. */
export function historyOf(ctx: Context, thing: string, id: number, limit: number, before?: number): HistoryItem[] {
  return ctx.store
    .all<HistoryItem>(
      `SELECT h.activityId, a.at, m.name AS "by", c.name AS viaAi, a.action, a.undoneAt, h.title, h.verb, h.fields
       FROM history h CROSS JOIN activity a ON a.id = h.activityId ${WHO}
       WHERE h.thing = ? AND h.thingId = ? AND a.roomId = ? AND h.activityId < ? ORDER BY h.rowid DESC LIMIT ?`,
      thing,
      id,
      ctx.room.id,
      before ?? Number.MAX_SAFE_INTEGER,
      limit,
    )
    .map(withFields);
}

/** What one activity changed. The caller has checked that the actor may see it. */
export function changesOf(ctx: Context, activityId: number, limit: number): Change[] {
  const sql = 'SELECT thing, thingId AS id, title, verb, fields FROM history WHERE activityId = ? LIMIT ?';
  return ctx.store.all<Change>(sql, activityId, limit).map(withFields);
}
