import { setTimeout } from 'node:timers/promises';
import autocannon from 'autocannon';
import { ACCESS_TOKEN_PREFIX } from '../../src/auth/oauth/constants.ts';
import { hashToken, newToken } from '../../src/auth/secrets.ts';
import type { Engine } from '../../src/engine/call.ts';
import { HOUR } from '../../src/lib/time/durations.ts';
import { type Child, startChild, startOurlist } from '../support/child.ts';
import { median, printTable, verdict } from '../support/report.ts';
import { CONNECTIONS, PROFILE_OPTIONS } from './cpu.ts';
import { fillEntries } from './fill/list.ts';
import { type JsonRequest, restCall } from './requests.ts';
import { filledRoom, withScratchData } from './rooms.ts';
import { type Room, SCENARIOS, type Scenario } from './scenarios.ts';

const ROUNDS = 5;
// Fewer writes, so that their room stays near its size.
const REQUESTS = { reads: 16_000, writes: 4000 };
// Reads are logged up to a second after they are answered, and that work must be counted.
const LOG_DELAY_MS = 1050;

type Row = (string | number)[];

async function roomOfThousand(engine: Engine, issuer: string): Promise<Room> {
  const { store } = engine;
  const { key, code, connectionId } = await filledRoom(engine, (ctx) => fillEntries(ctx, 1000));
  const accessToken = ACCESS_TOKEN_PREFIX + newToken();
  const record = {
    hash: hashToken(accessToken),
    kind: 'AccessToken',
    issuer,
    connectionId,
    expiresAt: Date.now() + HOUR,
    payload: '{}',
  };
  await store.write(() => store.insert('oauthRecords', record));
  return {
    key,
    accessToken,
    entryIds: store.values('SELECT e.id FROM entries e JOIN rooms r ON r.id = e.roomId WHERE code = ?', code),
  };
}

/** Microseconds of the server's CPU for each request. */
async function cpuPerRequest(
  server: Child,
  request: (n: number) => JsonRequest,
  { expected, writes }: Pick<Scenario, 'expected' | 'writes'>,
  settle = 0,
): Promise<number> {
  let sent = 0;
  const amount = writes ? REQUESTS.writes : REQUESTS.reads;
  const before = await server.usage();
  const result = await autocannon({
    url: server.url,
    connections: CONNECTIONS,
    amount,
    sampleInt: 20,
    requests: [{ method: 'POST', setupRequest: (base) => ({ ...base, ...request(sent++) }) }],
    verifyBody: (body) => String(body).includes(expected) && !String(body).includes('"replayed"'),
  } as autocannon.Options);
  await setTimeout(settle);
  const wrong = result.mismatches + result.non2xx + result.errors;
  if (wrong > 0) throw new Error(`${wrong} replies lacked ${expected}.`);
  return ((await server.usage()).cpu - before.cpu) / amount;
}

/** Takes turns between the scenario and its baseline, so that changes in the machine's load affect both alike. */
async function compare(engine: Engine, server: Child, echo: Child, scenario: Scenario): Promise<Row> {
  const { name, target, request, baseline, writes } = scenario;
  const rounds: { cpu: number; unit: number }[] = [];
  // The first round warms both up.
  for (let round = 0; round <= ROUNDS; round++) {
    const room = await roomOfThousand(engine, server.url);
    const ours = (requests: Scenario['request']): Promise<number> =>
      cpuPerRequest(server, (n) => requests(room, n), scenario, writes ? 0 : LOG_DELAY_MS);
    const echoed = { ...restCall(room.key, 'get_entry', { id: 5 }), path: '/' };
    const cpu = await ours(request);
    const unit = await (baseline ? ours(baseline) : cpuPerRequest(echo, () => echoed, { expected: '"ok":true' }));
    if (round > 0) rounds.push({ cpu, unit });
  }
  const ratio = median(rounds.map(({ cpu, unit }) => cpu / unit));
  const [cpu, unit] = [median(rounds.map((one) => one.cpu)), median(rounds.map((one) => one.unit))];
  const times = baseline ? '×' : 'E';
  return [
    name,
    cpu.toFixed(0),
    unit.toFixed(0),
    `${ratio.toFixed(2)} ${times}`,
    `${target} ${times}`,
    verdict(ratio, target),
  ];
}

async function startUp(folder: string): Promise<Row[]> {
  const [seconds, megabytes]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const startedAt = performance.now();
    const server = await startOurlist(folder);
    await fetch(`${server.url}/healthz`);
    seconds.push((performance.now() - startedAt) / 1000);
    await setTimeout(500);
    megabytes.push((await server.usage()).rss / 1e6);
    await server.stop();
  }
  return [
    ['Start to first answer', '', '', `${median(seconds).toFixed(2)} s`, '0.5 s', verdict(median(seconds), 0.5)],
    ['Idle memory', '', '', `${median(megabytes).toFixed(0)} MB`, '115 MB', verdict(median(megabytes), 115)],
  ];
}

/** `only` picks the scenarios whose names hold it. */
export function serverTime(only = ''): Promise<void> {
  return withScratchData(async (engine, folder) => {
    const echo = await startChild('scripts/bench/echo.js', []);
    const server = await startOurlist(folder, {}, PROFILE_OPTIONS);
    const rows: Row[] = [['', 'CPU, µs', 'Baseline, µs', 'Measured', 'Target', '']];
    for (const scenario of SCENARIOS.filter(({ name }) => name.includes(only)))
      rows.push(await compare(engine, server, echo, scenario));
    await Promise.all([echo.stop(), server.stop()]);
    printTable('Server time', [...rows, ...(await startUp(folder))]);
  });
}
