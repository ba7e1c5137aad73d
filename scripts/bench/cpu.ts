import type { Child } from '../support/child.ts';

export const CONNECTIONS = 16;

/** Node's options for a measured server. With PROFILE set, it leaves a CPU profile. */
export const PROFILE_OPTIONS = process.env.PROFILE ? ['--cpu-prof'] : [];

/** Microseconds of a server's CPU, and the requests that took them. */
export interface Spent {
  cpu: number;
  requests: number;
}

async function cpuOf(server: Child, work: () => Promise<unknown>): Promise<number> {
  const before = await server.usage();
  await work();
  return (await server.usage()).cpu - before.cpu;
}

/** Keeps every connection busy for a time. `settle` makes the server finish what it has put off. */
export async function steadily(
  server: Child,
  milliseconds: number,
  run: () => Promise<unknown>,
  settle?: () => Promise<unknown>,
): Promise<Spent> {
  const end = performance.now() + milliseconds;
  let requests = 0;
  const connection = async (): Promise<void> => {
    do {
      await run();
      requests++;
    } while (performance.now() < end);
  };
  const cpu = await cpuOf(server, () => Promise.all(Array.from({ length: CONNECTIONS }, connection)).then(settle));
  return { cpu, requests };
}

/** Runs all the calls at once, again and again for a time. Resetting them in between is not counted. */
export async function inRounds(
  server: Child,
  milliseconds: number,
  calls: { run(): Promise<unknown>; reset(): Promise<unknown> }[],
): Promise<Spent> {
  const end = performance.now() + milliseconds;
  const spent = { cpu: 0, requests: 0 };
  do {
    spent.cpu += await cpuOf(server, () => Promise.all(calls.map(({ run }) => run())));
    spent.requests += calls.length;
    await Promise.all(calls.map(({ reset }) => reset()));
  } while (performance.now() < end);
  return spent;
}
