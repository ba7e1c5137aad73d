import { Registry } from '../../src/engine/registry.ts';
import { features } from '../../src/server.ts';

export const registry = new Registry(features);

/** The demo room's ids, with an activity and a waiting request of this agent's own for the actions that take one. */
export async function idsFor(room, agent) {
  const { approvalId } = await agent.call('add_member', { name: 'Waiting', pin: 'waiting-pin' });
  const { activityId } = await agent.call('create_category', { name: `Made by ${agent.connectionId}` });
  return { ...room.ids, activity: activityId, approval: approvalId };
}
