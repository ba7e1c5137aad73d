import type { Action } from '../../src/engine/action.ts';
import { median } from '../support/report.ts';
import { repeatedCall } from './repeated-call.ts';
import type { ServedRoom } from './served-room.ts';
import type { Surface } from './surfaces.ts';

const RUNS = 9;

/** The median of several runs, in milliseconds. `between` is not timed. */
export async function medianTime(work: () => Promise<unknown>, between?: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const startedAt = performance.now();
    await work();
    times.push(performance.now() - startedAt);
    await between?.();
  }
  return median(times);
}

export async function timeAction(
  served: ServedRoom,
  surface: Surface,
  action: Action,
  input?: Record<string, unknown>,
): Promise<{ time: number; dry: boolean }> {
  const { run, reset, dry } = await repeatedCall(served, surface, action, input);
  return { time: await medianTime(run, reset), dry };
}
