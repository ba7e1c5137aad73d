import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { MINUTE } from '../../src/lib/time/durations.ts';
import { type Child, startOurlist } from '../support/child.ts';
import { printTable, verdict } from '../support/report.ts';
import { exchange, type HttpReply, type HttpRequest } from './client.ts';
import { PROFILE_OPTIONS } from './cpu.ts';
import { addDearestRoom, addHouseholds, type Household } from './crowd.ts';
import { mcpCall } from './requests.ts';
import { withScratchData } from './rooms.ts';
import { isPage, MCP, REST } from './surfaces.ts';

const HOUSEHOLDS = 2000;
const TARGET_MS = 100;
const PHASE_MS = Number(process.env.BENCH_SECONDS ?? 60) * 1000;
// Opening the stream counts among the first minute's 60 calls, and a late call may fall into the next minute.
const CALL_EVERY_MS = MINUTE / 58;
const PAGE_EVERY_MS = MINUTE / 10;
/** The run ends early once the server is this many requests behind. */
const MAX_WAITING = 2000;
const DRAIN_MS = 15_000;

/** Sends each request at its time, whether or not earlier ones have been answered, and times it from then. */
class Traffic {
  readonly #url: string;
  readonly #households: Household[];
  readonly #startedAt = performance.now();
  readonly #sent = { calls: 0, pages: 0 };
  waiting = 0;
  isOverloaded = false;
  changes = 0;
  readonly failures: string[] = [];

  constructor(url: string, households: Household[]) {
    this.#url = url;
    this.#households = households;
  }

