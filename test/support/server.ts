import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { afterAll, beforeAll, onTestFinished, vi } from 'vitest';
import { readConfig } from '../../src/config.ts';
import { startServer } from '../../src/server.ts';
import { databaseFile } from '../../src/store/open.ts';
import { TestRoom } from './room.ts';

/** A real server on a free port, with its own data folder and a clock that the test can move. */
export class TestServer {
  folder = mkdtempSync(join(tmpdir(), 'ourlist-test-'));
  logs = [];
  random = Math.random;
  url = '';
  running;
  #env;
  #fixedNow;
  #offset = 0;
  #timers;

  /**
   * `now` stops the clock at that instant. `env` holds settings, or is a function that gives them.
   * `data` is the content of a database file to start with. Without `realTimers`, periodic jobs wait for `runJobs`,
   * or what a test finds would depend on how long it has taken.
   */
  constructor({ now = undefined, env = {}, data = undefined, realTimers = false } = {}) {
    if (!realTimers) this.#timers = new Set();
    if (data) writeFileSync(databaseFile(this.folder), data);
    this.#env = env;
    if (now) this.setTime(now);
  }

  get engine() {
    return this.running.engine;
  }

  get store() {
    return this.engine.store;
  }

  now = () => (this.#fixedNow ?? Date.now()) + this.#offset;

  setTime(instant) {
    this.#fixedNow = new Date(instant).getTime();
    this.#offset = 0;
  }

  advance(milliseconds) {
    this.#offset += milliseconds;
  }

  #every = (_intervalMs, tick) => {
    this.#timers.add(tick);
    return () => this.#timers.delete(tick);
  };

  async runJobs() {
    for (const tick of this.#timers) await tick();
  }

  async start() {
    const env = typeof this.#env === 'function' ? await this.#env() : this.#env;
    const config = readConfig({ PORT: String(this.running?.port ?? 0), OURLIST_DATA: this.folder, ...env });
    const log = pino({}, { write: (line) => this.logs.push(line) });
    const isRestart = Boolean(this.running);
    const every = this.#timers && this.#every;
    this.running = await startServer(config, { clock: this.now, random: this.random, every, log });
    // Only a power cut would show the difference.
    this.store.db.pragma('synchronous = OFF');
    this.url = `http://127.0.0.1:${this.running.port}`;
    // By the time it has answered once, clients have seen their old kept-alive sockets close.
    if (isRestart) await vi.waitFor(() => fetch(`${this.url}/healthz`, { method: 'HEAD' }), 30_000);
    return this;
  }

  /** Comes back on the same port and data. */
  async restart() {
    await this.running.stop();
    await this.start();
  }

  async stop() {
    await this.running.stop();
    rmSync(this.folder, { recursive: true });
  }

  /** Runs `work` against a second server that starts with a copy of this one's data and time. */
  async onCopy(work) {
    await this.store.flush();
    const copy = new TestServer({ now: this.now(), data: this.store.db.serialize() });
    copy.random = () => 0.5;
    await copy.start();
    try {
      return await work(copy);
    } finally {
      await copy.stop();
    }
  }

  /** An empty room whose admin is Sam. */
  room(settings = {}) {
    return TestRoom.empty(this, settings);
  }

  /** The filled room of `ourlist demo`. */
  demo(timezone = 'UTC') {
    return TestRoom.demo(this, timezone);
  }
}

/** One server for a test file. Tests keep apart by each making a room. */
export function useServer(options = {}) {
  const server = new TestServer(options);
  beforeAll(() => server.start());
  afterAll(() => server.stop());
  return server;
}

/** A server for one test, which is stopped after it. */
export async function ownServer(options = {}) {
  const server = await new TestServer(options).start();
  onTestFinished(() => server.stop());
  return server;
}
