import { expect, test } from 'vitest';
import { MB } from './findings.ts';
import { floods } from './floods.ts';
import { kills } from './kills.ts';
import { limits } from './limits.ts';
import { migration } from './migration.ts';
import { fullDisk, lockedDatabase } from './outages.ts';
import { placeServer } from './place-server.ts';
import { PLOTS } from './plots.ts';
import { races } from './races.ts';
import { soak } from './soak.ts';

// Each check throws at the first thing that does not hold. Its figures depend on the machine, and are not judged here.

// Elsewhere there is no prlimit, and 127.0.0.2 is not a local address.
const onLinux = test.runIf(process.platform === 'linux');

test('a kill amid writes loses nothing acknowledged, and leaves nothing half done', async () => {
  const { counts } = await kills({ rounds: 2 });
  for (const what of ['steps cut off', 'reminders sent', 'changes streamed']) expect(counts[what]).toBeGreaterThan(0);
});

test('a kill amid the migration leaves one format or the other, whole', async () => {
  const { counts } = await migration({ rounds: 1, copies: 5 });
  expect(counts['kills before the backup']).toBe(1);
  expect(counts['kills after the migration']).toBeLessThan(3);
});

test('of racing approvals, undos or retries one takes effect, while a command writes', async () => {
  expect((await races({ racers: 4, commands: 1 })).counts.races).toBeGreaterThanOrEqual(44);
});

onLinux('a full disk refuses writes, serves pages, and recovers', async () => {
  expect((await fullDisk({ writers: 4 })).counts['writes refused, then retried']).toBeGreaterThan(4);
});

test('a locked database refuses writes, serves pages, and recovers', async () => {
  expect((await lockedDatabase({ writers: 4 })).counts['writes refused, then retried']).toBe(4 + PLOTS.flat().length);
});

test('a failing place server leaves the built-in towns, and is used again once it works', async () => {
  await expect(placeServer({ faults: ['hangs up', 'sends a web page'] })).resolves.toBeDefined();
});

test('input at each limit is taken and input past it is refused, under a memory cap', async () => {
  expect((await limits({ far: 12 * MB })).counts['requests refused']).toBeGreaterThan(40);
});

onLinux("a room signs in and writes during another client's floods", async () => {
  expect((await floods({ connections: 4, seconds: 0 })).counts['flood requests']).toBe(20);
});

test('every request of the soak succeeds', async () => {
  expect((await soak({ seconds: 0, readings: 1 })).counts.requests).toBeGreaterThan(0);
});
