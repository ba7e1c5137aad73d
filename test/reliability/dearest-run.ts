import assert from 'node:assert/strict';
import { long } from '../../scripts/support/dearest/long-text.ts';
import { times } from '../../scripts/support/times.ts';
import { createKey } from '../../src/auth/keys.ts';
import { type Agent, APPROVAL_KINDS, loadAgent } from '../../src/engine/access/actor.ts';
import { call, type Engine } from '../../src/engine/call.ts';

/** As many as one page of "Revoke and undo" shows, each with as many later changes as it shows. */
const EDITED = 25;
const LATER_EDITS = 3;

/**
 * Gives the connection of an agent that has imported `things` entries, and has then rewritten the longest texts of the
 * entries up to `lastEntry`. Another agent has rewritten each again since.
 */
export async function dearestRun(engine: Engine, memberId: number, lastEntry: number, things: number): Promise<number> {
  const { store, registry } = engine;
  const settings = { scopes: registry.presetScopes('full'), rate: 100_000, autoApprove: [...APPROVAL_KINDS] };
  const connect = (name: string): Promise<Agent> =>
    store.write(() => loadAgent(store, createKey(engine, memberId, { name, ...settings }).connectionId) as Agent);
  const make = async (agent: Agent, action: string, input: object): Promise<void> => {
    const { reply, json } = await call(engine, agent, { action, input, origin: '' });
    assert(reply.ok && reply.status === 'done', `${action} gave ${json.slice(0, 400)}`);
  };

  const [first, later] = [await connect('First'), await connect('Later')];
  await make(first, 'import_entries', { csv: ['Title', ...times(things, (index) => `Row ${index}`)].join('\n') });
  for (const [round, agent] of [first, ...times(LATER_EDITS, () => later)].entries()) {
    for (const id of times(Math.min(EDITED, things), (index) => lastEntry - index)) {
      const texts = { title: long(200, `${round}-${id}`), details: long(10_000, `${round}-${id}`) };
      await make(agent, 'update_entry', { id, ...texts, categoryIds: [] });
    }
  }
  return first.connection.id;
}
