import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Actor } from '../../src/engine/access/actor.ts';
import { call, type Engine } from '../../src/engine/call.ts';
import type { Done } from '../../src/engine/reply.ts';

export interface Timing {
  total: number;
  /** The process's own time, which a busy machine changes less. It includes the threads that collect garbage. */
  cpu: number;
  /** The longest time for which no other request could have been served. */
  pause: number;
  activityId?: number;
}

export async function timeCall(engine: Engine, actor: Actor, action: string, input: object): Promise<Timing> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await sleep(10);
  const [startedAt, cpuBefore] = [performance.now(), process.cpuUsage()];
  const { reply, refusal } = await call(engine, actor, { action, input, origin: '' });
  const [total, { user, system }] = [performance.now() - startedAt, process.cpuUsage(cpuBefore)];
  await sleep(10);
  delay.disable();
  if (refusal) throw refusal;
  return { total, cpu: (user + system) / 1000, pause: delay.max / 1e6, activityId: (reply as Done).activityId };
}
