import { Pacer } from '../lib/pacing.ts';
import { DAY, HOUR, MINUTE } from '../lib/time/durations.ts';
import { keepDailyBackups } from '../store/backup.ts';
import { eraseActivity } from './changes/erasure.ts';
import type { Services } from './context.ts';

const READS_KEPT = 30 * DAY;
const REMINDER_CHECK_MS = 5000;

const READS = 'FROM activity WHERE connectionId = :id AND isRead = 1';
// Ids grow with time, so a connection's old reads end at its first recent one: no recent row is visited.
const DELETE_OLD_READS = `DELETE ${READS} AND id < ifnull((SELECT id ${READS} AND at >= :since ORDER BY id LIMIT 1), 9e18)`;

/** Drops what has expired, and takes up an erasure that a restart cut short. */
export async function purgeExpired(services: Services): Promise<void> {
  const { store, clock, stopping } = services;
  const now = clock();
  await store.write(() => {
    if (store.value('SELECT 1 FROM activityToErase')) eraseActivity(services);
    store.run('DELETE FROM sessions WHERE expiresAt <= ?', now);
    store.run('DELETE FROM takenThings WHERE at <= ?', now - HOUR);
    store.run('DELETE FROM counters WHERE resetAt <= ?', now);
    store.run("UPDATE approvals SET status = 'expired', input = NULL WHERE status = 'pending' AND expiresAt <= ?", now);
  });
  // Busy agents leave many rows, so each commit takes only a slice of the connections.
  const ids = store.values<number>('SELECT id FROM connections');
  while (ids.length > 0 && !stopping.aborted) {
    await store.write(() => {
      for (const pacer = new Pacer(); ids.length > 0 && !pacer.due; ) {
        const id = Number(ids.pop());
        store.run('DELETE FROM idempotencyKeys WHERE connectionId = ? AND expiresAt <= ?', id, now);
        store.run(DELETE_OLD_READS, { id, since: now - READS_KEPT });
      }
    });
  }
}

/** A timer that does not keep the process alive. */
export function every(intervalMs: number, tick: () => unknown): () => void {
  const timer = setInterval(tick, intervalMs).unref();
  return () => clearInterval(timer);
}

/** Runs `work` again and again, never two at once, logging its failures. Returns what stops it. */
export function repeat(services: Services, intervalMs: number, work: () => Promise<unknown>): () => Promise<void> {
  let running: Promise<unknown> | undefined;
  const stop = services.every(intervalMs, () => {
    running ??= work()
      .catch((error: unknown) => services.log.error({ err: error }, 'Background work failed'))
      .finally(() => {
        running = undefined;
      });
    return running;
  });
  return async () => {
    stop();
    await running;
  };
}

/** Joins the functions that stop several kinds of background work into one. */
export function stopAll(stops: (() => unknown)[]): () => Promise<void> {
  return async () => void (await Promise.all(stops.map((stop) => stop())));
}

async function keepHouse(services: Services): Promise<void> {
  await purgeExpired(services);
  await keepDailyBackups(services.store.db, services.config.dataFolder, services.clock());
}

/** Starts all background work, the features' included. Returns what stops it. */
export function startJobs(services: Services): () => Promise<void> {
  const stops: (() => unknown)[] = [repeat(services, 10 * MINUTE, () => keepHouse(services))];
  for (const { sendReminders, start } of services.registry.features) {
    if (sendReminders) stops.push(repeat(services, REMINDER_CHECK_MS, () => sendReminders(services)));
    if (start) stops.push(start(services));
  }
  return stopAll(stops);
}
