import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, watch, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { packageFile } from '../../src/lib/paths.ts';
import { backupsFolder, using } from '../../src/store/backup.ts';
import { databaseFile } from '../../src/store/open.ts';
import type { Findings } from './findings.ts';
import { assertSound } from './scene.ts';

const SAMPLES = ['1-household', '1'];
const STAGES = ['before the backup', 'in the backup', 'in the migration', 'after the migration'] as const;
/** So that a server which is killed late has not sent reminders meanwhile. */
const NO_BACKGROUND_WORK = 'data:text/javascript,setInterval = (work) => setTimeout(work, 1e9)';

type Stage = (typeof STAGES)[number];
type Content = Record<string, unknown>;

/** A sample of format 1, with its entries, tasks and history so many times over. */
function enlarged(sample: string, copies: number): Buffer {
  const file = gunzipSync(readFileSync(packageFile('test/fixtures/formats', `${sample}.db.gz`)));
  return using(new Database(file), (db) => {
    for (const [table, id] of Object.entries({ entries: 'id', tasks: 'id', activity: 'id', history: 'activityId' })) {
      const columns = db.prepare<[string], string>('SELECT name FROM pragma_table_info(?)').pluck().all(table);
      db.exec(`WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ${copies})
        INSERT INTO ${table} SELECT ${columns.map((name) => (name === id ? `${id} + 1000 * n` : `"${name}"`))}
        FROM copies CROSS JOIN ${table}`);
    }
    // A server that finds none writes a random one.
    db.exec("INSERT OR IGNORE INTO settings VALUES ('cookieSecret', 'The same at every start')");
    return db.serialize();
  });
}

/** The format of a sound database, and a hash of each of its tables and of its schema. */
function contentOf(db: Database.Database): Content {
  assertSound(db);
  const hashOf = (sql: string): string => hash('sha1', JSON.stringify(db.prepare(sql).raw().all()));
  const tables = db.prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  return {
    format: db.pragma('user_version', { simple: true }),
    schema: hashOf('SELECT name, sql FROM sqlite_schema ORDER BY name'),
    ...Object.fromEntries(tables.map((name) => [name, hashOf(`SELECT * FROM ${name}`)])),
  };
}

/** Reads a copy, so that recovering from the kill is left to the next start. */
function contentIn(folder: string): Content {
  const copy = join(folder, '..', 'copy');
  rmSync(copy, { recursive: true, force: true });
  cpSync(folder, copy, { recursive: true, filter: (path) => path !== backupsFolder(folder) });
  return using(new Database(databaseFile(copy)), contentOf);
}

/** Starts the server, and kills it so long into a stage, or once it serves. Returns when each stage began, in ms. */
async function start(folder: string, stage: number, delay: number): Promise<number[]> {
  const began: number[] = [];
  let timer: NodeJS.Timeout | undefined;
  const watcher = watch(backupsFolder(folder), (_event, name) => reach(name?.endsWith('.db') ? 2 : 1));
  const server = spawn(process.execPath, ['--import', NO_BACKGROUND_WORK, packageFile('dist/src/cli.js'), 'serve'], {
    env: { OURLIST_DATA: folder, PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const kill = (): boolean => server.kill('SIGKILL');
  function reach(reached: number): void {
    while (began.length <= reached) began.push(performance.now());
    if (reached === STAGES.length - 1) kill();
    else if (reached >= stage) timer ??= setTimeout(kill, delay);
  }
  reach(0);
  server.stdout.once('data', () => reach(STAGES.length - 1));
  const [, signal] = await once(server, 'exit');
  watcher.close();
  clearTimeout(timer);
  assert.equal(signal, 'SIGKILL', 'The server did not start.');
  return began;
}

/**
 * Each round starts the server four times on one folder of format 1. The first three are killed before the backup, in
 * it and in the migration, a little later with each round. The fourth must finish the work.
 */
export async function migration({ rounds, copies }: { rounds: number; copies: number }): Promise<Findings> {
  const scratch = mkdtempSync(join(tmpdir(), 'ourlist-migration-'));
  const folder = join(scratch, 'data');
  const landed = Object.fromEntries(STAGES.map((stage) => [stage, 0])) as Record<Stage, number>;

  async function check(data: Buffer, share: number): Promise<void> {
    function reset(): void {
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(folder);
      writeFileSync(databaseFile(folder), data);
    }
    reset();
    const old = contentIn(folder);
    const began = await start(folder, STAGES.length - 1, 0);
    const migrated = contentIn(folder);
    assert.deepEqual([old.format, migrated.format], [1, 2]);

    for (let round = 0; round < share; round++) {
      reset();
      for (const stage of STAGES.keys()) {
        // A fifth more than the stage took, so that kills also land around its end.
        const lasts = 1.2 * (Number(began[stage + 1] ?? began[stage]) - Number(began[stage]));
        const reached = (await start(folder, stage, (lasts * round) / share)).length - 1;
        const found = contentIn(folder);
        const isDone = found.format === migrated.format;
        assert.deepEqual(found, isDone ? migrated : old);
        landed[STAGES[isDone ? STAGES.length - 1 : reached] as Stage]++;
        const files = readdirSync(backupsFolder(folder));
        for (const name of files.filter((one) => one.endsWith('.db'))) {
          const backup = using(new Database(join(backupsFolder(folder), name)), contentOf);
          assert.deepEqual(backup, old, `The backup ${name} is not the old data.`);
        }
        if (stage < STAGES.length - 1) continue;
        assert(isDone, 'The next start did not finish the migration.');
        assert.match(files.join(), /^before-format-2-\d+\.db$/, `Not one whole backup, but: ${files}`);
      }
    }
  }

  try {
    const samples = SAMPLES.slice(0, rounds);
    for (const sample of samples) await check(enlarged(sample, copies), Math.ceil(rounds / samples.length));
  } finally {
    rmSync(scratch, { recursive: true });
  }
  return { counts: Object.fromEntries(STAGES.map((stage) => [`kills ${stage}`, landed[stage]])) };
}
