import type { Context } from './context.ts';

export interface Traces {
  thing: string;
  ids: number[];
  /** The keys under which a result holds such a thing. */
  keys: string[];
  /** The actions whose summaries may quote one. */
  actions: string[];
}

/**
 * Within a feature's `erase`: removes what the other members' activity, approvals and stored replies still say of
 * things that are being erased.
 */
export function eraseTraces({ store, room }: Context, { thing, ids, keys, actions }: Traces): void {
  if (ids.length === 0) return;
  const given = { roomId: room.id, thing, ids: JSON.stringify(ids), keys: JSON.stringify(keys) };
  const erased = 'IN (SELECT value FROM json_each(:ids))';
  const replyHoldsOne = `EXISTS (SELECT 1 FROM json_tree(reply) node WHERE node.type = 'object'
    AND node.key IN (SELECT value FROM json_each(:keys)) AND node.value ->> 'id' ${erased})`;
  // The id of a thing that a preview adds is provisional, and may since have gone to another.
  const previewHoldsOne = `EXISTS (SELECT 1 FROM json_each(preview, '$.changes') change
    WHERE change.value ->> 'thing' = :thing AND change.value ->> 'verb' != 'added' AND change.value ->> 'id' ${erased})`;
  const approvals = `SELECT id FROM approvals WHERE roomId = :roomId AND (${previewHoldsOne} OR ${replyHoldsOne})`;
  store.run(
    `DELETE FROM retries WHERE connectionId IN
       (SELECT c.id FROM connections c JOIN members m ON m.id = c.memberId WHERE m.roomId = :roomId)
     AND (${replyHoldsOne} OR approvalId IN (${approvals}))`,
    given,
  );
  store.run(
    `DELETE FROM notifications WHERE memberId IN (SELECT id FROM members WHERE roomId = :roomId)
    AND url IN (SELECT '/approvals/' || id FROM (${approvals}))`,
    given,
  );
  // A call that changed nothing has no history that says what it was about.
  store.run(
    `UPDATE activity SET summary = NULL WHERE roomId = :roomId AND changeSet IS NULL
    AND action IN (SELECT value FROM json_each(:actions))`,
    { roomId: room.id, actions: JSON.stringify(actions) },
  );
  store.run(`DELETE FROM approvals WHERE id IN (${approvals})`, given);
  store.run(
    `DELETE FROM activity WHERE id IN (SELECT activityId FROM history WHERE thing = :thing AND thingId ${erased})`,
    given,
  );
}
