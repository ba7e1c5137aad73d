import { DAY, MINUTE } from '../../lib/time/durations.ts';
import type { Store } from '../../store/store.ts';
import { AGENT_ID, type Agent, agentId } from './actor.ts';
import { DEFAULT_RATE, seconds, tooMany } from './limits.ts';

const SERVER_MS_PER_MINUTE = 2000;
const DISK_MB_PER_DAY = 60;
const MAX_OPEN = 4;

interface DiskUsage {
  storedBytes: number;
  /** When `storedBytes` is reset to zero. */
  storedUntil: number;
}

interface Usage extends DiskUsage {
  spentMs: number;
  /** When the present minute began, by `performance.now`. */
  spentSince: number;
  open: number;
}

/** Holds each agent to its share of the server's time and disk, which grow with its rate, and to a few open waits. */
export class Allowances {
  readonly #store: Store;
  readonly #clock: () => number;
  readonly #usage = new Map<number, Usage>();

  constructor(store: Store, clock: () => number) {
    this.#store = store;
    this.#clock = clock;
  }

  /** Refuses if the agent has used up its time or its disk. */
  check(agent: Agent): void {
    const usage = this.#usageOf(agent);
    const allowed = SERVER_MS_PER_MINUTE * scale(agent);
    if (usage.spentMs >= allowed) {
      const wait = Math.floor(usage.spentMs / allowed) * MINUTE - (performance.now() - usage.spentSince);
      const message = `This connection has used its ${Math.round(allowed / 1000)} seconds of the server's time a minute.`;
      throw tooMany(message, seconds(wait));
    }
    this.checkDisk(agent, 0);
  }

  /** Refuses if this many more bytes would bring the agent past its share of the disk. */
  checkDisk(agent: Agent, bytes: number): void {
    const { storedBytes, storedUntil } = this.#usageOf(agent);
    const allowed = Math.round(DISK_MB_PER_DAY * scale(agent));
    if (storedBytes + bytes < allowed * 1_000_000) return;
    const message = `This connection may store ${allowed} MB on the server's disk a day, its log included.`;
    throw tooMany(message, seconds(storedUntil - this.#clock()));
  }

  spendTime(agent: Agent, milliseconds: number): void {
    this.#usageOf(agent).spentMs += milliseconds;
  }

  /** Runs `work`, and charges the agent, if it is one, for the time until it returns. */
  timed<T>(actor: Pick<Agent, 'member'> & { connection: Agent['connection'] | null }, work: () => T): T {
    const startedAt = performance.now();
    try {
      return work();
    } finally {
      if (actor.connection) this.spendTime(actor as Agent, performance.now() - startedAt);
    }
  }

  /** Gives the total, which the call log saves. */
  spendDisk(agent: Agent, bytes: number): DiskUsage {
    const usage = this.#usageOf(agent);
    usage.storedBytes += bytes;
    return usage;
  }

  /** Runs a wait or a stream, of which an agent may have only a few at once. */
  async holdOpen<T>(agent: Agent, work: () => Promise<T>): Promise<T> {
    const usage = this.#usageOf(agent);
    if (usage.open >= MAX_OPEN) throw tooMany(`This connection has ${MAX_OPEN} waits or streams open already.`, 5);
    usage.open++;
    try {
      return await work();
    } finally {
      usage.open--;
    }
  }

  #usageOf(agent: Agent): Usage {
    const id = agentId(agent);
    const usage = this.#usage.get(id) ?? this.#load(agent);
    const minutes = Math.floor((performance.now() - usage.spentSince) / MINUTE);
    if (minutes > 0) {
      // What one long call took beyond the allowance counts against the minutes that follow.
      usage.spentMs = Math.max(0, usage.spentMs - minutes * SERVER_MS_PER_MINUTE * scale(agent));
      usage.spentSince += minutes * MINUTE;
    }
    const now = this.#clock();
    if (usage.storedUntil <= now) Object.assign(usage, { storedBytes: 0, storedUntil: now + DAY });
    return usage;
  }

  #load(agent: Agent): Usage {
    const saved = this.#store.get<DiskUsage>(
      `SELECT storedBytes, storedUntil FROM connections c WHERE memberId = ? AND ${AGENT_ID} = ?
       ORDER BY storedUntil DESC, storedBytes DESC`,
      agent.member.id,
      agentId(agent),
    );
    const usage = { storedBytes: 0, storedUntil: 0, ...saved, spentMs: 0, spentSince: performance.now(), open: 0 };
    this.#usage.set(agentId(agent), usage);
    return usage;
  }
}

function scale({ connection }: Agent): number {
  return Math.max(1, connection.rate / DEFAULT_RATE);
}
