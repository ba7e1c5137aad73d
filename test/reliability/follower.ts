import assert from 'node:assert/strict';
import type { ChildProcess } from 'node:child_process';
import type { CookieClient } from '../../scripts/support/cookie-client.ts';
import type { ChangeRecord } from '../../src/domain/change-feed.ts';
import { listen, type StreamEvent, send, until } from './client.ts';
import type { Scene } from './scene.ts';

const SOONER_THAN_A_HEARTBEAT_MS = 10_000;
const LISTED = "changes WHERE verb != 'kept'";
const DECIDED = `SELECT a.id FROM approvals a JOIN connections c ON c.id = connectionId
  WHERE c.name = 'Asking' AND status != 'pending'`;

/** What a reader of the changes has been given, and not yet compared with the database. */
class Feed {
  readonly #name: string;
  #given: string[] = [];
  #compared: number;
  cursor: number;
  count = 0;

  constructor(name: string, cursor: number) {
    this.#name = name;
    this.#compared = this.cursor = cursor;
  }

  take(changes: ChangeRecord[], cursor: number): void {
    this.#given.push(...changes.map(({ activityId, id }) => `${activityId} ${id}`));
    this.cursor = cursor;
    this.count += changes.length;
  }

  /** It was given exactly what is committed up to its cursor, once and in order. */
  audit(scene: Scene): void {
    const sql = `SELECT activityId || ' ' || thingId FROM ${LISTED} AND id > ? AND id <= ? ORDER BY id`;
    const committed = scene.values(sql, this.#compared, this.cursor);
    assert.deepEqual(this.#given, committed, `${this.#name} did not give the committed changes.`);
    this.#given = [];
    this.#compared = this.cursor;
  }
}

/** Follows the room in all three ways: the agents' stream, `get_changes`, and a page's live stream. */
export class Follower {
  readonly #scene: Scene;
  readonly #cookie: Record<string, string>;
  readonly #streamed: Feed;
  readonly #polled: Feed;
  readonly #decisions = new Set<number>();
  /** Each version that the page was told, and the process that first told it. */
  readonly #versions = new Map<string, ChildProcess>();
  #version: string | undefined;
  #caughtUp: { cursor: number; version?: string };
  #closers: (() => void)[] = [];

  /** The person's session must have no other live stream, which would replace this one. */
  constructor(scene: Scene, person: CookieClient) {
    this.#scene = scene;
    this.#cookie = { Cookie: person.cookieHeader };
    const cursor = this.#newest();
    this.#streamed = new Feed('The stream', cursor);
    this.#polled = new Feed('get_changes', cursor);
    this.#caughtUp = { cursor };
  }

  get counts(): Record<string, number> {
    return { 'changes streamed': this.#streamed.count, 'decisions streamed': this.#decisions.size };
  }

  /** Opens both streams from where they were, and closes any that are open. */
  async resume(): Promise<void> {
    const { url, home, server } = this.#scene;
    for (const close of this.#closers) close();
    this.#version = undefined;
    this.#closers = await Promise.all([
      home.asking.listen(this.#streamed.cursor, (event) => this.#hear(event)),
      listen(url, { path: '/live/stream', headers: this.#cookie }, ({ data }) => {
        this.#version = data;
        if (!this.#versions.has(data)) this.#versions.set(data, server.process);
      }),
    ]);
    await until(() => this.#version !== undefined, 'The live stream gave no version.');
    const toldBy = this.#versions.get(String(this.#version));
    assert(toldBy === server.process, 'After a restart, a page would take itself to be up to date.');
  }

  /** Nothing was told that is not committed, and nothing was passed over. Then `get_changes` is read to its end. */
  async audit(): Promise<void> {
    const scene = this.#scene;
    this.#streamed.audit(scene);
    const decided = new Set(scene.values(DECIDED));
    for (const id of this.#decisions) assert(decided.has(id), `The stream told of approval ${id}, which still waits.`);
    for (let more: true | undefined = true; more; ) {
      const input = { cursor: this.#polled.cursor, limit: 200 };
      type Page = { changes: ChangeRecord[]; cursor: number; more?: true };
      const { result } = await scene.home.asking.done<Page>('get_changes', input);
      this.#polled.take(result.changes, result.cursor);
      more = result.more;
    }
    this.#polled.audit(scene);
    assert.equal(this.#polled.cursor, this.#newest(), 'get_changes stops short.');
  }

  /** While nobody writes: waits until both streams have told of everything. Returns the page's version. */
  async catchUp(): Promise<string | undefined> {
    const scene = this.#scene;
    const cursor = this.#newest();
    await until(() => this.#streamed.cursor >= cursor, 'The stream stops short.');
    const decided = scene.values<number>(DECIDED);
    await until(() => decided.every((id) => this.#decisions.has(id)), 'The stream missed a decision.');
    await until(
      async () => {
        const { text } = await send(scene.url, { path: '/live/version', headers: this.#cookie });
        return text === this.#version;
      },
      'The live stream stops short.',
      SOONER_THAN_A_HEARTBEAT_MS,
    );
    const version = this.#version;
    if (cursor > this.#caughtUp.cursor) assert.notEqual(version, this.#caughtUp.version, 'A page missed a change.');
    this.#caughtUp = { cursor, version };
    await this.audit();
    return version;
  }

  #newest(): number {
    return Number(this.#scene.values(`SELECT id FROM ${LISTED} ORDER BY id DESC LIMIT 1`)[0]);
  }

  #hear({ event, id, data }: StreamEvent): void {
    if (event === 'approval') this.#decisions.add(JSON.parse(data).id);
    this.#streamed.take(event === 'change' ? [JSON.parse(data)] : [], Number(id));
  }
}
