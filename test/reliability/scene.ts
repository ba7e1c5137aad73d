import assert from 'node:assert/strict';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import Database from 'better-sqlite3';
import { type Child, startOurlist } from '../../scripts/support/child.ts';
import { CookieClient } from '../../scripts/support/cookie-client.ts';
import { createKey } from '../../src/auth/keys.ts';
import { createDemoRoom, DEMO_PINS, type DemoRoom } from '../../src/commands/demo-room.ts';
import { readConfig } from '../../src/config.ts';
import { APPROVAL_KINDS } from '../../src/engine/access/actor.ts';
import type { ConnectionSettings } from '../../src/engine/access/connections.ts';
import type { Engine } from '../../src/engine/call.ts';
import { packageFile } from '../../src/lib/paths.ts';
import { openEngine } from '../../src/server.ts';
import { using } from '../../src/store/backup.ts';
import { databaseFile } from '../../src/store/open.ts';
import { Caller } from './client.ts';

const NO_LIMIT = 100_000_000;

export interface Household extends DemoRoom {
  /** Its calls never wait. */
  trusted: Caller;
  /** Its every change waits for approval. */
  asking: Caller;
  /** For reads that hand over imported text, after which its changes would wait. */
  reading: Caller;
  /** It has the default rate limit. */
  ordinary: Caller;
}

interface Settings {
  env?: NodeJS.ProcessEnv;
  nodeOptions?: string[];
}

/** Node's options for preloading a module of `scripts/support`. */
export function preload(name: string): string[] {
  return ['--import', pathToFileURL(packageFile('dist/scripts/support', `${name}.js`)).href];
}

/** The built server in a process of its own, on a scratch folder that holds a demo room. */
export class Scene {
  readonly folder = mkdtempSync(join(tmpdir(), 'ourlist-reliability-'));
  // In the data folder, so that a full disk stops the log too.
  readonly #logFile = join(this.folder, 'server.log');
  readonly #settings: Settings;
  server!: Child;
  home!: Household;

  private constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** Runs a check, after which the database must still be sound. */
  static async run<T>(settings: Settings, check: (scene: Scene) => Promise<T>): Promise<T> {
    const scene = new Scene(settings);
    try {
      scene.home = await scene.addRoom();
      await scene.start();
      const result = await check(scene);
      scene.checkDatabase();
      return result;
    } catch (error) {
      if (scene.server) console.error(`The server's log ends:\n${scene.log.slice(-2000)}`);
      throw error;
    } finally {
      await scene.server?.stop('SIGKILL');
      rmSync(scene.folder, { recursive: true });
    }
  }

  get url(): string {
    return this.server.url;
  }

  get log(): string {
    return readFileSync(this.#logFile, 'utf8');
  }

  async start(): Promise<void> {
    const { env, nodeOptions } = this.#settings;
    const log = openSync(this.#logFile, 'a');
    this.server = await startOurlist(this.folder, env, nodeOptions, log).finally(() => closeSync(log));
  }

  /** Opens the data beside the server, as a command does. */
  async withEngine<T>(work: (engine: Engine) => Promise<T>): Promise<T> {
    const engine = openEngine(readConfig({ OURLIST_DATA: this.folder }));
    try {
      return await work(engine);
    } finally {
      await engine.store.close();
    }
  }

  addRoom(): Promise<Household> {
    return this.withEngine(async (engine) => {
      const room = await createDemoRoom(engine, 'UTC');
      const caller = (settings: ConnectionSettings): Caller => {
        const scopes = engine.registry.presetScopes('full');
        return new Caller(this, createKey(engine, room.adminId, { name: 'Check', scopes, ...settings }).key);
      };
      return engine.store.write(() => ({
        ...room,
        trusted: caller({ rate: NO_LIMIT, autoApprove: [...APPROVAL_KINDS] }),
        asking: caller({ name: 'Asking', rate: NO_LIMIT, autonomy: 'confirm' }),
        reading: caller({ rate: NO_LIMIT }),
        ordinary: caller({}),
      }));
    });
  }

  signIn({ code }: Household = this.home): Promise<CookieClient> {
    return new CookieClient(this.url).signIn(code, DEMO_PINS.Sam);
  }

  read<T>(work: (db: Database.Database) => T): T {
    return using(new Database(databaseFile(this.folder), { readonly: true }), work);
  }

  /** The first column of every row, straight from the database file. */
  values<T>(sql: string, ...parameters: unknown[]): T[] {
    return this.read((db) => db.prepare(sql).pluck().all(parameters) as T[]);
  }

  count(from: string, ...parameters: unknown[]): number {
    return Number(this.values(`SELECT count(*) FROM ${from}`, ...parameters)[0]);
  }

  /** How many changes the activity holds. */
  changesLogged(): number {
    return this.count("activity WHERE NOT isRead AND outcome = 'done'");
  }

  checkDatabase(): void {
    this.read(assertSound);
  }
}

export function assertSound(db: Database.Database): void {
  assert.equal(db.pragma('integrity_check', { simple: true }), 'ok');
  assert.deepEqual(db.pragma('foreign_key_check'), []);
}

/** Opens a request's page, and returns what its Approve button would send. Empty once it has been decided. */
export async function openApproval(person: CookieClient, id: number): Promise<{ fingerprint?: string }> {
  const page = await person.get(`/approvals/${id}`);
  assert.equal(page.status, 200, `The page of approval ${id} gave ${page.status}.`);
  return { fingerprint: /name="fingerprint" value="([^"]+)"/.exec(page.text)?.[1] };
}
