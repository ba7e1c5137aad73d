import { randomInt } from 'node:crypto';
import { cpus } from 'node:os';
import { printTable, verdict } from '../../scripts/support/report.ts';
import { dearestReads } from './dearest-reads.ts';
import { type Findings, MB } from './findings.ts';
import { floods } from './floods.ts';
import { hostileAgent } from './hostile/index.ts';
import { kills } from './kills.ts';
import { limits } from './limits.ts';
import { migration } from './migration.ts';
import { fullDisk, lockedDatabase } from './outages.ts';
import { placeServer } from './place-server.ts';
import { races } from './races.ts';
import { soak } from './soak.ts';

const CHECKS: Record<string, () => Promise<Findings>> = {
  kills: () => kills({ rounds: 200 }),
  migration: () => migration({ rounds: 24, copies: 50 }),
  races: () => races({ racers: 50, commands: 20 }),
  disk: () => fullDisk({ writers: 8 }),
  lock: () => lockedDatabase({ writers: 50 }),
  places: () => placeServer({}),
  limits: () => limits({ far: 200 * MB }),
  floods: () => floods({ connections: 32, seconds: 5 }),
  reads: () => dearestReads({ things: 20_000, festivals: 200, habitDays: 9800, home: 1 }),
  hostile: () => hostileAgent({ seed: Number(process.env.SEED ?? randomInt(1e9)), calls: 100_000 }),
  soak: () => soak({ seconds: 600, readings: 5 }),
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
if (!wanted.every((name) => name in CHECKS)) throw new Error(`The checks are ${Object.keys(CHECKS).join(', ')}.`);

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const [name, check] of Object.entries(CHECKS).filter(([one]) => wanted.includes(one))) {
  try {
    const { counts, figures = [] } = await check();
    printTable(name, [
      ['', 'Measured', 'At most', ''],
      ...Object.entries(counts),
      ...figures.map(({ what, measured, most }) => [what, measured.toFixed(1), most, verdict(measured, most)]),
    ]);
  } catch (error) {
    process.exitCode = 1;
    console.log(`\n## ${name}: FAILED\n\n`, error);
  }
}
