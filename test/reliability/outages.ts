import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import Database from 'better-sqlite3';
import type { CookieClient } from '../../scripts/support/cookie-client.ts';
import { databaseFile } from '../../src/store/open.ts';
import { atOnce, Unavailable } from './client.ts';
import { type Findings, timed } from './findings.ts';
import { Follower } from './follower.ts';
import { CHECKLIST, PLOTS } from './plots.ts';
import { Scene } from './scene.ts';
import { Stories, type Story } from './story.ts';

const MAX_WAVES = 200;
const SPACE_LEFT = 1_000_000;
const PAGES = [
  '/ideas',
  '/calendar',
  '/checklists',
  '/chores',
  '/notes',
  '/settings/agents',
  '/settings/agents/activity',
];

/** Writes around an outage, and what the server said to them. */
class Ledger {
  readonly #scene: Scene;
  readonly #loggedBefore: number;
  readonly #follower: Follower;
  /** A story for each step of each plot, stopped just before that step. */
  readonly #poised: Story[] = [];
  readonly person: CookieClient;
  readonly stories: Stories;
  readonly refused = new Set<Story>();
  saved = 0;

  private constructor(scene: Scene, person: CookieClient, stories: Stories) {
    this.#scene = scene;
    this.#loggedBefore = scene.changesLogged();
    this.#follower = new Follower(scene, person);
    this.person = person;
    this.stories = stories;
  }

  static async open(scene: Scene): Promise<Ledger> {
    const person = await scene.signIn();
    const ledger = new Ledger(scene, person, await Stories.open(scene, person));
    await ledger.#follower.resume();
    for (const plot of PLOTS) {
      await atOnce(plot.length, async (step) => {
        const story = ledger.stories.begin(plot);
        while (story.step < step) await story.advance();
        ledger.#poised.push(story);
      });
    }
    // The second step leaves a message in the session, which the next page tries to remove.
    const shopping = ledger.stories.begin(CHECKLIST);
    while (shopping.step < 2) await shopping.advance();
    return ledger;
  }

  async write(story: Story): Promise<void> {
    try {
      await story.advance();
      this.saved++;
      this.refused.delete(story);
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      this.refused.add(story);
    }
  }

  /** One step by each of so many writers. */
  async wave(writers: number): Promise<void> {
    await atOnce(writers, (writer) => this.write(this.stories.of(writer)));
  }

  /** While nothing can be saved: every kind of write is refused, reads go on, and the streams tell of nothing. */
  async endure(writers: number): Promise<{ refusal: number; slowest: number }> {
    const { saved } = this;
    const version = await this.#follower.catchUp();
    const [refusal, slowest] = await Promise.all([
      timed(() => this.wave(writers)),
      readsAndPages(this.#scene, this.person),
      assertFormIsKept(this.person),
      ...this.#poised.map((story) => this.write(story)),
    ]);
    assert.equal(this.saved, saved, 'A write was acknowledged during the outage.');
    assert.equal(await this.#follower.catchUp(), version, 'The live stream told of a change that was refused.');
    await this.#follower.resume();
    return { refusal, slowest };
  }

  /** Nothing refused was kept. The same process now takes it, and all of it outlasts a kill. */
  async recover(): Promise<Findings['counts']> {
    this.stories.audit(this.#loggedBefore);
    const counts = { 'writes saved': this.saved, 'writes refused, then retried': this.refused.size };
    await Promise.all([...this.refused].map((story) => this.write(story)));
    assert.equal(this.refused.size, 0, 'The server did not recover.');
    await this.#follower.catchUp();
    await this.#scene.server.stop('SIGKILL');
    await this.#scene.start();
    this.stories.audit(this.#loggedBefore);
    return { ...counts, ...this.#follower.counts };
  }
}

async function assertFormIsKept(person: CookieClient): Promise<void> {
  const page = await person.post('/entries', { kind: 'idea', title: 'Typed by hand', _back: '/ideas' });
  assert.equal(page.status, 503);
  assert.match(page.text, /cannot save/);
  assert.match(page.text, /value="Typed by hand"/);
}

/** Returns the slowest, in milliseconds. */
async function readsAndPages({ home }: Scene, person: CookieClient): Promise<number> {
  const durations = [await timed(() => home.trusted.done('list_entries'))];
  for (const path of [...PAGES, '/healthz'])
    durations.push(await timed(async () => assert.equal((await person.get(path)).status, 200, path)));
  return Math.max(...durations);
}

function limitFileSize({ server }: Scene, bytes: number | 'unlimited'): void {
  execFileSync('prlimit', [`--pid=${server.process.pid}`, `--fsize=${bytes}:`]);
}

/** A limit on the size of the server's files stands in for the disk, since setting it takes no root. Linux only. */
export function fullDisk({ writers }: { writers: number }): Promise<Findings> {
  return Scene.run({}, async (scene) => {
    const ledger = await Ledger.open(scene);
    // The log is reused once it has been moved into the database, and would then not grow.
    await scene.withEngine(async ({ store }) => store.commits.checkpoint());
    limitFileSize(scene, statSync(`${databaseFile(scene.folder)}-wal`).size + SPACE_LEFT);
    for (let wave = 0; wave < MAX_WAVES && ledger.refused.size === 0; wave++) await ledger.wave(writers);
    assert(ledger.saved > 0 && ledger.refused.size > 0, 'The disk did not fill amid the writes.');

    // A small write might still have fitted.
    limitFileSize(scene, 0);
    const { slowest } = await ledger.endure(writers);
    limitFileSize(scene, 'unlimited');
    return {
      counts: await ledger.recover(),
      figures: [{ what: 'Slowest read or page, ms', measured: slowest, most: 1000 }],
    };
  });
}

/** Another process holds the write lock: briefly, which writes wait out, and then for longer than they wait. */
export function lockedDatabase({ writers }: { writers: number }): Promise<Findings> {
  return Scene.run({}, async (scene) => {
    const ledger = await Ledger.open(scene);
    const holder = new Database(databaseFile(scene.folder));
    try {
      holder.exec('BEGIN IMMEDIATE');
      const waiting = ledger.wave(writers);
      await scene.home.trusted.done('whoami');
      holder.exec('ROLLBACK');
      await waiting;
      assert.equal(ledger.saved, writers, 'A brief lock was not waited out.');

      holder.exec('BEGIN IMMEDIATE');
      const { refusal, slowest } = await ledger.endure(writers);
      holder.close();
      const figures = [
        { what: 'Wait for the refusal, ms', measured: refusal, most: 6000 },
        { what: 'Slowest read or page, ms', measured: slowest, most: 1000 },
      ];
      return { counts: await ledger.recover(), figures };
    } finally {
      holder.close();
    }
  });
}
