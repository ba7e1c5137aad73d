import { newCode } from '../../src/auth/secrets.ts';
import type { Action } from '../../src/engine/action.ts';
import { exampleFor } from '../support/examples.ts';
import { exchange, type HttpRequest } from './client.ts';
import { restCall } from './requests.ts';
import type { ServedRoom } from './served-room.ts';
import { REST, type Surface } from './surfaces.ts';

/** A call that does the same work each time. */
export interface RepeatedCall {
  /** It can be neither undone nor repeated, or would contact another server, and so is a dry run. */
  dry: boolean;
  /** It must be followed by `reset`. */
  changes: boolean;
  /** Throws unless the call succeeds. */
  run(): Promise<void>;
  /** Throws unless the last run made a change of its own, and takes that back. */
  reset(): Promise<void>;
}

const LAST_CHANGE = `SELECT id, action FROM activity WHERE connectionId = ? AND isRead = 0 AND outcome = 'done'
  ORDER BY id DESC LIMIT 1`;

/** Makes an action's example repeatable: a change is undone after each run. */
export async function repeatedCall(
  served: ServedRoom,
  surface: Surface,
  action: Action,
  example = exampleFor(action, served.room.ids),
): Promise<RepeatedCall> {
  const { url, room, store } = served;
  const succeed = async (on: Surface, request: HttpRequest): Promise<string> => {
    const reply = await exchange(url, request);
    if (on.succeeded(reply)) return reply.text;
    throw new Error(`${action.name} on ${surface.name}: ${reply.status} ${reply.text.slice(-600)}`);
  };
  const lastChange = () => store.get<{ id: number; action: string }>(LAST_CHANGE, room.connectionId);
  // Some actions may be called only ten times a day.
  const liftLimits = async (): Promise<void> => {
    if (store.value('SELECT 1 FROM counters')) await store.write(() => store.run('DELETE FROM counters'));
  };

  const toUndo = async (): Promise<number> =>
    JSON.parse(await succeed(REST, restCall(room.key, 'create_category', { name: newCode() }))).activityId;

  await liftLimits();
  const input = 'activityId' in example ? { ...example, activityId: await toUndo() } : example;
  const rehearsal = action.readOnly
    ? '{}'
    : await succeed(REST, REST.request(served, action, { ...input, dryRun: true }));
  const isPermanent = Boolean(JSON.parse(rehearsal).preview?.cannotUndo);
  const dry =
    (isPermanent && action.hints?.idempotent !== false) || (!action.readOnly && action.hints?.openWorld === true);
  const changes = !action.readOnly && !dry;
  const given = dry ? { ...input, dryRun: true } : input;
  const unchanging = changes ? undefined : surface.request(served, action, given);
  let seen = lastChange()?.id;
  return {
    dry,
    changes,
    run: async () => void (await succeed(surface, unchanging ?? surface.request(served, action, given))),
    async reset() {
      if (!changes) return;
      const made = lastChange();
      if (made?.action !== action.name || made.id === seen)
        throw new Error(`${action.name} on ${surface.name} made no change.`);
      if (!isPermanent) await succeed(REST, restCall(room.key, 'undo_action', { activityId: made.id }));
      seen = lastChange()?.id;
      await liftLimits();
    },
  };
}