  /** Gives the waits in milliseconds, which go on arriving. With `rampUp`, the households join one after another. */
  async run(milliseconds: number, rampUp = false): Promise<number[]> {
    const { length } = this.#households;
    const waits: number[] = [];
    const start = performance.now();
    for (let now = start; now < start + milliseconds && !this.isOverloaded; now = performance.now()) {
      const joined = rampUp ? (length * (now - start)) / milliseconds : length;
      for (const [kind, every] of [
        ['calls', CALL_EVERY_MS],
        ['pages', PAGE_EVERY_MS],
      ] as const) {
        const dueAt = (): number => this.#startedAt + (this.#sent[kind] * every) / length;
        for (; dueAt() <= now && !this.isOverloaded; this.#sent[kind]++) {
          // A stride spreads those who have joined over the whole interval.
          if (((this.#sent[kind] % length) * 7919) % length < joined)
            void this.#send(kind, this.#sent[kind], dueAt(), waits);
        }
      }
      await setTimeout(1);
    }
    return waits;
  }

  async #send(kind: 'calls' | 'pages', turn: number, dueAt: number, waits: number[]): Promise<void> {
    const { length } = this.#households;
    const [household, sent] = [this.#households[turn % length] as Household, Math.floor(turn / length)];
    const { request, isChange } =
      kind === 'calls' ? household.call(sent) : { request: household.page(sent), isChange: false };
    if (++this.waiting >= MAX_WAITING) this.isOverloaded = true;
    const succeeded = await this.check(request, kind === 'calls' ? MCP.succeeded : isPage);
    this.waiting--;
    waits.push(performance.now() - dueAt);
    if (succeeded && isChange) this.changes++;
  }

  async check(request: HttpRequest, isRight: (reply: HttpReply) => boolean): Promise<boolean> {
    const reply = await exchange(this.#url, request).catch((error: Error) => ({ status: 0, text: error.message }));
    if (isRight(reply)) return true;
    this.failures.push(`${request.path}: ${reply.status} ${reply.text.slice(0, 300)}`);
    return false;
  }
}

/** Opens each agent's event stream, and counts what arrives. */
async function listen(url: string, households: Household[]): Promise<{ changes: number; ended: number }> {
  const heard = { changes: 0, ended: 0 };
  for (const { key } of households) {
    const request = get(`${url}/api/agent/events`, { headers: { authorization: `Bearer ${key}` }, agent: false });
    const [stream] = (await once(request, 'response')) as [IncomingMessage];
    if (stream.statusCode !== 200) throw new Error(`A stream answered ${stream.statusCode}.`);
    let unfinished = '';
    stream.setEncoding('utf8').on('data', (text: string) => {
      const lines = (unfinished + text).split('\n');
      unfinished = lines.pop() ?? '';
      heard.changes += lines.filter((line) => /^event: ?change$/.test(line)).length;
    });
    stream.on('error', () => undefined).on('close', () => heard.ended++);
  }
  return heard;
}

/** The room's agent calls once a second, until its share of the server's time is used. Its person never pauses. */
async function sendDearest(
  traffic: Traffic,
  { calls, pages }: Record<'calls' | 'pages', HttpRequest[]>,
  stopped: AbortSignal,
): Promise<void> {
  const loop = async (
    requests: HttpRequest[],
    isRight: (reply: HttpReply) => boolean,
    pause: number,
  ): Promise<void> => {
    for (let sent = 0; !stopped.aborted; sent++)
      await Promise.all([traffic.check(requests[sent % requests.length] as HttpRequest, isRight), setTimeout(pause)]);
  };
  await Promise.all([
    loop(calls, (reply) => REST.succeeded(reply) || reply.status === 429, CALL_EVERY_MS),
    loop(pages, isPage, 0),
  ]);
}

/** The first requests load and compile what the server has put off. */
async function warmUp(url: string, crowd: Household[]): Promise<void> {
  const [{ key }] = crowd as [Household];
  await exchange(url, mcpCall(key, 'list_entries', {}));
  for (let sent = 0; sent < 200; sent++) await exchange(url, (crowd[sent % crowd.length] as Household).page(sent));
}

async function until(isDone: () => boolean): Promise<void> {
  for (const end = performance.now() + DRAIN_MS; !isDone() && performance.now() < end; ) await setTimeout(20);
}

/** Runs one phase. Gives what makes its row, once its replies are in. */
async function phase(name: string, server: Child, traffic: Traffic): Promise<() => (string | number)[]> {
  if (traffic.isOverloaded) return () => [name, '', '', '', '', '', '', `${verdict(1, 0)}: too far behind to begin`];
  const [before, startedAt] = [await server.usage(), performance.now()];
  const waits = await traffic.run(PHASE_MS);
  const seconds = (performance.now() - startedAt) / 1000;
  const { isOverloaded } = traffic;
  const { cpu, rss } = await server.usage();
  return () => {
    waits.sort((a, b) => a - b);
    const percentile = (share: number): number => waits[Math.ceil(waits.length * share) - 1] ?? Number.NaN;
    return [
      name,
      (waits.length / seconds).toFixed(0),
      ...[0.5, 0.99, 1].map((share) => percentile(share).toFixed(1)),
      `${((cpu - before.cpu) / 1e4 / seconds).toFixed(0)}%`,
      `${(rss / 1e6).toFixed(0)} MB`,
      isOverloaded ? `${verdict(1, 0)}: fell ${MAX_WAITING} requests behind` : verdict(percentile(0.99), TARGET_MS),
    ];
  };
}

/** Busy households on one process. With fewer than 2,000, the dearest room shrinks in proportion. */
export function capacity(households = String(HOUSEHOLDS)): Promise<void> {
  const count = Number(households);
  if (!Number.isInteger(count) || count < 1 || count > 5000) throw new Error('Give 1 to 5,000 households.');
  return withScratchData(async (engine, folder) => {
    const crowd = await addHouseholds(engine, count);
    const dearest = await addDearestRoom(engine, Math.min(1, count / HOUSEHOLDS));
    engine.store.db.pragma('wal_checkpoint(TRUNCATE)');
    const server = await startOurlist(folder, {}, PROFILE_OPTIONS);
    try {
      const heard = await listen(server.url, crowd);
      await warmUp(server.url, crowd);
      const traffic = new Traffic(server.url, crowd);
      await traffic.run(PHASE_MS, true);
      const alone = await phase(`${count} households`, server, traffic);
      const stop = new AbortController();
      let isSending = true;
      void sendDearest(traffic, dearest, stop.signal).then(() => {
        isSending = false;
      });
      const beside = await phase('Beside the dearest reads', server, traffic);
      stop.abort();
      await until(() => !isSending && traffic.waiting === 0 && heard.changes >= traffic.changes);

      printTable(`Capacity, with a target of ${TARGET_MS} ms for the 99th percentile`, [
        ['', 'Requests a second', 'Median, ms', '99th, ms', 'Longest, ms', 'CPU', 'Memory', ''],
        alone(),
        beside(),
      ]);
      const faults = {
        'wrong replies': traffic.failures.length,
        'requests unanswered': traffic.waiting,
        'streams ended': heard.ended,
        [`of ${traffic.changes} changes not streamed`]: Math.abs(traffic.changes - heard.changes),
      };
      console.log();
      for (const [what, number] of Object.entries(faults)) console.log(`${number} ${what}: ${verdict(number, 0)}`);
      for (const failure of traffic.failures.slice(0, 3)) console.log(failure);
    } finally {
      await server.stop();
    }
  });
}
